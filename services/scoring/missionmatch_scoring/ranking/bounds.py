"""For one requirement, the best that each member of a pool could score.

Without the semantic matcher a bound equals the score. With it, a bound is higher only for people with
phrases that are not yet placed. The matcher never changes who is Green, so the counts are always exact.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from missionmatch_scoring.engine.r1.prepared import PreparedRequirement
from missionmatch_scoring.engine.results import Component
from missionmatch_scoring.ranking.effects import Condition, Effects, add_up
from missionmatch_scoring.ranking.facts import weigh_facts
from missionmatch_scoring.ranking.index.columns import Numbers
from missionmatch_scoring.ranking.index.pool import PoolIndex
from missionmatch_scoring.ranking.terms import weigh_terms

_VACANT = -1
_SAMPLE_STRIDE = 64


class Standing(NamedTuple):
    """Sorts best first."""

    negated_merit: int
    candidate_id: str


class LimitingCondition(NamedTuple):
    component: Component
    description: str
    ruled_out: int


@dataclass(frozen=True, slots=True)
class Bounds:
    index: PoolIndex
    merits: Numbers
    unmet: Numbers
    conditions: list[Condition]

    def leaders(self, count: int) -> list[Standing]:
        """The `count` best bounds, best first. However many tie, only the least ids among them are read."""
        count = min(count, len(self.index))
        if not count:
            return []
        # The count-th best of a sample is no better than that of the whole, so it rules out most rows.
        sample = np.sort(self.merits[::_SAMPLE_STRIDE])
        floor = sample[-count] if count <= len(sample) else _VACANT
        rows = np.flatnonzero(self.merits > floor)
        if len(rows) >= count:
            floor = np.sort(self.merits[rows])[-count]
            rows = rows[self.merits[rows] > floor]
        ahead = sorted(Standing(-int(self.merits[row]), self.index.id_of(row)) for row in rows.tolist())
        tied = self.index.least_ids(self.merits == floor, count - len(rows))
        return ahead + [Standing(-int(floor), candidate_id) for candidate_id in tied]

    def green_count(self) -> int:
        return int(np.count_nonzero(self.unmet == 0))

    def limiting_condition(self) -> LimitingCondition | None:
        """The condition that is the only one unmet for the most people."""
        rows = np.flatnonzero(self.unmet == 1)
        if not len(rows):
            return None
        counted = (
            LimitingCondition(component, description, int(np.count_nonzero(unmet(rows))))
            for component, description, unmet in self.conditions
        )
        return max(counted, key=lambda condition: condition.ruled_out)


def bound(index: PoolIndex, prepared: PreparedRequirement) -> Bounds:
    weighed = [*weigh_facts(index, prepared), *weigh_terms(index, prepared)]
    parts = [each for each in weighed if isinstance(each, Effects)]
    conditions = [each for each in weighed if isinstance(each, Condition)]
    conditions.sort(key=lambda condition: list(Component).index(condition.component))
    merits, unmet = add_up(parts, index.rows, sum(prepared.weights.values()), prepared.model.rules)
    merits[index.vacant] = unmet[index.vacant] = _VACANT
    return Bounds(index, merits, unmet, conditions)
