"""The four ways in which a segment holds facts by row. Each is a tuple of flat arrays.

Each has `merged`, which joins several under a renumbering of their rows. Nothing of a dropped row is left.
"""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.bool_]
Bits = NDArray[np.uint8]  # A mask at eight rows a byte. The spare bits of the last byte mean nothing.
Numbers = NDArray[np.integer[Any]]
Keys = NDArray[np.uint64]

GONE = -1  # In a renumbering, the new number of a row that is dropped.
ROW_BITS = 16

_Value = TypeVar("_Value")
_Part = TypeVar("_Part")
Moved = Sequence[tuple[_Part, Numbers]]  # Each part, with the new number of each of its rows.


def keys_of(texts: Iterable[str]) -> Keys:
    """Texts are held as 64-bit hashes. Two that collided would raise a bound, and never a score."""
    digests = b"".join([blake2b(text.encode(), digest_size=8).digest() for text in texts])
    return np.frombuffer(digests, "<u8")


def narrowed(numbers: ArrayLike) -> Numbers:
    """In the smallest type that holds them. None may be negative."""
    wide = np.asarray(numbers, np.int64)
    return wide.astype(np.min_scalar_type(int(wide.max(initial=0))))


def numbered(values: Iterable[_Value]) -> tuple[list[_Value], Numbers]:
    """The distinct values, and each value's position among them."""
    numbers: dict[_Value, int] = {}
    codes = [numbers.setdefault(value, len(numbers)) for value in values]
    return list(numbers), narrowed(codes)


class Column(NamedTuple):
    """One value a row. Each distinct value is held once, so a rule is asked about it only once."""

    values: NDArray[np.bytes_]
    codes: Numbers

    @classmethod
    def merged(cls, parts: Moved["Column"], size: int) -> "Column":
        values, places = np.unique(np.concatenate([part.values for part, _ in parts]), return_inverse=True)
        codes, first = np.empty(size, np.intp), 0
        for part, moved in parts:
            kept = moved != GONE
            codes[moved[kept]] = places[first:].take(part.codes[kept])
            first += len(part.values)
        used = np.bincount(codes, minlength=len(values)) > 0
        return cls(values[used], narrowed((np.cumsum(used) - 1)[codes]))


class Postings(NamedTuple):
    """For each key, the rows that hold it: listed, or as bits when that is smaller."""

    keys: Keys  # In order.
    starts: Numbers  # Of each key's listed rows, and then their end. A key with none has bits.
    rows: Numbers
    slots: Numbers  # For a key with bits, which line of `bits` is its own.
    bits: NDArray[np.uint8]

    @classmethod
    def of(cls, keys: Keys, numbers: Numbers, rows: Numbers, size: int) -> "Postings":
        """Row `rows[n]` holds `keys[numbers[n]]`."""
        keys, places = np.unique(keys, return_inverse=True)
        pairs = np.sort(places[numbers] << ROW_BITS | rows)
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]
        numbers, rows = pairs >> ROW_BITS, pairs.astype(np.uint16)
        counts = np.bincount(numbers, minlength=len(keys))
        common, used = counts * ROW_BITS > size, counts > 0
        slots: Numbers = np.cumsum(common) - common
        as_bits = common[numbers]
        holders = np.zeros((np.count_nonzero(common), size), np.bool_)
        holders[slots[numbers[as_bits]], rows[as_bits]] = True
        starts = narrowed(np.cumsum(np.append(0, (counts * ~common)[used])))
        return cls(keys[used], starts, rows[~as_bits], narrowed(slots[used]), np.packbits(holders, axis=1))

    @classmethod
    def merged(cls, parts: Moved["Postings"], size: int) -> "Postings":
        numbers, rows, first = [], [], 0
        for part, moved in parts:
            old_numbers, old_rows = part.pairs()
            new_rows = moved[old_rows]
            numbers.append(first + old_numbers[new_rows != GONE])
            rows.append(new_rows[new_rows != GONE])
            first += len(part.keys)
        keys = np.concatenate([part.keys for part, _ in parts])
        return cls.of(keys, np.concatenate(numbers), np.concatenate(rows), size)

    def pairs(self) -> tuple[Numbers, Numbers]:
        """Every key's position in `keys`, once for each row that holds it, and those rows."""
        counts = np.diff(self.starts)
        width = 8 * self.bits.shape[1]
        slots, rows = np.divmod(np.flatnonzero(np.unpackbits(self.bits).view(np.bool_)), width or 1)
        numbers = np.repeat(np.arange(len(counts)), counts), np.flatnonzero(counts == 0)[slots]
        return np.concatenate(numbers), np.concatenate([self.rows, rows])

    def mark(self, holders: Mask, wanted: Keys) -> None:
        if not len(self.keys):
            return
        places, bits = self.keys.searchsorted(wanted), None
        for place in places[self.keys.take(places, mode="clip") == wanted].tolist():
            start, end = self.starts[place : place + 2].tolist()
            if start < end:
                holders.put(self.rows[start:end], True)
            else:
                line = self.bits[self.slots[place]]
                bits = line if bits is None else bits | line
        if bits is not None:
            holders |= np.unpackbits(bits, count=len(holders)).view(np.bool_)


