"""A segment: the profiles that one stretch of a pool's changes brought, in order of id.

Format 1 is a line of JSON and then the arrays, each padded to a multiple of eight bytes. The line lists
the segment's `after`, `last` and `changes`, and then of each array's NumPy type and shape, in the order of
`_arrays`.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from missionmatch_scoring.ranking.index.columns import (
    GONE,
    Amounts,
    Column,
    Mask,
    Numbers,
    Postings,
    Texts,
    narrowed,
)

FORMAT = 1  # Raise it with any change to what a segment holds. Saved ones are then made again.


class Fact(Enum):
    """What everyone has one of."""

    CLEARANCE = auto()
    CAREER = auto()
    START = auto()
    HOME = auto()
    HAS_AGENCY = auto()


class Terms(Enum):
    """What a person has any number of."""

    SKILLS = auto()
    LOOSE_SKILLS = auto()
    CERTIFICATIONS = auto()  # Those that have no last day.
    AGENCIES = auto()
    PHRASES = auto()  # For the semantic matcher.
    HOME_IN_NO_AREA = auto()


class Measure(Enum):
    SKILL_YEARS = auto()
    LAST_DAYS = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    """It covers the `changes` that are after entry `after`, up to entry `last`."""

    after: int
    last: int
    changes: int
    ids: NDArray[np.bytes_]
    sequences: Numbers  # The entry that brought each row.
    replaces: Numbers  # The entries whose rows these changes have made vacant.
    facts: Mapping[Fact, Column]
    terms: Mapping[Terms, Postings]
    stems: Mapping[Terms, Texts]
    measures: Mapping[Measure, Amounts]

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, people: Mapping[str, int]) -> Mask:
        """The rows that came before the entry given for each of these ids."""
        found = np.zeros(len(self), np.bool_)
        if people and len(self):
            ids = np.array([each.encode() for each in people])
            rows = self.ids.searchsorted(ids).clip(max=len(self) - 1)
            found[rows[(self.ids[rows] == ids) & (self.sequences[rows] < list(people.values()))]] = True
        return found


def merge(segments: Sequence[Segment], vacant: Sequence[Mask]) -> Segment:
    """Join neighbours, or take one alone, and leave out the rows that are vacant or that they replace."""
    ids = np.concatenate([each.ids for each in segments])
    sequences = np.concatenate([each.sequences for each in segments])
    replaces = np.concatenate([each.replaces for each in segments])
    kept = np.flatnonzero(~np.concatenate(vacant) & ~np.isin(sequences, replaces))
    order = kept[np.argsort(ids[kept], kind="stable")]
    new_rows = np.full(len(ids), GONE)
    new_rows[order] = np.arange(len(order))
    moved = np.split(new_rows, np.cumsum([len(each) for each in segments])[:-1])

    def merged(field: str) -> dict[Any, Any]:
        parts = [getattr(each, field) for each in segments]
        return {
            name: part.merged(
                [(each[name], rows) for each, rows in zip(parts, moved, strict=True)], len(order)
            )
            for name, part in parts[0].items()
        }

    after, changes = segments[0].after, sum(each.changes for each in segments)
    rows = ids[order], narrowed(sequences[order]), narrowed(replaces[replaces <= after])
    return Segment(after, segments[-1].last, changes, *rows, *map(merged, _PARTS))


_PARTS: Mapping[str, tuple[type[Enum], Any]] = {
    "facts": (Fact, Column),
    "terms": (Terms, Postings),
    "stems": (Terms, Texts),
    "measures": (Measure, Amounts),
}


def encode(segment: Segment) -> bytes:
    arrays = list(_arrays(segment))
    shapes = [(array.dtype.str, array.shape) for array in arrays]
    line = json.dumps([segment.after, segment.last, segment.changes, *shapes]).encode()
    pieces = [line.ljust(_padded(len(line) + 1) - 1) + b"\n", *(array.tobytes() for array in arrays)]
    return b"".join(piece.ljust(_padded(len(piece)), b"\0") for piece in pieces)


def decode(content: bytes) -> Segment:
    """Nothing is copied: the arrays are views of `content`."""
    offset = content.index(b"\n") + 1
    after, last, changes, *shapes = json.loads(content[:offset])
    found = []
    for dtype, shape in shapes:
        found.append(array := np.frombuffer(content, dtype, math.prod(shape), offset).reshape(shape))
        offset += _padded(array.nbytes)
    arrays = iter(found)
    ids, sequences, replaces = islice(arrays, 3)
    parts: list[Any] = [
        {name: kind(*islice(arrays, len(kind._fields))) for name in names} for names, kind in _PARTS.values()
    ]
    return Segment(after, last, changes, ids, sequences, replaces, *parts)


def _arrays(segment: Segment) -> Iterator[NDArray[Any]]:
    yield from (segment.ids, segment.sequences, segment.replaces)
    for field, (names, _) in _PARTS.items():
        for name in names:
            yield from getattr(segment, field)[name]


def _padded(size: int) -> int:
    return -(-size // 8) * 8
