"""What a finding does to a score, packed into one integer so that a pool's are added up in one pass each.

From the lowest bit: weight × credit in ten-thousandths; the gaps, a stop counting as enough of them; and the
conditions unmet without the semantic matcher, which is zero exactly for the Greens.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from missionmatch_scoring.engine.r1.arithmetic import CREDIT_STEP, EXACT, POINTS_STEP
from missionmatch_scoring.engine.r1.rules import Rules
from missionmatch_scoring.engine.results import Component, Finding, Gate, Verdict
from missionmatch_scoring.ranking.index.columns import Bits, Numbers

GAP = 1 << 32
UNMET = 1 << 48

_POINTS_RANGE = 1 << 14  # More than the 10,000 hundredths that points can reach.
_BLOCK = 1 << 15  # Rows at a time, so that the intermediate arrays stay in the processor's cache.
_LARGEST_TABLE = 1 << 14  # And so that a table does.
_MOST_COLUMNS = 16  # NumPy limits an array's dimensions.


class Effects(NamedTuple):
    """Adds `effects[codes[row]]` to each row."""

    codes: Numbers
    effects: ArrayLike


class Condition(NamedTuple):
    """Something that can keep a person from Green. `unmet` says for which of the given rows it does."""

    component: Component
    description: str
    unmet: Callable[[Numbers], NDArray[Any]]

    @classmethod
    def by_code(cls, component: Component, description: str, codes: Numbers, unmet: ArrayLike) -> "Condition":
        return cls(component, description, lambda rows: np.take(unmet, codes[rows]))

    @classmethod
    def met_by(cls, component: Component, description: str, met: Bits) -> "Condition":
        return cls(component, description, lambda rows: np.unpackbits(~met)[rows])


def of_credit(weight: int, credit: Decimal) -> int:
    return weight * int(EXACT.divide(credit, CREDIT_STEP))


def of_gate(gate: Gate, rules: Rules) -> int:
    return {Gate.GAP: GAP, Gate.STOP: GAP * rules.gates.gaps_per_stop}.get(gate, 0)


def of_finding(weight: int, finding: Finding, rules: Rules) -> int:
    return of_credit(weight, finding.credit) + sum(of_gate(gap.gate, rules) + UNMET for gap in finding.gaps)


def merit(verdict: Verdict) -> int:
    """One number that orders as total and then points do."""
    return _hundredths(verdict.total) * _POINTS_RANGE + _hundredths(verdict.points)


def add_up(parts: Iterable[Effects], rows: int, weight: int, rules: Rules) -> tuple[Numbers, Numbers]:
    """Return each row's merit and its count of unmet conditions. This is engine/r1/verdict.py, for arrays."""
    tables = _fewer(parts)
    green, gap_cap, stop_cap = map(
        _hundredths, (rules.bands.green, rules.gates.gap_cap, rules.gates.stop_cap)
    )
    merits, unmet = np.empty(rows, np.int32), np.empty(rows, np.int16)
    for start in range(0, rows, _BLOCK):
        block = slice(start, min(start + _BLOCK, rows))
        sums: NDArray[np.int64] = np.zeros(block.stop - start, np.int64)
        for table in tables:
            sums += table.look_up(block)
        unmet[block] = sums >> 48
        stopped = (sums >> 32).astype(np.int16) >= rules.gates.gaps_per_stop
        # Both numbers are small integers, so a tie is exactly a half, and `rint` takes it to the even side.
        points = np.rint(sums.astype(np.int32) / weight).astype(np.int32)
        capped = np.minimum(points, np.int32(gap_cap) - stopped * np.int32(gap_cap - stop_cap))
        lifted = np.maximum(points, green) * (unmet[block] == 0)
        merits[block] = np.maximum(capped, lifted) * _POINTS_RANGE + points
    return merits, unmet


class _Table(NamedTuple):
    """Effects with a dimension for each column of codes. Joining two codes costs far less than a look-up."""

    columns: list[Numbers]
    effects: NDArray[np.int64]

    def look_up(self, block: slice) -> NDArray[np.int64]:
        joined = self.columns[0][block].astype(np.min_scalar_type(self.effects.size))
        for codes, size in zip(self.columns[1:], self.effects.shape[1:], strict=True):
            joined *= size
            np.add(joined, codes[block], out=joined, casting="unsafe")
        return self.effects.take(joined, mode="clip")  # Every code is in range; this skips the check.


def _fewer(parts: Iterable[Effects]) -> list[_Table]:
    """The same sums from fewer tables."""
    by_codes: dict[int, tuple[Any, NDArray[np.int64]]] = {}
    for codes, effects in parts:
        _, earlier = by_codes.get(id(codes), (None, 0))
        by_codes[id(codes)] = codes, earlier + np.array(effects, np.int64)
    tables: list[_Table] = []
    for codes, table in sorted(by_codes.values(), key=lambda pair: -len(pair[1])):
        for position, (columns, earlier_table) in enumerate(tables):
            if earlier_table.size * len(table) <= _LARGEST_TABLE and len(columns) < _MOST_COLUMNS:
                tables[position] = _Table([*columns, codes], np.add.outer(earlier_table, table))
                break
        else:
            tables.append(_Table([codes], table))
    return tables


def _hundredths(number: Decimal) -> int:
    return int(EXACT.divide(number, POINTS_STEP))
