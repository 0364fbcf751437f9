"""A pool's segments, end to end, so that a person is a row number. It is for one thread at a time."""

import heapq
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Any

import numpy as np

from missionmatch_scoring.engine.inputs import Candidate
from missionmatch_scoring.engine.matcher import Matcher
from missionmatch_scoring.engine.model import Model
from missionmatch_scoring.engine.r1.matching import place
from missionmatch_scoring.engine.revision import revision_of
from missionmatch_scoring.ranking.index.columns import Bits, Mask, Numbers, keys_of, narrowed
from missionmatch_scoring.ranking.index.profiles import read_fact
from missionmatch_scoring.ranking.index.segment import Fact, Measure, Segment, Terms, merge

# A full segment has PAGE changes times a power of two, up to LARGEST, and starts at a multiple of its size.
# So any two replicas' segments are the same, apart, or one within the other. Only the last can be short.
PAGE = 1_024
LARGEST = 32 * PAGE

_VACANT_SHARE = 1 / 4  # Of a segment's rows, before it is made again without them.


@dataclass(slots=True)
class _Held:
    """A segment, with what only this process knows of it."""

    segment: Segment
    vacant: Mask
    codes: dict[Fact, Numbers] = field(default_factory=dict)  # Into the whole pool's values.

    @classmethod
    def of(cls, segment: Segment) -> "_Held":
        return cls(segment, np.zeros(len(segment), np.bool_))


