"""ScreeningService's two rankings. Each finds its pairs, and is then recorded like any other screening."""

import heapq
from collections.abc import Sequence
from datetime import date

from missionmatch.exceptions import InvalidInput, StateConflict
from missionmatch.scoring.v1 import screening_pb2 as pb
from missionmatch.scoring.v1.entry_pb2 import ORIGIN_SOURCED
from missionmatch.scoring.v1.types_pb2 import Candidate, Requirement
from missionmatch.settings import Settings
from missionmatch_scoring.ranking.pools import Pools
from missionmatch_scoring.records.revisions import open_requirements, stored_profile
from missionmatch_scoring.records.screener import Scored, Screener, Served
from missionmatch_scoring.records.standings import read_standings
from missionmatch_scoring.records.state import read_state
from missionmatch_scoring.rpc.lookups import write_standings
from missionmatch_scoring.rpc.writes import WriteChecks, write_receipt
from missionmatch_scoring.scorer import Checked, Scorer, write_scores
from missionmatch_scoring.wire.enums import COMPONENT
from missionmatch_server.database import Database

DEFAULT_TOP = 10


class Rankings:
    def __init__(self, database: Database, screener: Screener, settings: Settings) -> None:
        self._database = database
        self._screener = screener
        self._limits = settings
        self._pools = Pools(database, settings)

    def candidates(self, request: pb.RankCandidatesRequest) -> pb.RankCandidatesResponse:
        checks = WriteChecks(request, self._limits)
        top = self._top(request.top, checks)
        requirement = request.requirement.SerializeToString()
        reply = pb.RankCandidatesResponse()

        def evaluate(scorer: Scorer) -> Sequence[Scored]:
            checked = scorer.check_requirement(request.requirement, as_of=request.as_of)
            ranking, profiles = self._pools.rank(request.organisation, checked.prepared, top)
            reply.Clear()  # This is called again if someone served has changed in the meantime.
            reply.pool_size, reply.green_count = ranking.pool_size, ranking.green_count
            if limiting := ranking.limiting_condition:
                reply.limiting_condition.component = COMPONENT[limiting.component]
                reply.limiting_condition.description = limiting.description
                reply.limiting_condition.ruled_out = limiting.ruled_out
            results = write_scores(((each, checked) for each in ranking.scores), "top")
            return [Scored(profiles[result.candidate_id], requirement, result) for result in results]

        served = self._screener.screen(checks.accept(), evaluate, ORIGIN_SOURCED, stored_profiles=True)
        self._fill(reply, served, with_standings=request.with_standings)
        return reply

    def requirements(self, request: pb.RankRequirementsRequest) -> pb.RankRequirementsResponse:
        checks = WriteChecks(request, self._limits)
        top = self._top(request.top, checks)
        stored = not request.HasField("candidate")
        if stored:
            checks.id(request.candidate_id, "candidate_id")
        else:
            checks.opaque(request.candidate.id, "candidate.id")
        reply = pb.RankRequirementsResponse()

        def evaluate(scorer: Scorer) -> Sequence[Scored]:
            if stored:
                profile = self._profile(request.organisation, request.candidate_id)
                person = scorer.recorded_candidate(Candidate.FromString(profile))
            else:
                profile, person = (
                    request.candidate.SerializeToString(),
                    scorer.check_candidate(request.candidate),
                )
            with self._database.connection() as connection:
                offered = {each.id: each for each in open_requirements(connection, request.organisation)}
            reply.open_requirements = len(offered)
            day = scorer.day(request.as_of)
            checked = (_prepared(scorer, offered[key], day) for key in sorted(offered))
            # The choice is stable, so requirements that tie stay in order of id.
            pairs = ((scorer.revision.score(person, each.prepared), each) for each in checked)
            results = write_scores(heapq.nsmallest(top, pairs, key=lambda pair: pair[0].order), "top")
            return [
                Scored(profile, offered[each.requirement_id].SerializeToString(), each) for each in results
            ]

        served = self._screener.screen(
            checks.accept(),
            evaluate,
            ORIGIN_SOURCED,
            stored_profiles=stored,
            stored_requirements=True,
            about=[request.candidate_id if stored else request.candidate.id],
        )
        self._fill(reply, served, with_standings=request.with_standings)
        return reply

    def _top(self, top: int, checks: WriteChecks) -> int:
        if top < 0:
            checks.add(
                "top", f"{top} is negative. Say how many to give, or leave it unset for {DEFAULT_TOP}."
            )
        elif top > self._limits.max_batch_pairs:
            checks.add_limit("top", top, self._limits.max_batch_pairs, "places", "Ask for fewer.")
        return top or DEFAULT_TOP

    def _profile(self, organisation: str, candidate_id: str) -> bytes:
        with self._database.connection() as connection:
            state = read_state(connection, organisation, candidates=[candidate_id])
        return stored_profile(state, candidate_id)

    def _fill(
        self,
        reply: pb.RankCandidatesResponse | pb.RankRequirementsResponse,
        served: Served,
        *,
        with_standings: bool,
    ) -> None:
        reply.results.extend(served.scores)
        reply.sequences.extend(served.sequences)
        write_receipt(reply.receipt, served.appended)
        if with_standings:
            pairs = [(each.requirement_id, each.candidate_id) for each in served.scores]
            with self._database.connection() as connection:
                standings = read_standings(connection, served.appended.organisation, pairs)
            reply.standings.extend(write_standings(standings))


def _prepared(scorer: Scorer, requirement: Requirement, day: date) -> Checked:
    """An organisation that has moved back to an earlier model may have a requirement that it refuses."""
    try:
        return scorer.prepare(requirement, day, recorded=True)
    except InvalidInput as refusal:
        raise StateConflict(
            f"The open requirement {requirement.id!r} cannot be scored. Revise it, or close it. {refusal}"
        ) from None
