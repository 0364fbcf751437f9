"""ScreeningService: checks a request, hands it to the record, and makes the reply from what was appended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import grpc

from missionmatch.exceptions import InvalidInput
from missionmatch.record.chain import Kind
from missionmatch.scoring.v1 import screening_pb2 as pb
from missionmatch.scoring.v1.scoring_pb2 import Pair
from missionmatch.scoring.v1.screening_pb2_grpc import ScreeningServiceServicer
from missionmatch.scoring.v1.types_pb2 import Candidate
from missionmatch_scoring.records import pool, revisions
from missionmatch_scoring.records.model_setting import OrganisationModels
from missionmatch_scoring.records.profiles import erased_from_pool
from missionmatch_scoring.records.queries.preview import band_changes
from missionmatch_scoring.records.screener import Scored, Screener
from missionmatch_scoring.records.state import ModelSetting
from missionmatch_scoring.records.writer import Writer
from missionmatch_scoring.rpc.lookups import Lookups
from missionmatch_scoring.rpc.ranking import Rankings
from missionmatch_scoring.rpc.selection import Selections
from missionmatch_scoring.rpc.writes import WriteChecks, profile_fields, receipt_of, write_receipt
from missionmatch_scoring.scorer import Scorer, Scorers
from missionmatch_server.database import Database

Context = grpc.ServicerContext


class ScreeningService(ScreeningServiceServicer):
    def __init__(self, database: Database, writer: Writer, scorers: Scorers) -> None:
        self._database = database
        self._writer = writer
        self._limits = scorers.limits
        self._models = OrganisationModels(database, scorers)
        self._screener = Screener(database, writer, self._models)
        self._rankings = Rankings(database, self._screener, self._limits)
        self._selections = Selections(database, writer, self._limits)
        self._lookups = Lookups(database, scorers.get())

    def ScreenCandidate(
        self, request: pb.ScreenCandidateRequest, context: Context
    ) -> pb.ScreenCandidateResponse:
        checks = WriteChecks(request, self._limits)
        candidate, requirement = request.candidate, request.requirement
        checks.origin(request.origin)
        checks.opaque(candidate.id, "candidate.id")
        assumed = checks.assumed(request.assumed_fields)

        def evaluate(scorer: Scorer) -> list[Scored]:
            score = scorer.score(candidate, requirement, as_of=request.as_of)
            return [Scored(candidate.SerializeToString(), requirement.SerializeToString(), score)]

        served = self._screener.screen(checks.accept(), evaluate, request.origin, assumed)
        reply = pb.ScreenCandidateResponse(result=served.scores[0], sequence=served.sequences[0])
        write_receipt(reply.receipt, served.appended)
        return reply

    def BatchScreenCandidates(
        self, request: pb.BatchScreenCandidatesRequest, context: Context
    ) -> pb.BatchScreenCandidatesResponse:
        checks = WriteChecks(request, self._limits)
        checks.size(request.pairs, "pairs")
        checks.origin(request.origin)
        assumed, keep = checks.assumed(request.assumed_fields), checks.kept(request.keep_fields)
        pairs = list(request.pairs)
        contents = _contents(checks, pairs)

        def evaluate(scorer: Scorer) -> list[Scored]:
            scores = scorer.score_all(pairs, as_of=request.as_of)
            return [Scored(*both, score) for both, score in zip(contents, scores, strict=True)]

        served = self._screener.screen(checks.accept(), evaluate, request.origin, assumed, keep=keep)
        return pb.BatchScreenCandidatesResponse(
            results=served.scores,
            sequences=served.sequences,
            receipt=receipt_of(served.appended),
            lost=profile_fields(served.appended, "lost_fields"),
            kept=profile_fields(served.appended, "kept_fields"),
        )

    def AddRequirements(
        self, request: pb.AddRequirementsRequest, context: Context
    ) -> pb.AddRequirementsResponse:
        checks = WriteChecks(request, self._limits)
        checks.size(request.requirements, "requirements")
        scorer = self._checker(request.organisation)
        for index, requirement in enumerate(request.requirements):
            try:
                scorer.check_requirement(requirement, f"requirements[{index}]")
            except InvalidInput as error:
                checks.absorb(error, "")
        checks.distinct((requirement.id for requirement in request.requirements), "requirements")
        contents = {requirement.id: requirement.SerializeToString() for requirement in request.requirements}
        appended = self._writer.write(revisions.add_requirements(checks.accept(), contents))
        revised = len(appended.facts)
        return pb.AddRequirementsResponse(
            revised=revised, unchanged=len(contents) - revised, receipt=receipt_of(appended)
        )

    def AddToPool(self, request: pb.AddToPoolRequest, context: Context) -> pb.AddToPoolResponse:
        checks = WriteChecks(request, self._limits)
        checks.size(request.candidates, "candidates")
        assumed, keep = checks.assumed(request.assumed_fields), checks.kept(request.keep_fields)
        candidates, scorer = list(request.candidates), self._checker(request.organisation)
        for index, candidate in enumerate(candidates):
            checks.opaque(candidate.id, f"candidates[{index}].id")
            try:
                scorer.check_candidate(candidate, f"candidates[{index}]")
            except InvalidInput as error:
                checks.absorb(error, "")
        checks.distinct((candidate.id for candidate in candidates), "candidates")
        profiles = {candidate.id: candidate.SerializeToString() for candidate in candidates}
        erased = self._drop_erased(request) if request.skip_erased and not checks else []
        for candidate_id in erased:
            del profiles[candidate_id]
        write = pool.add_to_pool(checks.accept(), profiles, assumed, keep, none_erased=request.skip_erased)
        appended = self._writer.write(write)
        added, updated = (len(appended.of_kind(kind)) for kind in (Kind.POOL_JOINED, Kind.POOL_UPDATED))
        return pb.AddToPoolResponse(
            added=added,
            updated=updated,
            unchanged=len(profiles) - added - updated,
            receipt=receipt_of(appended),
            lost=profile_fields(appended, "lost_fields"),
            erased_ids=erased,
        )

    def RemoveFromPool(
        self, request: pb.RemoveFromPoolRequest, context: Context
    ) -> pb.RemoveFromPoolResponse:
        checks = WriteChecks(request, self._limits)
        checks.ids(request.candidate_ids, "candidate_ids")
        appended = self._writer.write(pool.remove_from_pool(checks.accept(), list(request.candidate_ids)))
        removed = len(appended.facts)
        return pb.RemoveFromPoolResponse(
            removed=removed, unchanged=len(request.candidate_ids) - removed, receipt=receipt_of(appended)
        )

    def RankCandidates(
        self, request: pb.RankCandidatesRequest, context: Context
    ) -> pb.RankCandidatesResponse:
        return self._rankings.candidates(request)

    def RankRequirements(
        self, request: pb.RankRequirementsRequest, context: Context
    ) -> pb.RankRequirementsResponse:
        return self._rankings.requirements(request)

    def AddToSlate(self, request: pb.AddToSlateRequest, context: Context) -> pb.AddToSlateResponse:
        return self._selections.add_to_slate(request)

    def RemoveFromSlate(
        self, request: pb.RemoveFromSlateRequest, context: Context
    ) -> pb.RemoveFromSlateResponse:
        return self._selections.remove_from_slate(request)

    def RecordDecisions(
        self, request: pb.RecordDecisionsRequest, context: Context
    ) -> pb.RecordDecisionsResponse:
        return self._selections.decide(request)

    def CloseRequirement(
        self, request: pb.CloseRequirementRequest, context: Context
    ) -> pb.CloseRequirementResponse:
        return self._selections.close(request)

    def ListPool(self, request: pb.ListPoolRequest, context: Context) -> pb.ListPoolResponse:
        return self._lookups.pool(request)

    def GetCandidate(self, request: pb.GetCandidateRequest, context: Context) -> pb.GetCandidateResponse:
        return self._lookups.candidate(request)

    def ListRequirements(
        self, request: pb.ListRequirementsRequest, context: Context
    ) -> pb.ListRequirementsResponse:
        return self._lookups.requirements(request)

    def ListSlate(self, request: pb.ListSlateRequest, context: Context) -> pb.ListSlateResponse:
        return self._lookups.slate(request)

    def GetEvaluation(self, request: pb.GetEvaluationRequest, context: Context) -> pb.GetEvaluationResponse:
        return self._lookups.evaluation(request)

    def GetOrganisationModel(
        self, request: pb.GetOrganisationModelRequest, context: Context
    ) -> pb.GetOrganisationModelResponse:
        return pb.GetOrganisationModelResponse(
            model=_model(self._models.setting(request.organisation, fresh=True))
        )

    def SetOrganisationModel(
        self, request: pb.SetOrganisationModelRequest, context: Context
    ) -> pb.SetOrganisationModelResponse:
        checks = WriteChecks(request, self._limits)
        semantic = request.semantic if request.HasField("semantic") else None
        if not request.model_version and semantic is None:
            checks.add("model_version", "Nothing is to be changed. Give a version, `semantic`, or both.")
        appended = self._writer.write(self._models.move(checks.accept(), request.model_version, semantic))
        return pb.SetOrganisationModelResponse(
            model=_model(ModelSetting.of(appended.facts[0])), receipt=receipt_of(appended)
        )

    def PreviewOrganisationModel(
        self, request: pb.PreviewOrganisationModelRequest, context: Context
    ) -> Iterator[pb.PreviewOrganisationModelResponse]:
        current = self._models.setting(request.organisation, fresh=True)
        semantic = request.semantic if request.HasField("semantic") else None
        proposed = self._models.changed(current, request.model_version, semantic)
        scorers = self._models.scorer(current), self._models.scorer(proposed)
        day = max(scorer.day(request.as_of) for scorer in scorers).isoformat()
        reply = pb.PreviewOrganisationModelResponse(current=_model(current), proposed=_model(proposed))
        yield reply
        for compared, changes in band_changes(self._database, request.organisation, *scorers, day):
            reply = pb.PreviewOrganisationModelResponse(
                current=reply.current,
                proposed=reply.proposed,
                compared=reply.compared + compared,
                changes=changes,
            )
            yield reply

    def _checker(self, organisation: str) -> Scorer:
        """A model refuses the fields that it would ignore, so the organisation's own checks input."""
        return self._models.scorer(replace(self._models.setting(organisation, fresh=True), semantic=False))

    def _drop_erased(self, request: pb.AddToPoolRequest) -> list[str]:
        """Cut the erased down to their ids, so that not even a fingerprint covers their profiles."""
        with self._database.connection() as connection:
            erased = erased_from_pool(connection, request.organisation, [c.id for c in request.candidates])
        for candidate in request.candidates:
            if candidate.id in erased:
                candidate.CopyFrom(Candidate(id=candidate.id))
        return erased


