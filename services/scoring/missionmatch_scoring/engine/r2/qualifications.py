"""Years on a mandatory skill, and required certificates that expire or may be earned later."""

from collections.abc import Mapping
from decimal import Decimal

from missionmatch_scoring.engine.holdings import Need
from missionmatch_scoring.engine.inputs import CertificationStatus
from missionmatch_scoring.engine.r1 import qualifications as r1
from missionmatch_scoring.engine.r1.matching import Item, Met
from missionmatch_scoring.engine.r1.score import recall
from missionmatch_scoring.engine.r1.sentences import counted
from missionmatch_scoring.engine.r2.prepared import PreparedRequirement
from missionmatch_scoring.engine.r2.profile import Reading
from missionmatch_scoring.engine.results import Finding, Gap, GapCode, Gate

_NOT_HELD = {
    CertificationStatus.EXPIRED: (GapCode.CERTIFICATION_EXPIRED, "has expired"),
    CertificationStatus.IN_PROGRESS: (GapCode.CERTIFICATION_NOT_YET_HELD, "is in progress"),
    CertificationStatus.PLANNED: (GapCode.CERTIFICATION_NOT_YET_HELD, "is only planned"),
}


def mandatory_skills(prepared: PreparedRequirement, met: Met, years: Mapping[str, Decimal]) -> Finding:
    """A profile gives only a lower bound on the years of one skill, so too few is a question, not a gap."""
    finding = recall(r1.mandatory_skills, prepared.mandatory_skills, prepared, met)
    for item in prepared.mandatory_skills:
        need = prepared.needs[item]
        if need.min_years and item in met:
            shown = max((held for key, held in years.items() if _is_met_by(need, key)), default=Decimal(0))
            if shown < need.min_years:
                seen = f"Shows {counted(shown, 'year')} of" if shown else "Gives no years for"
                sentence = f"{seen} {item.name}; confirm at least {counted(need.min_years, 'year')}."
                gate = prepared.model.rules.mandatory_skills.years_not_shown
                gap = Gap(GapCode.SKILL_YEARS_TO_CONFIRM, gate, sentence, (item.name,))
                finding = finding._replace(gaps=(*finding.gaps, gap))
    return finding


def certifications(prepared: PreparedRequirement, met: Met, reading: Reading) -> Finding:
    asked = prepared.required_certifications
    finding = recall(r1.certifications, asked, prepared, met)
    if not finding.gaps:
        return finding
    gaps, detail = [], finding.detail
    for item, gap in zip((item for item in asked if item not in met), finding.gaps, strict=True):
        if prepared.needs[item].gate is Gate.NONE:
            detail += f" {item.name} may be earned after starting."
        else:
            gaps.append(_explained(gap, item, prepared, reading))
    return Finding(finding.credit, detail, tuple(gaps), finding.matches, finding.missing)


def _explained(gap: Gap, item: Item, prepared: PreparedRequirement, reading: Reading) -> Gap:
    """Say why a certificate that the person names does not count."""
    need, profile = prepared.needs[item], reading.profile
    if not (profile.expiries or reading.not_held):
        return gap
    reasons = [
        (GapCode.CERTIFICATION_EXPIRED, f"{claim.words} expired on {last.isoformat()}")
        for claim in profile.certifications.claims
        if (last := profile.expiries.get(claim.key)) and last < prepared.day and _is_met_by(need, claim.key)
    ]
    for key, (status, words) in reading.not_held.items():
        if _is_met_by(need, key):
            code, says = _NOT_HELD[status]
            reasons.append((code, f"{words} {says}"))
    if not reasons:
        return gap
    code, reason = min(reasons)
    if item.day_one:
        return gap._replace(message=f"Needs {item.name} on day one, and {reason}.")
    return gap._replace(code=code, message=f"Needs {item.name}, and {reason}; ask when it will be held.")


def _is_met_by(need: Need, key: str) -> bool:
    return any(key in part.keys for choice in need.choices for part in choice.parts)