class PoolIndex:
    """A row is never rewritten: a revised profile takes a new one. After changes, call `settle`."""

    def __init__(self, model: Model) -> None:
        self.model, self.revision = model, revision_of(model)
        self.sequence = 0  # Every change up to this entry is in the index.
        self.changes = 0
        self.rows = 0  # Vacant ones too.
        self.vacant: Numbers = np.zeros(0, np.intp)
        self._held: list[_Held] = []
        self._starts = [0]
        self._replaced: list[Numbers] = []  # Entries whose rows are not yet marked as vacant.
        self._codes: dict[Fact, Numbers] = {}  # The segments', end to end.
        self._is_settled = False
        self._start_values()

    def __len__(self) -> int:
        return self.rows - len(self.vacant)

    @property
    def segments(self) -> list[Segment]:
        return [held.segment for held in self._held]

    def room(self) -> int:
        """The most changes that the next segment may have, unless it is a full one that starts here."""
        return PAGE - self.changes % PAGE

    def append(self, segment: Segment) -> None:
        self.sequence, self.changes = segment.last, self.changes + segment.changes
        self._replaced.append(segment.replaces)
        self._is_settled = False
        self._held.append(_Held.of(segment))
        while len(self._held) > 1:
            before, last = (held.segment.changes for held in self._held[-2:])
            if not (before < PAGE or before == last < LARGEST):
                break
            self._held[-2:] = [_merged(self._held[-2:])]

    def remove(self, people: Mapping[str, int]) -> None:
        """Keep nothing that these people brought before the entry given for each."""
        for position, held in enumerate(self._held):
            if (theirs := held.segment.rows_of(people)).any():
                held.vacant |= theirs
                self._held[position] = _merged([held])
        self._start_values()

    def settle(self) -> None:
        if self._is_settled:
            return
        replaced = np.sort(np.concatenate([np.zeros(0, np.int64), *self._replaced], dtype=np.int64))
        self._replaced = []
        for position, held in enumerate(self._held):
            first, end = replaced.searchsorted([held.segment.after, held.segment.last], side="right")
            if first < end:
                held.vacant |= np.isin(held.segment.sequences, replaced[first:end])
                if np.count_nonzero(held.vacant) > _VACANT_SHARE * len(held.vacant):
                    self._held[position] = _merged([held])
        self._starts = list(accumulate((len(held.segment) for held in self._held), initial=0))
        self.rows = self._starts[-1]
        self.vacant = np.flatnonzero(np.concatenate([np.zeros(0, np.bool_), *(h.vacant for h in self._held)]))
        self._codes, self._is_settled = {}, True

    def fact(self, name: Fact) -> tuple[list[Any], Numbers]:
        """The distinct values, and each row's position among them, in a type with room for one value more."""
        numbers, values = self._numbers[name], self._values[name]
        if name not in self._codes:
            for held in self._held:
                if name not in held.codes:
                    column = held.segment.facts[name]
                    places = [numbers.setdefault(text, len(numbers)) for text in column.values.tolist()]
                    held.codes[name] = narrowed(places).take(column.codes)
            values += [read_fact(name, text) for text in islice(numbers, len(values), None)]
            none = np.zeros(0, np.min_scalar_type(len(values)))
            self._codes[name] = np.concatenate([none, *(held.codes[name] for held in self._held)])
            self._codes[name].flags.writeable = False
        return values, self._codes[name]

    def has_any(self, name: Terms) -> bool:
        return any(len(held.segment.terms[name].keys) for held in self._held)

    def nobody(self) -> Bits:
        return np.zeros(-(-self.rows // 8), np.uint8)

    def ones(self, rows: Bits) -> Numbers:
        """For each row, 1 if it is among `rows` and 0 if not."""
        return np.unpackbits(rows, count=self.rows)

    def holders(self, name: Terms, keys: Collection[str], stems: str = "") -> Bits:
        """The rows that hold any of `keys`, or that wrote `stems`."""
        wanted, phrase = keys_of(keys), re.compile(re.escape(stems.encode()))

        def mark(segment: Segment, rows: Mask) -> None:
            segment.terms[name].mark(rows, wanted)
            if stems:
                segment.stems[name].mark(rows, phrase)

        return self._marked(mark) if keys or stems else self.nobody()

    def with_at_least(self, name: Measure, keys: Collection[str], least: float) -> Bits:
        wanted = keys_of(keys)
        return self._marked(lambda segment, rows: segment.measures[name].mark(rows, wanted, least))

    def place_phrases(self, candidates: Iterable[Candidate], matcher: Matcher) -> None:
        """Learn what the matcher makes of these people's phrases, for everyone who has written the same.

        An embedding takes milliseconds, so a phrase is placed only once someone who has it could be served.
        """
        table, read = self.model.vocabulary.skills, self.revision.read_profile
        phrases = {text for candidate in candidates for text in read(candidate, self.model).phrases}
        for phrase, own_key in zip(phrases, keys_of(phrases).tolist(), strict=True):
            self._placed[place(phrase, table, matcher)].add(own_key)

    def placed_on(self, keys: Collection[str]) -> Bits:
        """The rows with a phrase that was placed on any of `keys`."""
        wanted = np.array([phrase for key in keys for phrase in self._placed.get(key, ())], np.uint64)
        return self._marked(lambda segment, rows: segment.terms[Terms.PHRASES].mark(rows, wanted))

    def unplaced_phrases(self) -> Numbers:
        """How many each row has."""
        placed = np.array([phrase for each in self._placed.values() for phrase in each], np.uint64)
        counts = np.zeros(self.rows, np.intp)
        for segment, own in self._by_segment(counts):
            phrases = segment.terms[Terms.PHRASES]
            numbers, rows = phrases.pairs()
            own += np.bincount(rows[~np.isin(phrases.keys, placed)[numbers]], minlength=len(own))
        return counts

    def id_of(self, row: int) -> str:
        position = bisect_right(self._starts, row) - 1
        found: bytes = self._held[position].segment.ids[row - self._starts[position]]
        return found.decode()

    def least_ids(self, rows: Mask, count: int) -> list[str]:
        """However many rows are set, only the first few of each segment are read."""
        each = [segment.ids[own.nonzero()[0][:count]].tolist() for segment, own in self._by_segment(rows)]
        return [found.decode() for found in islice(heapq.merge(*each), count)]

    def _marked(self, mark: Callable[[Segment, Mask], None]) -> Bits:
        """A ranking holds dozens of these at once, and fetching a byte a row for each would be slow."""
        marked = np.zeros(self.rows, np.bool_)
        for segment, rows in self._by_segment(marked):
            mark(segment, rows)
        return np.packbits(marked)

    def _by_segment(self, rows: Any) -> Iterator[tuple[Segment, Any]]:
        for held, start in zip(self._held, self._starts, strict=False):
            yield held.segment, rows[start : start + len(held.vacant)]

    def _start_values(self) -> None:
        """These only grow, and someone who is removed may be the only one with a value or a phrase."""
        self._numbers: dict[Fact, dict[bytes, int]] = {name: {} for name in Fact}
        self._values: dict[Fact, list[Any]] = {name: [] for name in Fact}
        self._codes.clear()
        self._placed: defaultdict[str | None, set[int]] = defaultdict(set)
        for held in self._held:
            held.codes.clear()
        self._is_settled = False


def _merged(neighbours: list[_Held]) -> _Held:
    return _Held.of(merge([held.segment for held in neighbours], [held.vacant for held in neighbours]))
