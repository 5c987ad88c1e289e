"""From a text to its tokens."""

import unicodedata

import regex

_TOKEN = regex.compile(
    r"""
    (?![\s\p{Control}\p{Format}\p{Variation_Selector}])  # a token begins with something visible
    (?: \p{Han}\p{Mark}*                           # Chinese has no spaces: one character a token
      | [\w--\p{Han}]+ (?: ' [\w--\p{Han}]+ )*     # a word or number; don't stays whole
      | \X                                         # any other sign, or a whole emoji
    )
    """,
    regex.VERBOSE | regex.VERSION1,
)


def tokenize(text: str) -> list[str]:
    """Split a text into lower-case words, numbers, punctuation marks and emoji.

    The text is normalized to NFC, so that ñ is the same token however it was typed.

    >>> tokenize("I don’t know... 1/10")
    ['i', "don't", 'know', '.', '.', '.', '1', '/', '10']
    """
    if not isinstance(text, str):
        raise TypeError(f"tokenize takes one string, but got {type(text).__name__}.")
    text = unicodedata.normalize("NFC", text.lower()).replace("’", "'")
    return [text] if text.isascii() and text.isalnum() else _TOKEN.findall(text, concurrent=False)
