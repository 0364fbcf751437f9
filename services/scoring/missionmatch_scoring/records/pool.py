"""The pool of people who can be ranked. Its entries say at every point which revision it held."""

from collections.abc import Collection, Mapping, Sequence

from missionmatch.exceptions import NotFound, Overloaded, Violation
from missionmatch.record.chain import Kind
from missionmatch_scoring.records.commit import Request, Write
from missionmatch_scoring.records.draft import Draft
from missionmatch_scoring.records.profiles import (
    erased_from_pool,
    next_profiles,
    refuse_new_social_security_numbers,
    revise_profile,
)
from missionmatch_scoring.records.revisions import unknown_candidate


def add_to_pool(
    request: Request,
    profiles: Mapping[str, bytes],
    assumed: Sequence[str],
    keep: Collection[str] = (),
    *,
    none_erased: bool = False,
) -> Write:
    """`none_erased` says that the caller has left out the erased, and that it must still be so."""

    def apply(draft: Draft) -> None:
        refuse_new_social_security_numbers(draft.state, profiles)
        if none_erased and erased_from_pool(draft.connection, draft.organisation, list(profiles)):
            raise Overloaded("One of these people has just been erased. Nothing was written. Try again.")
        for candidate_id, profile in next_profiles(draft, profiles, assumed, keep).items():
            sequence = revise_profile(draft, candidate_id, profile)
            if candidate_id not in draft.state.pool:
                draft.append(Kind.POOL_JOINED, {"candidate_id": candidate_id, "profile_sequence": sequence})
                draft.state.pool.add(candidate_id)

    return Write(request, apply, candidate_ids=list(profiles), alone=bool(keep) or none_erased)


def remove_from_pool(request: Request, candidate_ids: Sequence[str]) -> Write:
    def apply(draft: Draft) -> None:
        unknown = [
            Violation(f"candidate_ids[{index}]", unknown_candidate(candidate_id))
            for index, candidate_id in enumerate(candidate_ids)
            if candidate_id not in draft.state.profiles
        ]
        if unknown:
            raise NotFound(violations=unknown)
        for candidate_id in candidate_ids:
            leave_pool(draft, candidate_id)

    return Write(request, apply, candidate_ids=candidate_ids)


def leave_pool(draft: Draft, candidate_id: str) -> None:
    if candidate_id in draft.state.pool:
        draft.append(Kind.POOL_LEFT, {"candidate_id": candidate_id})
        draft.state.pool.remove(candidate_id)
