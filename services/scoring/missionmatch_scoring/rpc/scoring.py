"""ScoringService: pure scoring, and descriptions of the models. It touches no database."""

import grpc

from missionmatch.scoring.v1 import scoring_pb2, scoring_pb2_grpc, types_pb2
from missionmatch_scoring.scorer import Scorers
from missionmatch_scoring.wire import descriptions, readings
from missionmatch_scoring.wire.checks import LONGEST_SENTENCE, check_batch, check_terms
from missionmatch_scoring.wire.clearances import resolve_clearances


class ScoringService(scoring_pb2_grpc.ScoringServiceServicer):
    def __init__(self, scorers: Scorers) -> None:
        self._scorers = scorers

    def ScoreCandidate(
        self, request: scoring_pb2.ScoreCandidateRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.ScoreCandidateResponse:
        scorer = self._scorers.get(request.model_version, request.semantic)
        response = scoring_pb2.ScoreCandidateResponse()
        scorer.score(request.candidate, request.requirement, into=response.result, as_of=request.as_of)
        return response

    def BatchScoreCandidates(
        self, request: scoring_pb2.BatchScoreCandidatesRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.BatchScoreCandidatesResponse:
        scorer = self._scorers.get(request.model_version, request.semantic)
        return scoring_pb2.BatchScoreCandidatesResponse(
            results=scorer.score_all(request.pairs, as_of=request.as_of)
        )

    def ResolveTerms(
        self, request: scoring_pb2.ResolveTermsRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.ResolveTermsResponse:
        check_batch(len(request.texts), "texts", self._scorers.limits)
        scorer = self._scorers.get(request.model_version, request.semantic)
        model = scorer.model
        is_entry = request.kind not in (types_pb2.TERM_KIND_CLEARANCE, types_pb2.TERM_KIND_LOCATION)
        longest = LONGEST_SENTENCE if is_entry and model.rules.rules_revision > 1 else 0
        readings.check_texts(request.texts, self._scorers.limits, longest)
        if request.kind == types_pb2.TERM_KIND_CLEARANCE and model.rules.rules_revision > 1:
            terms = resolve_clearances(request, scorer.day(request.as_of))
        else:
            terms = readings.resolve(request.kind, request.texts, model, scorer.matcher)
        return scoring_pb2.ResolveTermsResponse(
            terms=terms, model_version=model.version, model_digest=model.digest
        )

    def ListTerms(
        self, request: scoring_pb2.ListTermsRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.ListTermsResponse:
        vocabulary = self._scorers.model(request.model_version).vocabulary
        return scoring_pb2.ListTermsResponse(terms=readings.known_terms(request.kind, vocabulary))

    def CompareSkills(
        self, request: scoring_pb2.CompareSkillsRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.CompareSkillsResponse:
        check_batch(len(request.pairs), "pairs", self._scorers.limits)
        texts = (
            (getattr(pair, side), f"pairs[{position}].{side}")
            for position, pair in enumerate(request.pairs)
            for side in ("required", "held")
        )
        check_terms(texts, self._scorers.limits)
        model = self._scorers.model(request.model_version)
        matcher = self._scorers.matcher(model)
        return scoring_pb2.CompareSkillsResponse(
            comparisons=[readings.compare(pair, model, matcher) for pair in request.pairs],
            model_version=model.version,
            model_digest=model.digest,
        )

    def ListModels(
        self, request: scoring_pb2.ListModelsRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.ListModelsResponse:
        return scoring_pb2.ListModelsResponse(models=map(descriptions.model_version, self._scorers.models))

    def GetModelData(
        self, request: scoring_pb2.GetModelDataRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.GetModelDataResponse:
        return descriptions.model_data(self._scorers.model(request.model_version))

    def DescribeModel(
        self, request: scoring_pb2.DescribeModelRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.DescribeModelResponse:
        return descriptions.describe_model(self._scorers.model(request.model_version))

    def DescribeRequirement(
        self, request: scoring_pb2.DescribeRequirementRequest, context: grpc.ServicerContext
    ) -> scoring_pb2.DescribeRequirementResponse:
        checked = self._scorers.get(request.model_version).check_requirement(request.requirement)
        return descriptions.describe_requirement(checked.prepared)
