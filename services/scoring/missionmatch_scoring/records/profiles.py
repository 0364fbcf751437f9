"""Profiles: a new immutable revision whenever the content differs from the last."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from missionmatch.exceptions import InvalidInput
from missionmatch.record.chain import Kind
from missionmatch.scoring.v1.types_pb2 import Candidate
from missionmatch_scoring.records import merging
from missionmatch_scoring.records.draft import Draft, Facts
from missionmatch_scoring.records.pages import read_payloads
from missionmatch_scoring.records.state import ChainState, Revision
from missionmatch_server.ids import SSN_AS_ID, is_social_security_number
from missionmatch_server.login import Connection

# As in state.py, this holds the planner to a person's entries of each kind.
_ERASED = """
SELECT id FROM unnest(%(candidates)s::text[]) WITH ORDINALITY AS person (id, n)
WHERE 'candidate.erased' = (
    SELECT wanted FROM unnest(%(kinds)s::text[]) wanted,
    LATERAL (SELECT max(sequence + 0) AS last FROM entries
             WHERE organisation = %(organisation)s AND candidate_id = id AND kind = wanted) e
    WHERE last > %(after)s ORDER BY last DESC LIMIT 1)
ORDER BY n
"""


class NewProfile(NamedTuple):
    """A serialised Candidate, and what its entry is to say of it."""

    content: bytes
    facts: Facts


def as_sent(content: bytes, assumed: Sequence[str]) -> NewProfile:
    return NewProfile(content, {"assumed_fields": assumed} if assumed else {})


def next_profiles(
    draft: Draft, sent: Mapping[str, bytes], assumed: Sequence[str], keep: Collection[str]
) -> dict[str, NewProfile]:
    """What each person's latest profile is to be. With `keep` it queries, so the write is `alone`."""
    profiles = {key: as_sent(content, assumed) for key, content in sent.items()}
    changed = {
        key: latest
        for key, content in sent.items()
        if (latest := draft.state.profiles.get(key)) and latest.content not in (None, content)
    }
    sequences = [latest.sequence for latest in changed.values()]
    earlier = read_payloads(draft.connection, draft.organisation, sequences) if keep and changed else {}
    for key, (sequence, content) in changed.items():
        last, new = Candidate.FromString(content or b""), Candidate.FromString(sent[key])
        facts = profiles[key].facts
        if kept := merging.merge(last, new, keep, merging.spelt_out(assumed)):
            guessed = merging.spelt_out(earlier[sequence].get("assumed_fields", ())).intersection(kept)
            facts = {"kept_fields": kept, "kept_from": sequence}
            if still_assumed := sorted(guessed | merging.spelt_out(assumed).difference(kept)):
                facts["assumed_fields"] = still_assumed
        if lost := merging.lost(last, new):
            facts["lost_fields"] = lost
        profiles[key] = NewProfile(new.SerializeToString(), facts)
    return profiles


def revise_profile(draft: Draft, candidate_id: str, profile: NewProfile, *, for_pool: bool = True) -> int:
    """Return the number of the revision that has this content. One not `for_pool` must not stay last."""
    latest = draft.state.profiles.get(candidate_id)
    if latest and latest.content == profile.content:
        return latest.sequence
    facts = {"candidate_id": candidate_id} | profile.facts
    sequence = draft.append(Kind.PROFILE_REVISED, facts, profile.content)
    draft.state.profiles[candidate_id] = Revision(sequence, profile.content)
    if for_pool and candidate_id in draft.state.pool:
        draft.append(Kind.POOL_UPDATED, {"candidate_id": candidate_id, "profile_sequence": sequence})
    return sequence


def refuse_new_social_security_numbers(state: ChainState, candidate_ids: Iterable[str]) -> None:
    """One that is on the chain already cannot be taken back, and its owner must still be served."""
    if any(key not in state.profiles and is_social_security_number(key) for key in candidate_ids):
        raise InvalidInput(SSN_AS_ID)


def erased_from_pool(connection: Connection, organisation: str, candidate_ids: Sequence[str]) -> list[str]:
    """Those who were erased and have not joined the pool since. Applying again is not asking to join."""
    return _erased(connection, organisation, candidate_ids, [Kind.CANDIDATE_ERASED, Kind.POOL_JOINED], 0)


def erased_since(
    connection: Connection, organisation: str, candidate_ids: Sequence[str], sequence: int
) -> list[str]:
    return _erased(connection, organisation, candidate_ids, [Kind.CANDIDATE_ERASED], sequence)


def _erased(
    connection: Connection, organisation: str, candidate_ids: Sequence[str], kinds: list[str], after: int
) -> list[str]:
    parameters = {
        "organisation": organisation,
        "candidates": list(dict.fromkeys(candidate_ids)),
        "kinds": [str(kind) for kind in kinds],
        "after": after,
    }
    return [key for (key,) in connection.execute(_ERASED, parameters)]
