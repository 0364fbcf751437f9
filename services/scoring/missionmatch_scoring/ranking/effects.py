"""What a finding does to a score, packed into one integer so that a pool's are added up in one pass each.

From the lowest bit: weight × credit in ten-thousandths; the gaps, a stop counting as enough of them; and the
conditions unmet without the semantic matcher, which is zero exactly for the Greens.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from missionmatch_scoring.engine.r1.arithmetic import CREDIT_STEP, EXACT, POINTS_STEP
from missionmatch_scoring.engine.r1.rules import Rules
from missionmatch_scoring.engine.results import Component, Finding, Gate, Verdict
from missionmatch_scoring.ranking.index.columns import Mask, Numbers

GAP = 1 << 32
UNMET = 1 << 48

_POINTS_RANGE = 1 << 14  # More than the 10,000 hundredths that points can reach.
_BLOCK = 1 << 15  # Rows at a time, so that the intermediate arrays stay in the processor's cache.
_LARGEST_TABLE = 1 << 14  # And so that a table does.


class Effects(NamedTuple):
    """Adds `effects[codes[row]]` to each row."""

    codes: Numbers | Mask
    effects: Sequence[int]


class Condition(NamedTuple):
    """Something that can keep a person from Green. Row by row, it is unmet where `unmet[codes[row]]`."""

    component: Component
    description: str
    codes: Numbers | Mask
    unmet: Sequence[bool]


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
        for codes, effects in tables:
            sums += effects.take(codes[block], mode="clip")  # Every code is in range; this skips the check.
        unmet[block] = sums >> 48
        stopped = (sums >> 32).astype(np.int16) >= rules.gates.gaps_per_stop
        # Both numbers are small integers, so a tie is exactly a half, and `rint` takes it to the even side.
        points = np.rint(sums.astype(np.int32) / weight).astype(np.int32)
        capped = np.minimum(points, np.int32(gap_cap) - stopped * np.int32(gap_cap - stop_cap))
        lifted = np.maximum(points, green) * (unmet[block] == 0)
        merits[block] = np.maximum(capped, lifted) * _POINTS_RANGE + points
    return merits, unmet


def _fewer(parts: Iterable[Effects]) -> list[tuple[Numbers, NDArray[np.int64]]]:
    """The same sums from fewer tables. Joining two codes costs far less than looking one up."""
    by_codes: dict[int, tuple[Any, NDArray[np.int64]]] = {}
    for codes, effects in parts:
        _, earlier = by_codes.get(id(codes), (None, 0))
        by_codes[id(codes)] = codes, earlier + np.array(effects, np.int64)
    tables: list[tuple[Any, NDArray[np.int64]]] = []
    for codes, table in sorted(by_codes.values(), key=lambda pair: len(pair[1])):
        if not tables or len(tables[-1][1]) * len(table) > _LARGEST_TABLE:
            tables.append((codes, table))
            continue
        earlier_codes, earlier_table = tables[-1]
        joined = np.add.outer(earlier_table, table).ravel()
        both = np.multiply(earlier_codes, len(table), dtype=np.min_scalar_type(len(joined)), casting="unsafe")
        tables[-1] = np.add(both, codes, out=both, casting="unsafe"), joined
    return tables


def _hundredths(number: Decimal) -> int:
    return int(EXACT.divide(number, POINTS_STEP))
