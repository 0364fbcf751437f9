"""Clearance: revision 1's rules, with a level that nobody stated, dates, tiers and the ability to obtain."""

from datetime import date
from functools import lru_cache

from missionmatch_scoring.engine.inputs import HeldClearance, Level, Polygraph, Status
from missionmatch_scoring.engine.r1 import clearance as r1
from missionmatch_scoring.engine.r1.arithmetic import FULL_CREDIT, credit
from missionmatch_scoring.engine.r1.prepared import AskedClearance
from missionmatch_scoring.engine.r1.sentences import LEVELS, POLYGRAPHS
from missionmatch_scoring.engine.r2.prepared import PreparedRequirement
from missionmatch_scoring.engine.r2.rules import ClearanceRules, Rules
from missionmatch_scoring.engine.results import Finding, GapCode

_DOE = (Level.DOE_L, Level.DOE_Q)
_NOT_IN_FORCE = (Status.PENDING, Status.EXPIRED)


def clearance(held: HeldClearance, prepared: PreparedRequirement) -> list[Finding]:
    """A finding for the level, and one for the polygraph if it is asked."""
    rules, asked = prepared.model.rules, prepared.requirement.clearance
    held = _on(prepared.day, held, rules.clearance)
    accepted = asked.interim_accepted and held.status is Status.INTERIM
    held = held._replace(status=Status.ACTIVE) if accepted else held
    tier, obtainable = asked.public_trust_tier, prepared.clearance_is_obtainable
    findings = list(_findings(held, prepared.clearance, tier, obtainable, rules))
    if accepted and findings[0].credit == FULL_CREDIT:
        findings[0] = Finding(FULL_CREDIT, f"Holds interim {LEVELS[held.level]}, which is accepted.")
    return findings


def combined(*findings: Finding) -> Finding:
    """The lowest credit, and every sentence and gap."""
    if len(findings) == 1:
        return findings[0]
    return Finding(
        min(finding.credit for finding in findings),
        " ".join(finding.detail for finding in findings if finding.detail),
        tuple(gap for finding in findings for gap in finding.gaps),
    )


def _on(day: date, held: HeldClearance, rules: ClearanceRules) -> HeldClearance:
    """Give a clearance the status that it has on `day`."""
    if not (last := held.expires_on):
        return held
    status = held.status
    if last < day and status not in _NOT_IN_FORCE:
        months = (day.year - last.year) * 12 + day.month - last.month
        status = Status.EXPIRED if (months, day.day) > (rules.months_current, last.day) else Status.CURRENT
    return held._replace(status=status, expires_on=None)


@lru_cache(4096)
def _findings(
    held: HeldClearance, asked: AskedClearance, tier: int, obtainable: bool, rules: Rules
) -> tuple[Finding, ...]:
    findings = [_level(held, asked, tier, rules.clearance)]
    if asked.polygraph is not Polygraph.NONE:
        unstated = Finding(
            rules.clearance.not_stated.credit, f"It must come with {POLYGRAPHS[asked.polygraph]}."
        )
        findings.append(r1.polygraph(held, asked, rules.polygraph) if held.stated else unstated)
    if not obtainable:
        return tuple(findings)
    sentences = (
        f"Is not shown to hold active {LEVELS[asked.level]}, which may be obtained after starting.",
        f"Is not shown to have {POLYGRAPHS[asked.polygraph]}, which may be taken after starting.",
    )
    return tuple(
        Finding(max(finding.credit, credit(rules.clearance.obtainable_credit)), sentence)
        if finding.gaps or not held.stated
        else finding
        for finding, sentence in zip(findings, sentences, strict=False)
    )


def _level(held: HeldClearance, asked: AskedClearance, tier: int, rules: ClearanceRules) -> Finding:
    name, needed = LEVELS[held.level], LEVELS[asked.level]
    if not held.stated:
        sentence = f"Clearance is not stated; confirm that they hold active {needed}."
        return rules.not_stated.finding(sentence, GapCode.CLEARANCE_NOT_STATED)
    high_enough = rules.ranks[held.level] >= rules.ranks[asked.level]
    if high_enough and held.status is Status.PENDING and asked.level is Level.PUBLIC_TRUST:
        sentence = f"{name} is pending; ask whether the customer allows a start before it is granted."
        return rules.trust_pending.finding(sentence, GapCode.PUBLIC_TRUST_PENDING)
    finding = r1.level(held, asked, rules)
    if not high_enough or held.status in _NOT_IN_FORCE:
        return finding
    if asked.level is Level.PUBLIC_TRUST:
        doubt = _tier(held, tier, rules)
    elif held.level in _DOE and asked.level not in _DOE:
        sentence = f"Holds {name}; confirm that the customer accepts it for {needed}."
        doubt = rules.not_doe.finding(sentence, GapCode.CLEARANCE_NOT_DOE)
    else:
        doubt = None
    if not doubt:
        return finding
    return combined(finding, doubt) if finding.gaps else doubt


def _tier(held: HeldClearance, asked: int, rules: ClearanceRules) -> Finding | None:
    if held.level is Level.PUBLIC_TRUST and 0 < held.public_trust_tier < asked:
        sentence = f"Holds Public Trust at Tier {held.public_trust_tier}; needs Tier {asked}."
        return rules.below_tier.finding(sentence, GapCode.PUBLIC_TRUST_BELOW_TIER)
    if max(held.public_trust_tier, rules.trust_tiers[held.level]) >= asked:
        return None
    sentence = f"Holds {LEVELS[held.level]}, which does not settle Tier {asked}; confirm the investigation."
    return rules.tier_not_settled.finding(sentence, GapCode.PUBLIC_TRUST_TIER_TO_CONFIRM)