def _contents(checks: WriteChecks, pairs: Sequence[Pair]) -> list[tuple[bytes, bytes]]:
    """Each pair's serialised halves. One id with two contents would leave in doubt which is the latest."""
    contents, keys = [], []
    profiles: dict[str, bytes] = {}
    requirements: dict[str, bytes] = {}
    for index, pair in enumerate(pairs):
        candidate, requirement = pair.candidate, pair.requirement
        who, what = candidate.id, requirement.id
        profile, demands = candidate.SerializeToString(), requirement.SerializeToString()
        checks.opaque(who, f"pairs[{index}].candidate.id")
        if who and profiles.setdefault(who, profile) != profile:
            checks.add(
                f"pairs[{index}].candidate", "An earlier pair has this id with another profile. Send one."
            )
        if what and requirements.setdefault(what, demands) != demands:
            checks.add(
                f"pairs[{index}].requirement", "An earlier pair has this id with other content. Send one."
            )
        contents.append((profile, demands))
        keys.append((who, what) if who and what else index)  # A missing id is the scorer's to report.
    checks.distinct(keys, "pairs")
    return contents


def _model(setting: ModelSetting) -> pb.OrganisationModel:
    return pb.OrganisationModel(
        model_version=setting.version,
        model_digest=setting.digest,
        semantic=setting.semantic,
        sequence=setting.sequence,
    )
