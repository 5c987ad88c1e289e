"""What the README says of our speed is what the stored benchmark shows."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_readmes_claims_on_speed_agree_with_the_stored_figures():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    lines = (ROOT / "benchmarks/speed.txt").read_text("utf-8").splitlines()
    table = [line.strip("| ").split(" | ") for line in lines if line.startswith("| From raw")]
    ratios = {work: float(ratio) for work, ratio, *_ in table}
    assert "naive Bayes and the perceptron train more than twice as fast" in readme
    assert ratios["From raw text: Naive Bayes, imdb"] > 2
    assert ratios["From raw text: Averaged perceptron, imdb"] > 2
    assert "every classifier in less memory" in readme
    for row in table:
        ours, theirs = map(float, row[3].split(" / "))
        assert ours < theirs
