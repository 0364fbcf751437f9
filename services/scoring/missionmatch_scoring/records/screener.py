"""Score, then store. Scoring happens before the chain is locked, and is done again if it went stale."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from missionmatch.exceptions import (
    EmbeddingUnavailable,
    InvalidInput,
    MissionMatchError,
    Overloaded,
    StateConflict,
)
from missionmatch.record.chain import Kind
from missionmatch.scoring.v1.entry_pb2 import Origin
from missionmatch.scoring.v1.types_pb2 import Score
from missionmatch_scoring.records.commit import Appended, Request, Write, answer_erased
from missionmatch_scoring.records.draft import Draft, Facts
from missionmatch_scoring.records.model_setting import OrganisationModels, set_model
from missionmatch_scoring.records.pages import numbered
from missionmatch_scoring.records.profiles import (
    as_sent,
    next_profiles,
    refuse_new_social_security_numbers,
    revise_profile,
)
from missionmatch_scoring.records.revisions import refuse_closed, revise_requirement
from missionmatch_scoring.records.state import ChainState, ModelSetting, Revision
from missionmatch_scoring.records.words import BANDS, COMPONENTS, GATES, ORIGINS
from missionmatch_scoring.records.writer import Writer
from missionmatch_scoring.scorer import Scorer
from missionmatch_server.database import Database

ATTEMPTS = 5

_EXPLANATIONS = f"SELECT content FROM {numbered('bodies', 'b')} ORDER BY sequence"


class Scored(NamedTuple):
    """A score, with the serialised Candidate and Requirement that gave it."""

    profile: bytes
    requirement: bytes
    score: Score


@dataclass(frozen=True, slots=True)
class Served:
    scores: Sequence[Score]
    sequences: Sequence[int]
    appended: Appended


class _Stale(MissionMatchError):
    """What was scored is no longer what the record holds."""


class Screener:
    def __init__(self, database: Database, writer: Writer, models: OrganisationModels) -> None:
        self._database = database
        self._writer = writer
        self._models = models

    def screen(
        self,
        request: Request,
        evaluate: Callable[[Scorer], Sequence[Scored]],
        origin: Origin.ValueType,
        assumed: Sequence[str] = (),
        *,
        keep: Collection[str] = (),
        stored_profiles: bool = False,
        stored_requirements: bool = False,
        about: Sequence[str] = (),
    ) -> Served:
        """Record what `evaluate` scores under the organisation's model, or give a repeat's first answer.

        Inputs that were read from the record must be marked as stored. If one has since been revised, erased
        or closed, `evaluate` is called again, where a caller's own input would have become a new revision.
        `about` names anyone whose profile is in the request and may get no score, so that erasure finds it.
        `keep` has the fields that each person's latest profile keeps, where the one scored leaves them unset.
        """
        for attempt in range(ATTEMPTS):
            setting = self._models.setting(request.organisation, fresh=attempt > 0)
            try:
                scored = evaluate(self._models.scorer(setting))
                screening = _Screening(
                    scored, setting, origin, assumed, keep, stored_profiles, stored_requirements
                )
                appended = self._writer.write(screening.write(request, about))
            except _Stale:
                continue
            except (EmbeddingUnavailable, InvalidInput, StateConflict):
                # The model that cannot score may be one that the organisation has since left.
                if self._models.setting(request.organisation, fresh=True) == setting:
                    raise
                continue
            sequences = [facts["sequence"] for facts in appended.of_kind(Kind.SCORE_SERVED)]
            if appended.repeated:
                return Served(self._explanations(request.organisation, sequences), sequences, appended)
            return Served([each.score for each in scored], sequences, appended)
        raise Overloaded("The record kept changing while this was being scored. Try again.")

    def _explanations(self, organisation: str, sequences: list[int]) -> list[Score]:
        wanted = {"organisation": organisation, "sequences": sequences}
        with self._database.connection() as connection:
            rows = connection.execute(_EXPLANATIONS, wanted, binary=True).fetchall()
        if len(rows) < len(sequences):
            raise answer_erased()
        return [Score.FromString(content) for (content,) in rows]


def summarise(score: Score) -> Facts:
    """The part of a score that is on the chain for good, and that erasure leaves."""
    return {
        "candidate_id": score.candidate_id,
        "requirement_id": score.requirement_id,
        "model_version": score.model_version,
        "model_digest": score.model_digest,
        "semantic": score.semantic,
        "band": BANDS.word[score.band],
        "total": score.total,
        "gates": {COMPONENTS.word[each.component]: GATES.word[each.gate] for each in score.components},
    }


class _Screening:
    """Does all that it can before the lock is taken."""

    def __init__(
        self,
        scored: Sequence[Scored],
        setting: ModelSetting,
        origin: Origin.ValueType,
        assumed: Sequence[str],
        keep: Collection[str],
        stored_profiles: bool,
        stored_requirements: bool,
    ) -> None:
        self._setting = setting
        self._assumed = assumed
        self._keep = keep
        self._stored_profiles = stored_profiles
        self._stored_requirements = stored_requirements
        self._profiles: dict[str, bytes] = {}
        self._requirements: dict[str, bytes] = {}
        self._evaluations: list[tuple[Facts, bytes]] = []
        for profile, requirement, score in scored:
            facts = summarise(score)
            facts["origin"] = ORIGINS.word[origin]
            if assumed:
                facts["assumed_fields"] = assumed
            self._profiles[facts["candidate_id"]] = profile
            self._requirements[facts["requirement_id"]] = requirement
            self._evaluations.append((facts, score.SerializeToString()))

    def write(self, request: Request, about: Sequence[str]) -> Write:
        people = [*self._profiles, *about]
        return Write(request, self._apply, people, list(self._requirements), alone=bool(self._keep))

    def _apply(self, draft: Draft) -> None:
        self._check(draft.state)
        if draft.state.model is None:
            set_model(draft, self._setting)
        requirements = {key: revise_requirement(draft, key, body) for key, body in self._requirements.items()}
        # Someone whose profile keeps more than was sent has two revisions: the one scored, then the whole.
        latest = next_profiles(draft, self._profiles, self._assumed, self._keep)
        merged = {key: each for key, each in latest.items() if each.content != self._profiles[key]}
        for facts, explanation in self._evaluations:
            key = facts["candidate_id"]
            scored = as_sent(self._profiles[key], self._assumed) if key in merged else latest[key]
            facts["profile_sequence"] = revise_profile(draft, key, scored, for_pool=key not in merged)
            facts["requirement_sequence"] = requirements[facts["requirement_id"]]
            draft.append(Kind.SCORE_SERVED, facts, explanation)
        for key, whole in merged.items():
            revise_profile(draft, key, whole)

    def _check(self, state: ChainState) -> None:
        if (
            (state.model is not None and state.model != self._setting)
            or (self._stored_profiles and not _are_latest(self._profiles, state.profiles))
            or (self._stored_requirements and not _are_latest(self._requirements, state.requirements))
        ):
            raise _Stale
        refuse_new_social_security_numbers(state, self._profiles)
        for requirement_id in self._requirements:
            refuse_closed(state, requirement_id)


def _are_latest(contents: dict[str, bytes], latest: dict[str, Revision]) -> bool:
    return all(key in latest and latest[key].content == content for key, content in contents.items())
