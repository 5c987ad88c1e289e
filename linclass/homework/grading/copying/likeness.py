"""Which works share more than is usual in their class."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import combinations

from linclass.homework.grading.copying.work import Answer, Work

_FEW, _FEW_OF_CLASS = 3, 0.05  # a passage in more works than both of these is common
_NEARLY_ALL = 0.6  # of two works' passages together, the share that both have
_LONG = 3  # the size from which two whole works do not agree by chance


@dataclass(frozen=True)
class Match:
    left: Work
    right: Work
    alike: list[Answer]  # of either work
    weight: float  # 1 is enough for a look

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(answer.question for answer in self.alike if answer.question))


def matches(works: list[Work], solution: Work) -> Iterator[Match]:
    """The solution, if it is in a match, is on the right."""
    common = _common_passages(works, solution)
    for work in works:
        if match := _match(work, solution, (work.passages & solution.passages) - common):
            yield match
    # Two students who both have the solution need not have had it from each other.
    unusual = {work: work.passages - common - solution.passages for work in works}
    for left, right in combinations(works, 2):
        if match := _match(left, right, unusual[left] & unusual[right]):
            yield match


def _common_passages(works: list[Work], solution: Work) -> Set[str]:
    """Near copies count once, or a notebook could become common by being passed around."""
    originals: list[Work] = []
    for work in works:
        if work.size < _LONG or not any(_nearly_same(work, w) for w in [solution, *originals]):
            originals.append(work)
    holders = Counter(passage for work in originals for passage in work.passages)
    few = max(_FEW, _FEW_OF_CLASS * len(originals))
    return {passage for passage, count in holders.items() if count > few}


def _nearly_same(one: Work, other: Work) -> bool:
    both = len(one.passages & other.passages)
    return both >= _NEARLY_ALL * (len(one.passages) + len(other.passages) - both)


def _match(left: Work, right: Work, unusual: Set[str]) -> Match | None:
    """Each is looked for in the other, so that padding or splitting a cell hides nothing."""
    sides = [_alike(left, right, unusual), _alike(right, left, unusual)]
    weight = max(_weight(answers, unusual) for answers in sides)
    return Match(left, right, sides[0] + sides[1], weight) if weight >= 1 else None


def _alike(work: Work, other: Work, unusual: Set[str]) -> list[Answer]:
    return [
        answer
        for answer in work.answers
        if not answer.own_passages.isdisjoint(unusual)
        and len(answer.found_in(other.passages)) >= answer.kind.share * len(answer.own)
    ]


def _weight(answers: list[Answer], unusual: Set[str]) -> float:
    """A passage counts once, however often it recurs."""
    kinds = {p: answer.kind for answer in answers for p in answer.own_passages & unusual}
    return sum(count / kind.enough for kind, count in Counter(kinds.values()).items())
