"""A trie of phrases, which finds every one of them in a sentence in a single pass."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from missionmatch.reading.r2.mentions.tokens import Gap, Tokens

T = TypeVar("T")

_VALUES = " "  # No word is a space.


class Phrases(Generic[T]):
    """Phrases are runs of words, or of stems. None is found across a comma."""

    def __init__(self, listed: Iterable[tuple[Sequence[str], T]], *, by_stems: bool = False) -> None:
        self._by_stems = by_stems
        self._root: dict[str, Any] = {}  # A node has a node for each next word, and a whole phrase's values.
        for parts, value in listed:
            node = self._root
            for part in parts:
                node = node.get(part) or node.setdefault(part, {})
            if parts:
                node.setdefault(_VALUES, []).append(value)

    def at(self, tokens: Tokens, first: int) -> list[tuple[int, list[T]]]:
        """Where each phrase that begins at `first` stops, with its values, shortest first."""
        return [(stop, values) for start, stop, values in self.every(tokens) if start == first]

    def every(self, tokens: Tokens) -> list[tuple[int, int, list[T]]]:
        """Each phrase's first token, its stop and its values."""
        keys = [token.stem for token in tokens] if self._by_stems else [token.word for token in tokens]
        found, root, count = [], self._root, len(keys)
        for first, key in enumerate(keys):
            if key not in root:
                continue
            node, stop = root[key], first + 1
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
