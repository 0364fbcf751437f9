"""Candidates, from their messages. A violation's field is relative to the message."""

from functools import lru_cache
from operator import attrgetter

from missionmatch.scoring.v1 import types_pb2
from missionmatch.settings import Settings
from missionmatch_scoring.engine.inputs import (
    Candidate,
    CertificationDetail,
    CertificationStatus,
    HeldClearance,
    Level,
    Polygraph,
)
from missionmatch_scoring.wire.checks import (
    LONGEST_SENTENCE,
    MOST_DAYS,
    MOST_YEARS,
    Faults,
    are_terms,
    exact,
    read_day,
)
from missionmatch_scoring.wire.enums import CERTIFICATION_STATUSES, DEGREES, LEVELS, POLYGRAPHS, STATUSES

_NOT_STATED = types_pb2.CLEARANCE_LEVEL_NOT_STATED
_LATER_FIELDS = ("loose_skills", "degree", "skill_years", "certification_details", "available_on")
_later_values = attrgetter(*_LATER_FIELDS)


def read_candidate(message: types_pb2.Candidate, limits: Settings | None, revision: int) -> Candidate:
    """Convert `message` for a revision of the rules. One from the record has no `limits` to check."""
    held, stated = message.clearance, message.HasField
    clearance, plain_clearance = _clearance(
        held.level, held.polygraph, held.status, held.public_trust_tier, held.expires_on[:11]
    )
    years, days = message.years_experience, message.available_in_days
    # A slice is copied in one step, where iteration goes entry by entry.
    skills, certifications, agencies = message.skills[:], message.certifications[:], message.agencies[:]
    later = any(_later_values(message))

    if limits is not None:
        faults, longest = Faults(), LONGEST_SENTENCE if revision > 1 else 0
        faults.identifier(message.id, "id", limits)
        if not plain_clearance:
            _check_clearance(held, revision, faults)
        if not are_terms(skills + certifications + agencies, limits.max_candidate_skills, limits, longest):
            for field in ("skills", "certifications", "agencies"):
                faults.terms(getattr(message, field), field, limits.max_candidate_skills, limits, longest)
        faults.amount(years, "years_experience", MOST_YEARS, "years")
        if location := message.location.strip():
            faults.term(location, "location", limits)
        faults.amount(days, "available_in_days", MOST_DAYS, "days")
        if later and revision == 1:
            faults.too_new(field for field in _LATER_FIELDS if getattr(message, field))
        elif later:
            _check_later_fields(message, limits, faults)
        if faults:
            faults.refuse()

    candidate = Candidate(
        message.id,
        clearance,
        skills,
        certifications,
        agencies,
        exact(years) if years or stated("years_experience") else None,
        message.location.strip() or None,
        message.will_relocate if stated("will_relocate") else None,
        days if days or stated("available_in_days") else None,
    )
    return _with_later_fields(candidate, message) if later else candidate


def _with_later_fields(candidate: Candidate, message: types_pb2.Candidate) -> Candidate:
    return candidate._replace(
        loose_skills=message.loose_skills[:],
        degree=DEGREES.get(message.degree),
        skill_years=[(each.skill, exact(each.years)) for each in message.skill_years],
        certification_details=[
            CertificationDetail(
                each.name,
                CERTIFICATION_STATUSES.get(each.status, CertificationStatus.HELD),
                read_day(each.expires_on),
            )
            for each in message.certification_details
        ],
        available_on=read_day(message.available_on),
    )


@lru_cache(1024)
def _clearance(level: int, polygraph: int, status: int, tier: int, last: str) -> tuple[HeldClearance, bool]:
    """Also say whether it is one that every revision takes, and so needs no check."""
    held = HeldClearance(
        LEVELS.get(level, Level.NONE),
        POLYGRAPHS.get(polygraph, Polygraph.NONE),
        STATUSES.get(status),
        level != _NOT_STATED,
        tier,
        read_day(last),
    )
    listed = level in (0, *LEVELS) and polygraph in (0, *POLYGRAPHS) and status in (0, *STATUSES)
    return held, listed and not tier and not last


def _check_clearance(held: types_pb2.HeldClearance, revision: int, faults: Faults) -> None:
    if held.level != _NOT_STATED:
        faults.choice(held.level, "clearance.level", LEVELS)
    faults.choice(held.polygraph, "clearance.polygraph", POLYGRAPHS)
    faults.choice(held.status, "clearance.status", STATUSES)
    if revision == 1:
        used = {
            "level": held.level == _NOT_STATED,
            "public_trust_tier": held.public_trust_tier,
            "expires_on": held.expires_on,
        }
        faults.too_new(f"clearance.{field}" for field, value in used.items() if value)
        return
    faults.tier(held.public_trust_tier, "clearance.public_trust_tier")
    faults.day(held.expires_on, "clearance.expires_on")
    if held.public_trust_tier and held.level != types_pb2.CLEARANCE_LEVEL_PUBLIC_TRUST:
        faults.add("clearance.public_trust_tier", "Only a Public Trust has a tier. Leave it unset.")


def _check_later_fields(message: types_pb2.Candidate, limits: Settings, faults: Faults) -> None:
    most = limits.max_candidate_skills
    faults.terms(message.loose_skills, "loose_skills", most, limits, LONGEST_SENTENCE)
    faults.choice(message.degree, "degree", DEGREES)
    for path, years in faults.entries(message.skill_years, "skill_years", most):
        faults.term(years.skill, f"{path}.skill", limits)
        faults.amount(years.years, f"{path}.years", MOST_YEARS, "years")
    for path, detail in faults.entries(message.certification_details, "certification_details", most):
        faults.term(detail.name, f"{path}.name", limits)
        faults.choice(detail.status, f"{path}.status", CERTIFICATION_STATUSES)
        faults.day(detail.expires_on, f"{path}.expires_on")
    faults.day(message.available_on, "available_on")
    if message.available_on and message.HasField("available_in_days"):
        faults.add("available_on", "available_in_days is given too. Keep one of the two.")
