"""Bounds for clearance, experience, education, agency, location and availability.

No rule is restated here: the engine is asked about each distinct value in the pool.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import numpy as np

from missionmatch.reading.r1 import Place
from missionmatch_scoring.engine.r1 import circumstances
from missionmatch_scoring.engine.r1.prepared import PreparedRequirement
from missionmatch_scoring.engine.results import Component, Finding, Match, TermMatch
from missionmatch_scoring.ranking.effects import UNMET, Condition, Effects, of_finding
from missionmatch_scoring.ranking.index.columns import Numbers, numbered
from missionmatch_scoring.ranking.index.pool import PoolIndex
from missionmatch_scoring.ranking.index.segment import Fact, Terms
from missionmatch_scoring.ranking.terms import meeting


def weigh_facts(index: PoolIndex, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    if prepared.clearance:
        yield from _clearance(index, prepared)
    if prepared.weights.keys() & {Component.EXPERIENCE, Component.EDUCATION}:
        yield from _career(index, prepared)
    if customer := prepared.requirement.agency:
        yield from _agency(index, customer, prepared)
    if prepared.location:
        yield from _location(index, prepared.location, prepared)
    if Component.AVAILABILITY in prepared.weights:
        starts, codes = index.fact(Fact.START)
        findings = [index.revision.availability(start, prepared) for start in starts]
        yield from _component(index, Component.AVAILABILITY, codes, findings, prepared)


def _clearance(index: PoolIndex, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    clearances, codes = index.fact(Fact.CLEARANCE)
    halves = [index.revision.clearance(held, prepared) for held in clearances]
    wholes = [
        Finding(min(half.credit for half in each), "", tuple(gap for half in each for gap in half.gaps))
        for each in halves
    ]
    yield Effects(codes, _effects(Component.CLEARANCE, wholes, prepared))
    for position, description in enumerate(index.revision.conditions(Component.CLEARANCE, prepared)):
        yield Condition.by_code(
            Component.CLEARANCE, description, codes, [bool(each[position].gaps) for each in halves]
        )


def _career(index: PoolIndex, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    # Years are a minimum only, so all who have as many as any path asks share one finding.
    asked, (held, codes) = prepared.requirement, index.fact(Fact.CAREER)
    most = max([asked.min_years or Decimal(0), *(path.min_years for path in asked.education_paths)])
    careers, places = numbered(
        [(most if years and years > most else years, degree) for years, degree in held]
    )
    judged = [index.revision.career(*career, prepared) for career in careers]
    for component in (Component.EXPERIENCE, Component.EDUCATION):
        if component in prepared.weights:
            yield from _component(
                index, component, codes, [each[component] for each in judged], prepared, places
            )


def _agency(index: PoolIndex, asked: str, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    rules, (answers, codes) = prepared.model.rules.agency, index.fact(Fact.HAS_AGENCY)
    findings = [circumstances.agency(None, has_any, asked, rules) for has_any in answers]
    need = index.revision.need(prepared.agencies.items[0], prepared)
    supported = meeting(index, need, lambda part: index.holders(Terms.AGENCIES, part.keys, part.stems))
    codes = np.maximum(codes, index.ones(supported) * np.uint8(len(findings)))
    findings.append(circumstances.agency(TermMatch(Match.EXACT, "", asked, asked), True, asked, rules))
    yield from _component(index, Component.AGENCY, codes, findings, prepared)


def _location(index: PoolIndex, asked: str, prepared: PreparedRequirement) -> Iterator[Effects | Condition]:
    work, (held, codes) = index.model.vocabulary.places.read(asked), index.fact(Fact.HOME)
    homes = [
        (None if areas is None else Place("", "", work.match, areas), will_relocate)
        for areas, will_relocate in held
    ]
    if not work.areas:  # A place in no area is near only to itself.
        there = index.ones(index.holders(Terms.HOME_IN_NO_AREA, [work.key]))
        codes = np.maximum(codes, there * codes.dtype.type(len(homes)))
        homes.append((work, None))
    findings = [index.revision.commute(home, moves, prepared) for home, moves in homes]
    yield from _component(index, Component.LOCATION, codes, findings, prepared)


def _component(
    index: PoolIndex,
    component: Component,
    codes: Numbers,
    findings: Sequence[Finding],
    prepared: PreparedRequirement,
    places: Numbers | None = None,
) -> Iterator[Effects | Condition]:
    """There is a finding for each code, unless `places` says which of them is each code's."""
    effects = _effects(component, findings, prepared)
    yield Effects(codes, effects := effects if places is None else effects.take(places))
    (description,) = index.revision.conditions(component, prepared)
    yield Condition.by_code(component, description, codes, effects >= UNMET)


def _effects(component: Component, findings: Sequence[Finding], prepared: PreparedRequirement) -> Numbers:
    weight, rules = prepared.weights[component], prepared.model.rules
    distinct, places = numbered(findings)
    return np.array([of_finding(weight, finding, rules) for finding in distinct], np.int64).take(places)
