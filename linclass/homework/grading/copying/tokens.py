"""What is left of code and of prose when all that is easy to change has been taken away."""

import re
from typing import NamedTuple

import regex
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String

_LEXER = PythonLexer()  # unlike Python's own, it reads on past a syntax error or a magic
_LAYOUT = {"", ",", "(", ")", "\\"}  # what a formatter may add or take away
_FORMULA = re.compile(r"\$\$[^$]*\$\$|\$[^$\n]*\$")
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]+")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    renamable: bool = False


def code_tokens(source: str) -> list[Token]:
    """Without layout, comments, docstrings, or the contents of strings."""
    tokens: list[Token] = []
    for start, kind, text in _LEXER.get_tokens_unprocessed(source):
        end, previous = start + len(text), tokens[-1].text if tokens else ""
        if kind in Comment or kind in String.Doc or text.strip() in _LAYOUT:
            continue
        if kind in String:
            start = tokens.pop().start if previous == '"' else start
            tokens.append(Token('"', start, end))
        else:
            renamable = kind in Name and kind not in Name.Builtin and previous != "."
            tokens.append(Token(text, start, end, renamable))
    return tokens


def word_tokens(source: str) -> list[Token]:
    """Without formulas and numbers, on which right answers agree."""
    prose = _FORMULA.sub(lambda formula: " " * len(formula[0]), source)
    return [Token(word[0].casefold(), *word.span()) for word in _WORD.finditer(prose)]


def spelling(tokens: list[Token]) -> str:
    """Variables are numbered as they appear: `a = a + b` is `x = x + y`, but not `x = y + z`."""
    numbers: dict[str, str] = {}
    return " ".join(
        numbers.setdefault(token.text, f"#{len(numbers)}") if token.renamable else token.text
        for token in tokens
    )
