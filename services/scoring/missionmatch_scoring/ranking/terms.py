"""Bounds for skills and certificates. The index counts the items met, and the engine prices each count."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from operator import and_, or_

import numpy as np

from missionmatch_scoring.engine.holdings import Need, Part
from missionmatch_scoring.engine.r1.matching import Item
from missionmatch_scoring.engine.r1.prepared import PreparedRequirement
from missionmatch_scoring.engine.r1.qualifications import listed_skills_gate, mandatory_gate, share_met
from missionmatch_scoring.engine.r2 import prepared as r2
from missionmatch_scoring.engine.results import Component, Gate
from missionmatch_scoring.ranking.effects import UNMET, Condition, Effects, of_credit, of_gate
from missionmatch_scoring.ranking.index.columns import Bits, Numbers
from missionmatch_scoring.ranking.index.pool import PoolIndex
from missionmatch_scoring.ranking.index.segment import Measure, Terms


def weigh_terms(index: PoolIndex, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    items = _Items(index, prepared)
    if prepared.mandatory_skills:
        yield from _mandatory_skills(items, prepared)
    if prepared.preferences:
        yield from _preferred(items, prepared)
    if prepared.required_certifications:
        yield from _certifications(items, prepared)


def meeting(index: PoolIndex, need: Need, having: Callable[[Part], Bits]) -> Bits:
    """The rows that have every part of some choice. `having` gives the rows that have one part."""
    met = index.nobody()
    for _, parts in need.choices:
        met |= reduce(and_, map(having, parts))
    return met


class _Items:
    """A requirement's skills and certificates, and who meets each one plainly."""

    def __init__(self, index: PoolIndex, prepared: PreparedRequirement) -> None:
        self.index, self._prepared = index, prepared
        self._holders: dict[tuple[Terms, frozenset[str], str], Bits] = {}
        skills, certifications = prepared.skills.items, prepared.certifications.items
        self.needs = {item: index.revision.need(item, prepared) for item in (*skills, *certifications)}
        self.met = {item: meeting(index, self.needs[item], self._with_skill) for item in skills}
        self.met |= {item: meeting(index, self.needs[item], self._certified) for item in certifications}

    def count(self, items: Sequence[Item], rows: Mapping[Item, Bits] | None = None) -> Numbers:
        met = np.zeros(self.index.rows, np.min_scalar_type(len(items)))
        for item in items:
            met += self.index.ones((rows or self.met)[item])
        return met

    def count_partly(self, items: Sequence[Item]) -> Numbers:
        """The most of `items` that each person could meet loosely or by meaning.

        It is exact once their phrases are placed. Until then, a phrase counts as the skill that meets most.
        """
        index, matcher = self.index, self._prepared.matcher
        if not items or not (matcher or index.has_any(Terms.LOOSE_SKILLS)):
            return self.count(())
        partly = self.count(items, {item: self._meeting_partly(item) & ~self.met[item] for item in items})
        if not matcher:
            return partly
        reached = Counter(key for item in items for key in _keys(self.needs[item], by_meaning=True))
        unplaced = index.unplaced_phrases()
        best: Numbers = np.minimum(partly + max(reached.values()) * unplaced, len(items) - self.count(items))
        return best

    def with_years(self, item: Item) -> Bits:
        """The rows that meet `item`, and show the years that are asked on it."""
        need = self.needs[item]
        if not need.min_years:
            return self.met[item]
        return self.met[item] & self.index.with_at_least(
            Measure.SKILL_YEARS, _keys(need), float(need.min_years)
        )

    def _meeting_partly(self, item: Item) -> Bits:
        def having(part: Part) -> Bits:
            rows = self._with_skill(part) | self._held(Terms.SKILLS, part.keys_by_meaning)
            if not item.day_one:
                rows |= self._held(Terms.LOOSE_SKILLS, part.keys, part.stems)
            if self._prepared.matcher:
                rows |= self.index.placed_on(part.keys | part.keys_by_meaning)
            return rows

        return meeting(self.index, self.needs[item], having)

    def _with_skill(self, part: Part) -> Bits:
        return self._held(Terms.SKILLS, part.keys, part.stems)

    def _certified(self, part: Part) -> Bits:
        rows = self._held(Terms.CERTIFICATIONS, part.keys, part.stems)
        if not isinstance(self._prepared, r2.PreparedRequirement):  # Revision 1 reads no dates.
            return rows
        return rows | self.index.with_at_least(Measure.LAST_DAYS, part.keys, self._prepared.day.toordinal())

    def _held(self, name: Terms, keys: frozenset[str], stems: str = "") -> Bits:
        if (name, keys, stems) not in self._holders:
            self._holders[name, keys, stems] = self.index.holders(name, keys, stems)
        return self._holders[name, keys, stems]


