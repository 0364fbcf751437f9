"""A trie of phrases, which finds every one of them in a sentence in a single pass."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from missionmatch.reading.r2.mentions.tokens import Gap, Tokens

T = TypeVar("T")

_VALUES = " "  # No word is a space.


class Phrases(Generic[T]):
    """Phrases are runs of words, or of stems. None is found across a comma.

    There are tens of thousands, so those that begin with a word are split only when a text has that word.
    """

    def __init__(
        self,
        listed: Iterable[tuple[str, T]],
        split: Callable[[str], Sequence[str]],
        *,
        by_stems: bool = False,
    ) -> None:
        self._split = split
        self._by_stems = by_stems
        self._listed: dict[str, list[tuple[str, T]]] = {}  # By their first word.
        self._branch = cache(self._grow)
        opening = cache(split)
        for each in listed:
            if parts := opening(each[0].partition(" ")[0]) or split(each[0]):
                self._listed.setdefault(parts[0], []).append(each)

    def at(self, tokens: Tokens, first: int) -> list[tuple[int, list[T]]]:
        """Where each phrase that begins at `first` stops, with its values, shortest first."""
        return [(stop, values) for start, stop, values in self.every(tokens) if start == first]

    def every(self, tokens: Tokens) -> list[tuple[int, int, list[T]]]:
        """Each phrase's first token, its stop and its values."""
        keys = [token.stem for token in tokens] if self._by_stems else [token.word for token in tokens]
        found, listed, count = [], self._listed, len(keys)
        for first, key in enumerate(keys):
            if key not in listed:
                continue
            node, stop = self._branch(key), first + 1
            while True:
                if _VALUES in node:
                    found.append((first, stop, node[_VALUES]))
                if stop == count or keys[stop] not in node or tokens[stop].gap >= Gap.COMMA:
                    break
                node, stop = node[keys[stop]], stop + 1
        return found

    def longest(self, tokens: Tokens) -> Iterator[tuple[int, int, list[T]]]:
        """The same, from left to right, without any that begins inside another."""
        reached = 0
        for first, stop, values in {found[0]: found for found in self.every(tokens)}.values():
            if first >= reached:
                yield first, stop, values
                reached = stop

    def _grow(self, first_word: str) -> dict[str, Any]:
        """A node has a node for each next word, and a whole phrase's values."""
        branch: dict[str, Any] = {}
        for phrase, value in self._listed[first_word]:
            node = branch
            for part in self._split(phrase)[1:]:
                node = node.setdefault(part, {})
            node.setdefault(_VALUES, []).append(value)
        return branch
