"""A requirement as revision 2 reads it: revision 1's items, each with every way to meet it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from decimal import Decimal

from missionmatch.exceptions import InvalidInput, Violation
from missionmatch.reading.r2.lexicon import Kind
from missionmatch_scoring.engine.holdings import Choice, Need, Part
from missionmatch_scoring.engine.inputs import Degree, Level, RequiredTerm, Requirement
from missionmatch_scoring.engine.matcher import Matcher
from missionmatch_scoring.engine.r1 import prepared as r1
from missionmatch_scoring.engine.r1.matching import Checklist, Item, keys_that_meet, place
from missionmatch_scoring.engine.r1.notice import item_condition
from missionmatch_scoring.engine.r1.qualifications import missing_certification
from missionmatch_scoring.engine.r1.sentences import LEVELS, counted
from missionmatch_scoring.engine.r2.rules import COMPONENTS, Model
from missionmatch_scoring.engine.results import Component, Gate, Side, TermKind, UnknownTerm


@dataclass(frozen=True, slots=True, eq=False)
class PreparedRequirement(r1.PreparedRequirement):
    model: Model
    day: date
    needs: Mapping[Item, Need]
    leads: Mapping[Item, frozenset[str] | None]  # One of these keys must be held. None: stems may do.

    @property
    def clearance_is_obtainable(self) -> bool:
        asked = self.requirement.clearance
        return asked.obtainable and asked.level_to_start is None


def prepare(
    requirement: Requirement, model: Model, matcher: Matcher | None, day: date
) -> PreparedRequirement:
    """Read `requirement`, or raise InvalidInput if it contradicts itself or asks for nothing."""
    if violations := [*r1.contradictions(requirement, model.rules.clearance), *_contradictions(requirement)]:
        raise InvalidInput(violations=violations)
    base = r1.read_conditions(_with_eligibility(requirement), model, None)
    weights = _weights(base)
    if not weights:
        raise r1.asks_for_nothing()

    needs: dict[Item, Need] = {}
    unknown: dict[tuple[TermKind, str], UnknownTerm] = {}
    customer = [RequiredTerm(requirement.agency)] if requirement.agency else []
    for asked, entries in (
        (base.skills, requirement.skills),
        (base.certifications, requirement.certifications),
        (base.agencies, customer),
    ):
        for item, repeats in _repeats(asked, entries):
            needs[item] = _need(item, repeats, asked, model, matcher if asked is base.skills else None)
            for part in _unknown_parts(needs[item], asked):
                unknown.setdefault(
                    (asked.kind, part.key), UnknownTerm(part.text, asked.kind, Side.REQUIREMENT)
                )
    places = [term for term in base.unknown_terms if term.kind is TermKind.LOCATION]

    read = {field.name: getattr(base, field.name) for field in fields(base)}
    read |= {"matcher": matcher, "weights": weights, "unknown_terms": (*unknown.values(), *places)}
    leads = {item: _leads(need) for item, need in needs.items()}
    return PreparedRequirement(**read, day=day, needs=needs, leads=leads)


def _leads(need: Need) -> frozenset[str] | None:
    parts = [part for choice in need.choices for part in choice.parts]
    if any(part.stems for part in parts):
        return None
    return parts[0].keys if len(parts) == 1 else frozenset().union(*(part.keys for part in parts))


def _contradictions(requirement: Requirement) -> Iterator[Violation]:
    clearance = requirement.clearance
    if clearance.public_trust_tier and clearance.level is not Level.PUBLIC_TRUST:
        remedy = "Set clearance.level to public_trust, or clear the tier."
        yield Violation("clearance.public_trust_tier", f"Only a Public Trust has a tier. {remedy}")
    for flag in ("obtainable", "interim_accepted"):
        if getattr(clearance, flag) and clearance.level in (None, Level.NONE):
            yield Violation(f"clearance.{flag}", "It is given with no level. Set clearance.level as well.")
    for position, skill in enumerate(requirement.skills):
        if skill.min_years and not (skill.mandatory or skill.day_one):
            remedy = "Make the skill mandatory, or put the years under unscored."
            yield Violation(f"skills[{position}].min_years", f"The skill is only preferred. {remedy}")
    for position, certification in enumerate(requirement.certifications):
        if certification.day_one and certification.obtainable:
            yield Violation(
                f"certifications[{position}]", "It is both obtainable and day_one. Clear one of the two."
            )
    if requirement.no_degree_substitute and not requirement.education_paths:
        yield Violation("no_degree_substitute", "No degree is asked. Give education_paths as well.")


def _with_eligibility(requirement: Requirement) -> Requirement:
    """Nothing in a profile shows whether a clearance could be granted, so a person must check."""
    asked = requirement.clearance
    if not (asked.level and asked.obtainable and asked.level_to_start is None):
        return requirement
    return replace(requirement, unscored=(*requirement.unscored, f"Eligible to obtain {LEVELS[asked.level]}"))


def _weights(base: r1.PreparedRequirement) -> dict[Component, int]:
    paths, usual = base.requirement.education_paths, base.model.rules.weights
    weights = dict(base.weights)
    if any(path.min_years for path in paths):
        weights[Component.EXPERIENCE] = usual[Component.EXPERIENCE]
    if any(path.degree > Degree.NONE for path in paths):
        weights[Component.EDUCATION] = usual[Component.EDUCATION]
    return {component: weights[component] for component in COMPONENTS if component in weights}


def _repeats(asked: Checklist, entries: Sequence[RequiredTerm]) -> Iterator[tuple[Item, list[RequiredTerm]]]:
    """Each item, with the entries that were merged into it."""

    def keys(texts: Sequence[str]) -> frozenset[str]:
        return frozenset(asked.table.read(text).key for text in texts)

    merged = defaultdict(list)
    for entry in entries:
        merged[keys((entry.name, *entry.alternatives))].append(entry)
    return ((item, merged[keys(item.wordings)]) for item in asked.items)


def _need(
    item: Item, repeats: Sequence[RequiredTerm], asked: Checklist, model: Model, matcher: Matcher | None
) -> Need:
    """Where repeats differ, the stricter wins."""
    kind, lexicon = Kind(asked.kind), model.lexicon
    readings = {wording: lexicon.read_asked(kind, wording) for wording in item.wordings}

    def all_say(flag: str) -> bool:
        return kind is Kind.CERTIFICATION and all(
            getattr(entry, flag)
            or any(getattr(readings[text], flag) for text in (entry.name, *entry.alternatives))
            for entry in repeats
        )

    def part(text: str) -> Part:
        term, narrower = asked.table.read(text), keys_that_meet(asked.table)
        if term.known:
            return Part(text, term.key, frozenset(narrower[term.key]))
        stems, placed = lexicon.stems(text), matcher and place(text, asked.table, matcher)
        by_meaning = frozenset(narrower[placed] if placed else ())
        return Part(text, term.key, frozenset([term.key]), f" {stems} " if stems else "", by_meaning)

    choices = []
    for wording, reading in readings.items():
        choices += [Choice(wording, tuple(map(part, texts))) for texts in reading.choices if texts]
        if (wording,) not in reading.choices and not (whole := asked.table.read(wording)).known:
            choices.append(Choice(wording, (Part("", whole.key, frozenset([whole.key])),)))

    condition, gate = item_condition(item), missing_certification(item, model.rules.certifications).gate
    if all_say("or_equivalent"):
        levels = _equivalent_levels(choices, asked, model.rules.certifications.equivalent_levels)
        choices += [Choice(level, (part(level),)) for level in levels]
        condition += f", or any certificate of {' or '.join(levels)}" if levels else ""
    if all_say("obtainable") and not item.day_one:
        condition, gate = f"{condition}, which may be earned after starting", Gate.NONE
    years = max(entry.min_years or Decimal(0) for entry in repeats) or None
    condition += f", for at least {counted(years, 'year')}" if years else ""
    return Need(tuple(choices), condition, years, gate)


def _equivalent_levels(choices: Sequence[Choice], asked: Checklist, tiers: Mapping[str, int]) -> list[str]:
    """The highest DoD 8570 levels that each certificate meets: IAT II and IAM I for Security+."""
    table, levels = asked.table, set()
    for (only,) in (choice.parts for choice in choices if len(choice.parts) == 1):
        met = {
            name: table.read(name).key for name in tiers if table.read(name).key in table.satisfies(only.key)
        }
        implied = {key for own in met.values() for key in table.satisfies(own) - {own}}
        first = min(map(tiers.__getitem__, met), default=0)
        levels |= {name for name, key in met.items() if tiers[name] == first and key not in implied}
    return [name for name in tiers if name in levels]


def _unknown_parts(need: Need, asked: Checklist) -> Iterator[Part]:
    parts = (part for choice in need.choices for part in choice.parts)
    return (part for part in parts if part.text and part.key not in asked.table)
