"""Education with experience, and availability."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from missionmatch_scoring.engine.inputs import Degree, EducationPath
from missionmatch_scoring.engine.r1 import circumstances as r1
from missionmatch_scoring.engine.r1.arithmetic import FULL_CREDIT
from missionmatch_scoring.engine.r2.prepared import PreparedRequirement
from missionmatch_scoring.engine.r2.rules import Rules
from missionmatch_scoring.engine.results import Component, Finding, GapCode

DEGREES = {
    Degree.NONE: "no degree",
    Degree.HIGH_SCHOOL: "a high school diploma",
    Degree.ASSOCIATE: "an associate's degree",
    Degree.BACHELOR: "a bachelor's degree",
    Degree.MASTER: "a master's degree",
    Degree.DOCTORATE: "a doctorate",
}
_NO_YEARS = Decimal(0)


def career(
    years: Decimal | None, degree: Degree | None, prepared: PreparedRequirement
) -> dict[Component, Finding]:
    """Experience and education, as far as they are asked."""
    asked = prepared.requirement
    paths, least = asked.education_paths, asked.min_years or _NO_YEARS
    both = _career(years, degree, paths, least, asked.no_degree_substitute, prepared.model.rules)
    return {each: finding for each, finding in both if each in prepared.weights}


def ways_to_qualify(paths: Sequence[EducationPath], least: Decimal) -> list[EducationPath]:
    """The paths from the lowest degree up, without those that another makes needless."""
    ways: list[EducationPath] = []
    for degree, years in sorted(paths) or [EducationPath(Degree.NONE, least)]:
        if not ways or max(years, least) < ways[-1].min_years:
            ways.append(EducationPath(degree, max(years, least)))
    return ways


@lru_cache(8192)
def _career(
    years: Decimal | None,
    degree: Degree | None,
    paths: tuple[EducationPath, ...],
    least: Decimal,
    no_substitute: bool,
    rules: Rules,
) -> tuple[tuple[Component, Finding], ...]:
    """Years are judged on the easiest path that the degree opens, or could open if it is not stated."""
    ways = ways_to_qualify(paths, least)
    opened = [way for way in ways if degree is None or way.degree <= degree]
    needed = (opened[-1] if opened else ways[0]).min_years
    experience = (
        r1.experience(years, needed, rules.experience)
        if needed
        else Finding(FULL_CREDIT, "This path needs no experience.")
    )
    if degree is None:
        education = _unstated(years, ways, rules)
    elif opened:
        education = Finding(FULL_CREDIT, f"Qualifies by the path that needs {DEGREES[opened[-1].degree]}.")
    else:
        row = rules.education.no_substitute if no_substitute else rules.education.no_path
        advice = ", with no substitute" if no_substitute else "; ask whether experience may stand in"
        sentence = f"Has {DEGREES[degree]}; needs {DEGREES[ways[0].degree]}{advice}."
        education = row.finding(sentence, GapCode.DEGREE_MISSING)
    return (Component.EXPERIENCE, experience), (Component.EDUCATION, education)


def _unstated(years: Decimal | None, ways: Sequence[EducationPath], rules: Rules) -> Finding:
    """A diploma is taken as read. A degree is asked about only when the years are too few without it."""
    enough = [way for way in ways if years is None or years >= way.min_years] or ways[-1:]
    if (first := enough[0].degree) <= Degree.HIGH_SCHOOL:
        return Finding(FULL_CREDIT, f"Qualifies by the path that needs {DEGREES[first]}.")
    sentence = f"Education is not stated; confirm {DEGREES[first]} or higher."
    return rules.education.not_stated.finding(sentence, GapCode.DEGREE_NOT_STATED)


def availability(start: int | date | None, prepared: PreparedRequirement) -> Finding:
    needed, rules = prepared.requirement.start_within_days or 0, prepared.model.rules.availability
    days = max((start - prepared.day).days, 0) if isinstance(start, date) else start
    finding = r1.availability(days, needed, rules)
    if days is not None and days - needed > rules.too_late_days:
        return rules.too_late.finding(finding.detail, GapCode.AVAILABILITY_LATE)
    return finding
