"""Scores one candidate against one prepared requirement."""

from collections.abc import Mapping

from missionmatch_scoring.engine.inputs import Candidate
from missionmatch_scoring.engine.r1.arithmetic import FULL_CREDIT, credit
from missionmatch_scoring.engine.r1.circumstances import agency, location
from missionmatch_scoring.engine.r1.matching import Met
from missionmatch_scoring.engine.r1.qualifications import preferred
from missionmatch_scoring.engine.r1.score import recall
from missionmatch_scoring.engine.r1.sentences import listed
from missionmatch_scoring.engine.r1.verdict import verdict
from missionmatch_scoring.engine.r2.circumstances import availability, career
from missionmatch_scoring.engine.r2.clearance import clearance, combined
from missionmatch_scoring.engine.r2.matching import meet_partly, meet_plainly
from missionmatch_scoring.engine.r2.prepared import PreparedRequirement
from missionmatch_scoring.engine.r2.profile import Reading, read_candidate
from missionmatch_scoring.engine.r2.qualifications import certifications, mandatory_skills
from missionmatch_scoring.engine.results import (
    Band,
    Component,
    Finding,
    Gap,
    GapCode,
    Gate,
    Match,
    Score,
    Side,
    TermKind,
    UnknownTerm,
)

_TO_CONFIRM = {
    Match.LOOSE: (GapCode.LOOSE_MATCH_TO_CONFIRM, "Suggested and not stated"),
    Match.SEMANTIC: (GapCode.SEMANTIC_MATCH_TO_CONFIRM, "Read by meaning"),
}


def score(candidate: Candidate, prepared: PreparedRequirement) -> Score:
    model = prepared.model
    reading = read_candidate(candidate, model.lexicon)
    met = meet_plainly(reading.profile, prepared)
    findings = _findings(candidate, reading, prepared, met)
    result = verdict(findings, prepared.weights, model.rules)

    if partly := meet_partly(reading.profile, prepared, met):
        findings = _findings(candidate, reading, prepared, met | partly)
        if result.band is not Band.GREEN:
            # A preference sets no gate, so it is worth a question only when no skill is mandatory.
            gated = {
                item: match for item, match in partly.items() if item.mandatory or prepared.preferred_alone
            }
            _ask_to_confirm(findings, gated)
        result = verdict(findings, prepared.weights, model.rules)

    unknown = reading.unknown_terms
    if candidate.location and not model.vocabulary.places.read(candidate.location).canonical:
        unknown.append(UnknownTerm(candidate.location, TermKind.LOCATION, Side.CANDIDATE))
    return Score(candidate.id, result, findings, unknown, _band_if_confirmed(findings, prepared))


def _findings(
    candidate: Candidate, reading: Reading, prepared: PreparedRequirement, met: Met
) -> dict[Component, Finding]:
    """One finding for each component that the requirement asks about, in the order of its weights."""
    asked, model, profile = prepared.requirement, prepared.model, reading.profile
    findings = career(candidate.years_experience, candidate.degree, prepared)
    if prepared.clearance:
        findings[Component.CLEARANCE] = combined(*clearance(candidate.clearance, prepared))
    if prepared.mandatory_skills:
        findings[Component.MANDATORY_SKILLS] = mandatory_skills(prepared, met, profile.skill_years)
    if prepared.preferences:
        findings[Component.PREFERRED] = recall(preferred, prepared.preferences, prepared, met)
    if prepared.required_certifications:
        findings[Component.CERTIFICATIONS] = certifications(prepared, met, reading)
    if asked.agency:
        match, has_any = met.get(prepared.agencies.items[0]), bool(profile.agencies.claims)
        findings[Component.AGENCY] = agency(match, has_any, asked.agency, model.rules.agency)
    if work := prepared.location:
        home, moves = candidate.location, candidate.will_relocate
        findings[Component.LOCATION] = location(
            home, moves, work, model.vocabulary.places, model.rules.location
        )
    if asked.start_within_days is not None:
        start = candidate.available_on or candidate.available_in_days
        findings[Component.AVAILABILITY] = availability(start, prepared)
    return {component: findings[component] for component in prepared.weights}


def _ask_to_confirm(findings: dict[Component, Finding], partly: Met) -> None:
    """Neither a loose match nor the matcher ever makes anyone Green: a person must confirm what was read."""
    for component, mandatory in ((Component.MANDATORY_SKILLS, True), (Component.PREFERRED, False)):
        for how, (code, opening) in _TO_CONFIRM.items():
            matches = [
                each for item, each in partly.items() if item.mandatory is mandatory and each.match is how
            ]
            if matches := sorted(matches, key=lambda match: match.required):
                readings = [f'"{each.words}" as {each.alternative or each.required}' for each in matches]
                terms = tuple(match.required for match in matches)
                gap = Gap(code, Gate.CONFIRM, f"{opening}, to be confirmed: {listed(readings)}.", terms)
                findings[component] = findings[component]._replace(gaps=(*findings[component].gaps, gap))


def _band_if_confirmed(findings: Mapping[Component, Finding], prepared: PreparedRequirement) -> Band | None:
    """The band if every question had the best answer, or None if there is no question."""
    confirm = Gate.CONFIRM
    asked = {each for each, found in findings.items() for gap in found.gaps if gap.gate is confirm}
    if not asked:
        return None
    confirmed = dict(findings)
    for component in asked:
        earned, detail, gaps, matches, missing = findings[component]
        left = tuple(gap for gap in gaps if gap.gate is not Gate.CONFIRM)
        if matches:
            earned = credit(len(matches), len(matches) + len(missing))
        elif not left:
            earned = FULL_CREDIT
        confirmed[component] = Finding(earned, detail, left)
    return verdict(confirmed, prepared.weights, prepared.model.rules).band
