"""Cuts a text into sentences of words, and keeps the punctuation between them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from missionmatch.reading.r2.folding import fold

_REMEMBERED_WORDS = 65_536
_REMEMBERED_TEXTS = 128  # Several steps read each line of a résumé.
_LONGEST_SENTENCE = 400  # tokens. It bounds the work on a text that has no full stops.
_LONGEST_ITEM = 20  # tokens, on each side of a word
_WORD = re.compile(
    r"((?<!\w)\.net(?![a-z])|[^\W_][^\W_\u0300-\u036f]*(?:[\u0300-\u036f'’][^\W_]*)*|[+#♯&])", re.I
)
# An address names no skill: github.com/ruby-fan is neither GitHub nor Ruby. ASP.NET is not an address.
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:[\w.+'-]{1,64}@[\w.-]{1,255}|(?:https?://|www\.)\S+"
    r"|[\w.-]{1,64}\.(?:(?:com|org|edu)\b\S*|(?:io|net|gov|dev|me)/[a-z]\S*))"
)
_SIGN_OF_AN_ADDRESS = re.compile(r"@|://|\.(?:com|org|edu|io/|net/|gov/|dev/|me/|(?<=www\.))")
_STOPS = frozenset(".!?")
_DASH = re.compile(r"\s-|-\s|--|[–—@]")
_SEPARATOR = re.compile(r"[;|\t•·▪■●◦○◆♦❖➢➤►✓✔*>\ue000-\uf8ff]|\s{3}")


class Gap(IntEnum):
    """The strongest punctuation before a word."""

    JOINED = 0  # A hyphen, a dot or nothing.
    SPACE = 1
    SLASH = 2
    COMMA = 3
    BRACKET = 4
    DASH = 5
    COLON = 6
    SEPARATOR = 7  # A semicolon, a bullet or a tab.
    SENTENCE = 8


@dataclass(slots=True)
class Token:
    """It is shared, and never changed. Neither a frozen class nor a named tuple is as quick."""

    word: str  # Folded.
    stem: str
    text: str  # As written.
    start: int
    end: int
    gap: Gap
    depth: int  # In brackets.


Tokens = Sequence[Token]


class Tokeniser:
    def __init__(self, stem: Callable[[str], str], abbreviations: frozenset[str]) -> None:
        self._abbreviations = abbreviations
        self._read = lru_cache(_REMEMBERED_WORDS)(lambda text: (word := fold.__wrapped__(text), stem(word)))
        self._sentences = lru_cache(_REMEMBERED_TEXTS)(self._cut)

    def split(self, phrase: str) -> Iterator[tuple[str, str]]:
        """The word and the stem of each token of one of the model's own phrases."""
        return map(self._read, self.written(phrase))

    def written(self, phrase: str) -> list[str]:
        is_plain = phrase.isascii() and phrase.replace(" ", "").isalnum()
        return phrase.split() if is_plain else _WORD.findall(phrase)

    def sentences(self, text: str) -> Iterator[Tokens]:
        return iter(self._sentences(text))

    def _cut(self, text: str) -> list[Tokens]:
        if _SIGN_OF_AN_ADDRESS.search(text):
            text = _ADDRESS.sub(lambda address: "|" * len(address[0]), text)
        sentences: list[Tokens] = []
        tokens: list[Token] = []
        end = depth = 0
        read, space, sentence = self._read, Gap.SPACE, Gap.SENTENCE
        pieces = iter(_WORD.split(text))
        for between, written in zip(pieces, pieces, strict=False):
            gap = space if between == " " else self._gap(between, tokens, written)
            if gap > space:
                depth = max(depth - between.count(")") - between.count("]"), 0)
                depth += between.count("(") + between.count("[")
            if tokens and (gap is sentence or len(tokens) == _LONGEST_SENTENCE):
                sentences.append(tokens)
                tokens, depth = [], int("(" in between)
            start = end + len(between)
            end = start + len(written)
            word, stem = read(written)
            tokens.append(Token(word, stem, written, start, end, gap if tokens else sentence, depth))
        return [*sentences, tokens] if tokens else sentences

    def _gap(self, between: str, before: Tokens, following: str) -> Gap:
        if "\n" in between or "\r" in between:
            return Gap.SENTENCE
        if before and following[0].isupper() and " " in between and not _STOPS.isdisjoint(between):
            last = before[-1]
            initial = len(last.text) == 1 and last.gap is Gap.JOINED and last.text.isalpha()  # "U.S. Army"
            if "," not in between and not initial and last.word not in self._abbreviations:
                return Gap.SENTENCE
        return _punctuation(between[:40])


@lru_cache(1024)
def _punctuation(between: str) -> Gap:
    if _SEPARATOR.search(between):
        return Gap.SEPARATOR
    if ":" in between:
        return Gap.COLON
    if _DASH.search(between):
        return Gap.DASH
    for gap, marks in ((Gap.BRACKET, "()[]"), (Gap.COMMA, ","), (Gap.SLASH, "/\\")):
        if any(mark in between for mark in marks):
            return gap
    return Gap.SPACE if any(map(str.isspace, between)) else Gap.JOINED


def gap_before(tokens: Tokens, position: int) -> Gap:
    return tokens[position].gap if position < len(tokens) else Gap.SENTENCE


def word_at(tokens: Tokens, position: int) -> str:
    return tokens[position].word if 0 <= position < len(tokens) else ""


def item_around(tokens: Tokens, position: int) -> range:
    """The tokens that no comma, or anything stronger, parts from this one."""
    first, stop = position, position + 1
    while tokens[first].gap < Gap.COMMA and position - first < _LONGEST_ITEM:
        first -= 1
    while gap_before(tokens, stop) < Gap.COMMA and stop - position < _LONGEST_ITEM:
        stop += 1
    return range(first, stop)
