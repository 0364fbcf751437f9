"""ScreeningService's calls that only read: the pool, one person, the requirements, a slate, an evaluation."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from missionmatch.exceptions import InvalidInput, NotFound
from missionmatch.record.chain import Kind
from missionmatch.scoring.v1 import screening_pb2 as pb
from missionmatch.scoring.v1.types_pb2 import (
    TERM_KIND_CERTIFICATION,
    TERM_KIND_CLEARANCE,
    Candidate,
    Requirement,
)
from missionmatch_scoring.records.pages import read_payloads
from missionmatch_scoring.records.queries import lists
from missionmatch_scoring.records.queries.history import read_evaluation
from missionmatch_scoring.records.revisions import (
    erased_candidate,
    refuse_unknown_requirement,
    stored_profile,
)
from missionmatch_scoring.records.standings import Standing, read_standings
from missionmatch_scoring.records.state import Revision, read_state
from missionmatch_scoring.records.words import BANDS, OUTCOMES
from missionmatch_scoring.scorer import Scorer
from missionmatch_scoring.wire.checks import check_id, read_day
from missionmatch_server.database import Database
from missionmatch_server.login import Connection

USUAL_PAGE = 100
LARGEST_PAGE = 1_000
LARGEST_PAGE_BYTES = 16 << 20


class Lookups:
    def __init__(self, database: Database, newest: Scorer) -> None:
        self._database = database
        self._newest = newest
        self._limits = newest.limits

    def pool(self, request: pb.ListPoolRequest) -> pb.ListPoolResponse:
        size, after, by = _size(request), _key(request), request.expires_by
        if by and not read_day(by):
            raise InvalidInput("It is not a date. Write one as 2027-03-31.", field="expires_by")
        with self._database.connection() as connection:
            members, last = lists.pool_page(
                connection, request.organisation, after, LARGEST_PAGE if by else size
            )
        reply, room = pb.ListPoolResponse(), LARGEST_PAGE_BYTES
        for member in members:
            profile = _profile(member, self._newest)
            if by and not any(each.expires_on <= by for each in profile.expiries):
                continue
            reply.members.append(profile)
            room -= len(member.content or b"")
            if member is not members[-1] and (room < 0 or len(reply.members) == size):
                last = profile.candidate.id
                break
        with self._database.connection() as connection:
            _add_entries(connection, request.organisation, reply.members)
        reply.next_page_token = _token(last)
        return reply

    def candidate(self, request: pb.GetCandidateRequest) -> pb.GetCandidateResponse:
        organisation, key = request.organisation, request.candidate_id
        check_id(key, "candidate_id", self._limits)
        with self._database.connection() as connection:
            state = read_state(connection, organisation, candidates=[key])
            stored_profile(state, key)  # Refuses anyone who is unknown or erased.
            reply = pb.GetCandidateResponse(
                profile=_profile(state.profiles[key], self._newest),
                in_pool=key in state.pool,
                standings=write_standings(lists.standings_of(connection, organisation, key)),
            )
            _add_entries(connection, organisation, [reply.profile])
        return reply

    def requirements(self, request: pb.ListRequirementsRequest) -> pb.ListRequirementsResponse:
        size, after = _size(request), _key(request)
        with self._database.connection() as connection:
            found, last = lists.requirements_page(
                connection, request.organisation, after, size, include_closed=request.include_closed
            )
        reply, room = pb.ListRequirementsResponse(), LARGEST_PAGE_BYTES
        for content, closed, counts in found:
            requirement = Requirement.FromString(content)
            reply.requirements.add(requirement=requirement, closed=closed, **counts)
            if (room := room - len(content)) < 0:
                last = requirement.id
                break
        reply.next_page_token = _token(last)
        return reply

    def slate(self, request: pb.ListSlateRequest) -> pb.ListSlateResponse:
        organisation, key = request.organisation, request.requirement_id
        check_id(key, "requirement_id", self._limits)
        size, after = _size(request), _key(request) or "0"
        if not (after.isascii() and after.isdigit() and len(after) < 19):
            raise _bad_token()
        with self._database.connection() as connection:
            state = read_state(connection, organisation, requirements=[key])
            refuse_unknown_requirement(state, key, "requirement_id")
            people, last = lists.people_page(
                connection, organisation, key, int(after), size, slated=not request.all_applicants
            )
        applicants = write_standings(each for each in people if each.is_applicant)
        return pb.ListSlateResponse(standings=applicants, next_page_token=_token(last))

    def evaluation(self, request: pb.GetEvaluationRequest) -> pb.GetEvaluationResponse:
        organisation, what, who = request.organisation, request.requirement_id, request.candidate_id
        check_id(what, "requirement_id", self._limits)
        check_id(who, "candidate_id", self._limits)
        with self._database.connection() as connection:
            (standing,) = read_standings(connection, organisation, [(what, who)])
        if not standing.evaluation:
            problem = f"{who!r} has no evaluation for {what!r}, or only void ones. Check both ids."
            raise NotFound(problem, field="candidate_id")
        found = read_evaluation(self._database, organisation, who, request.sequence or standing.evaluation)
        if found is None or found[0].requirement_id != what or found[0].evaluation.voided:
            problem = f"entry {request.sequence} is void, or is not an evaluation of {who!r} for {what!r}."
            raise NotFound(f"{problem} The latest is {standing.evaluation}.", field="sequence")
        entry, revision = found
        if entry.erased or revision.erased:
            raise NotFound(erased_candidate(who), field="candidate_id")
        assumed = sorted({*entry.assumed_fields, *revision.assumed_fields})
        return pb.GetEvaluationResponse(entry=entry, profile=revision.profile, assumed_fields=assumed)


def write_standings(standings: Iterable[Standing]) -> Iterator[pb.Standing]:
    for each in standings:
        written = pb.Standing(
            requirement_id=each.requirement_id,
            candidate_id=each.candidate_id,
            applied=each.applied,
            on_slate=each.on_slate,
            taken_off_slate=each.slate == Kind.SLATE_REMOVED,
        )
        if each.evaluation and each.band:
            written.sequence, written.band = each.evaluation, BANDS.number[each.band]
            written.total = str(each.total)
        if each.outcome and each.decision_recorded_at:
            written.outcome = OUTCOMES.number[each.outcome]
            written.decided_at.FromDatetime(each.decided_at or each.decision_recorded_at)
        yield written


def _profile(revision: Revision, scorer: Scorer) -> pb.Profile:
    candidate = Candidate.FromString(revision.content or b"")
    expiries = sorted(_expiries(candidate, scorer), key=lambda each: (each.expires_on, each.name))
    return pb.Profile(candidate=candidate, sequence=revision.sequence, expiries=expiries)


def _expiries(candidate: Candidate, scorer: Scorer) -> Iterator[pb.Expiry]:
    if last_day := candidate.clearance.expires_on:
        yield pb.Expiry(kind=TERM_KIND_CLEARANCE, name="Clearance", expires_on=last_day)
    # A date can stand in an entry's own words, as in "Security+ (exp. 03/2027)", so the model reads them.
    read = scorer.revision.read_profile(scorer.recorded_candidate(candidate), scorer.model)
    names = {claim.key: claim.words for claim in read.certifications.claims}
    for key, day in read.expiries.items():
        yield pb.Expiry(kind=TERM_KIND_CERTIFICATION, name=names[key], expires_on=day.isoformat())


def _add_entries(connection: Connection, organisation: str, profiles: Sequence[pb.Profile]) -> None:
    payloads = read_payloads(connection, organisation, [each.sequence for each in profiles])
    for each in profiles:
        each.recorded_at.FromJsonString(payloads[each.sequence]["recorded_at"])
        each.assumed_fields.extend(payloads[each.sequence].get("assumed_fields", ()))


def _size(request: Any) -> int:
    if request.page_size < 0:
        raise InvalidInput(f"It is negative. Leave it unset for {USUAL_PAGE}.", field="page_size")
    return min(int(request.page_size) or USUAL_PAGE, LARGEST_PAGE)


def _token(key: str | int | None) -> str:
    return "" if key is None else urlsafe_b64encode(str(key).encode()).decode()


def _key(request: Any) -> str:
    try:
        key = urlsafe_b64decode(request.page_token).decode()
    except ValueError:
        raise _bad_token() from None
    if _token(key) != request.page_token or "\0" in key:
        raise _bad_token()
    return key


def _bad_token() -> InvalidInput:
    return InvalidInput(
        "It is not one that this call gave. Leave it empty to start again.", field="page_token"
    )