def _mandatory_skills(items: _Items, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    asked, rules = prepared.mandatory_skills, prepared.model.rules
    weight = prepared.weights[Component.MANDATORY_SKILLS]

    def effect(plainly: int, partly: int, lacks_day_one: int) -> int:
        missing = max(len(asked) - plainly - partly, 0)
        gate = mandatory_gate(missing, len(asked), rules.mandatory_skills)
        return (
            of_credit(weight, share_met(plainly, partly, len(asked), rules.semantic))
            + of_gate(rules.mandatory_skills.day_one_missing if lacks_day_one else gate, rules)
            + UNMET * (len(asked) - plainly)
        )

    day_one = [item for item in asked if item.day_one]
    lacks_day_one = items.index.ones(
        reduce(or_, (~items.met[item] for item in day_one), items.index.nobody())
    )
    yield _by_counts(effect, items.count(asked), items.count_partly(asked), lacks_day_one)
    for item in asked:
        in_full = items.with_years(item)
        if items.needs[item].min_years:
            yield Effects(items.index.ones(items.met[item] & ~in_full), [0, UNMET])
        yield Condition.met_by(Component.MANDATORY_SKILLS, items.needs[item].condition, in_full)


def _preferred(items: _Items, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    skills, rules = prepared.preferred_skills, prepared.model.rules
    asked, weight = prepared.preferences, prepared.weights[Component.PREFERRED]
    partly = items.count_partly(skills)

    def earned(plainly: int, partly: int) -> int:
        return of_credit(weight, share_met(plainly, partly, len(asked), rules.semantic))

    def gate(met: int) -> Gate:
        return listed_skills_gate(met, len(skills), rules.preferred)

    yield _by_counts(earned, items.count(asked), partly)
    if prepared.preferred_alone:
        plainly = items.count(skills)
        unmet = [gate(met) is not Gate.NONE for met in range(len(skills) + 1)]
        yield _by_counts(
            lambda met, more: of_gate(gate(met + more), rules) + UNMET * unmet[met], plainly, partly
        )
        description = f"At least {unmet.count(True)} of the {len(skills)} listed skills"
        yield Condition.by_code(Component.PREFERRED, description, plainly, unmet)


def _certifications(items: _Items, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    asked, rules = prepared.required_certifications, prepared.model.rules
    weight = prepared.weights[Component.CERTIFICATIONS]
    yield _by_counts(
        lambda met: of_credit(weight, share_met(met, 0, len(asked), rules.semantic)), items.count(asked)
    )
    for item in asked:
        need, met = items.needs[item], items.met[item]
        if need.gate is not Gate.NONE:
            yield Effects(items.index.ones(met), [of_gate(need.gate, rules) + UNMET, 0])
            yield Condition.met_by(Component.CERTIFICATIONS, need.condition, met)


def _keys(need: Need, *, by_meaning: bool = False) -> set[str]:
    """The keys that meet any part of any choice."""
    parts = [part for choice in need.choices for part in choice.parts]
    return {key for part in parts for key in (part.keys | part.keys_by_meaning if by_meaning else part.keys)}


def _by_counts(effect: Callable[..., int], *counts: Numbers) -> Effects:
    """Tabulate `effect` over every combination of counts up to the highest in the pool."""
    sizes = [int(count.max(initial=0)) + 1 for count in counts]
    effects = [effect(*combination) for combination in product(*map(range, sizes))]
    codes = np.zeros(len(counts[0]), np.min_scalar_type(len(effects)))
    for count, size in zip(counts, sizes, strict=True):
        if size > 1:
            codes *= size
            codes += count.astype(codes.dtype, copy=False)
    return Effects(codes, effects)