class Amounts(NamedTuple):
    """A number for some rows under each key: the years on a skill, or a certificate's last day."""

    keys: Keys  # With `amounts`, each distinct pair, in order.
    amounts: NDArray[np.float64]
    starts: Numbers  # Of each pair's rows, and then their end.
    rows: Numbers

    @classmethod
    def of(cls, keys: Keys, amounts: NDArray[np.float64], rows: Numbers) -> "Amounts":
        order = np.lexsort((amounts, keys))
        keys, amounts, is_first = keys[order], amounts[order], np.ones(len(keys), np.bool_)
        is_first[1:] = (keys[1:] != keys[:-1]) | (amounts[1:] != amounts[:-1])
        starts = narrowed(np.append(np.flatnonzero(is_first), len(keys)))
        return cls(keys[is_first], amounts[is_first], starts, rows[order].astype(np.uint16))

    @classmethod
    def merged(cls, parts: Moved["Amounts"], size: int) -> "Amounts":
        rows = np.concatenate([moved[part.rows] for part, moved in parts])
        counts = np.concatenate([np.diff(part.starts) for part, _ in parts])
        keys = np.concatenate([part.keys for part, _ in parts]).repeat(counts)
        amounts = np.concatenate([part.amounts for part, _ in parts]).repeat(counts)
        return cls.of(keys[rows != GONE], amounts[rows != GONE], rows[rows != GONE])

    def mark(self, holders: Mask, wanted: Keys, least: float) -> None:
        """Set the rows that have at least `least` under any of `wanted`."""
        if not len(self.keys):
            return
        firsts, ends = self.keys.searchsorted(wanted), self.keys.searchsorted(wanted, side="right")
        for first, end in zip(firsts.tolist(), ends.tolist(), strict=True):
            if first < end:
                enough = first + self.amounts[first:end].searchsorted(least)
                holders.put(self.rows[self.starts[enough] : self.starts[end]], True)


class Texts(NamedTuple):
    """Texts by row, end to end in one buffer, in which a phrase is found as fast as bytes can be searched."""

    buffer: NDArray[np.uint8]
    ends: Numbers
    rows: Numbers

    @classmethod
    def merged(cls, parts: Moved["Texts"], size: int) -> "Texts":
        rows = np.concatenate([moved[part.rows] for part, moved in parts])
        lengths: Numbers = np.concatenate(
            [np.diff(part.ends.astype(np.intp), prepend=0) for part, _ in parts]
        )
        buffer, kept = np.concatenate([part.buffer for part, _ in parts]), rows != GONE
        return cls(buffer[np.repeat(kept, lengths)], narrowed(np.cumsum(lengths[kept])), narrowed(rows[kept]))

    def mark(self, holders: Mask, phrase: re.Pattern[bytes]) -> None:
        if starts := [found.start() for found in phrase.finditer(self.buffer.data)]:
            holders[self.rows[self.ends.searchsorted(starts, side="right")]] = True
