"""Small cases and mistakes that several tasks have in common."""

from linclass.textbook import OFFSET, Document, Label, Vector, feature_function

TWO, THREE = ["neg", "pos"], ["en", "es", "fr"]
ABSENT_WEIGHT = (
    "A dict of weights has no key for a weight that is still zero. "
    "Read one with .get(key, 0), where the key is a pair (label, word)."
)


def without_offset(x: Document, y: Label) -> Vector:
    return {key: value for key, value in feature_function(x, y).items() if key[1] != OFFSET}


def without_counts(x: Document, y: Label) -> Vector:
    return dict.fromkeys(feature_function(x, y), 1)


WRONG_FEATURES = {
    without_offset: "The offset is left out. feature_function(x, y) has it, as well as the words.",
    without_counts: "A word that occurs twice is treated as if it occurred once. Use its count.",
}
