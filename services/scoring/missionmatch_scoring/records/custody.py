"""The custodian's writes: voiding, holds and erasure."""

from collections.abc import Sequence

from missionmatch.exceptions import NotFound, StateConflict, Violation
from missionmatch.record.chain import Kind
from missionmatch_scoring.records.commit import Request, Write
from missionmatch_scoring.records.draft import Draft, Facts
from missionmatch_scoring.records.pages import numbered
from missionmatch_scoring.records.pool import leave_pool
from missionmatch_scoring.records.revisions import unknown_candidate
from missionmatch_scoring.records.state import ChainState, read_state
from missionmatch_server.login import Connection

_EVALUATIONS = f"""
SELECT sequence, candidate_id, requirement_id,
       EXISTS (SELECT FROM entries e
               WHERE e.organisation = v.organisation AND e.candidate_id = v.candidate_id
                 AND e.kind = 'evaluation.voided' AND e.voided_sequence = v.sequence)
FROM {numbered("candidate_evaluations", "v")}
"""

_LAST_HOLD = """
SELECT kind FROM entries
WHERE organisation = %s AND candidate_id IS NULL AND requirement_id IS NULL
  AND kind IN ('hold.placed', 'hold.released')
ORDER BY sequence + 0 DESC LIMIT 1
"""

_PERSON = """
SELECT count(*),
       count((SELECT 1 FROM bodies b WHERE b.organisation = e.organisation AND b.sequence = e.sequence))
FROM entries e WHERE organisation = %s AND candidate_id = %s
"""


def void_evaluations(request: Request, sequences: Sequence[int], reason: str) -> Write:
    named: list[str] = []  # The reason may describe these people, so its fingerprint is erased with them.

    def apply(draft: Draft) -> None:
        refuse_unknown_organisation(draft.state)
        rows = draft.connection.execute(
            _EVALUATIONS, {"organisation": draft.organisation, "sequences": list(sequences)}
        )
        found = {sequence: rest for sequence, *rest in rows}
        missing = [
            Violation(
                f"sequences[{index}]", f"entry {sequence} is not an evaluation. `log history` lists them."
            )
            for index, sequence in enumerate(sequences)
            if sequence not in found
        ]
        if missing:
            raise NotFound(violations=missing)
        named.extend({candidate_id for candidate_id, _, _ in found.values()})
        for sequence in sequences:
            candidate_id, requirement_id, void = found[sequence]
            if not void:
                facts = {
                    "candidate_id": candidate_id,
                    "requirement_id": requirement_id,
                    "voided_sequence": sequence,
                }
                draft.append(Kind.EVALUATION_VOIDED, facts, reason.encode())

    return Write(request, apply, named, alone=True)


def place_hold(request: Request, reason: str) -> Write:
    def apply(draft: Draft) -> None:
        refuse_unknown_organisation(draft.state)
        draft.append(Kind.HOLD_PLACED, {}, reason.encode())

    return Write(request, apply, alone=True)


def release_hold(request: Request, reason: str) -> Write:
    def apply(draft: Draft) -> None:
        refuse_unknown_organisation(draft.state)
        if is_on_hold(draft.connection, draft.organisation):
            draft.append(Kind.HOLD_RELEASED, {}, reason.encode())

    return Write(request, apply, alone=True)


def erase(request: Request, candidate_id: str, *, allow_missing: bool) -> Write:
    """The request keeps its own fingerprint, which covers only the id that the chain keeps anyway."""

    def apply(draft: Draft) -> None:
        connection, organisation = draft.connection, draft.organisation
        if is_on_hold(connection, organisation):
            raise StateConflict(
                "This organisation is on hold, which forbids erasure until the hold is released."
            )
        ((entries, _),) = connection.execute(_PERSON, (organisation, candidate_id))
        if not entries and not allow_missing:
            remedy = " To erase someone who only answered the EEO questions, allow a missing id."
            raise NotFound(unknown_candidate(candidate_id) + remedy, field="candidate_id")
        refuse_unknown_organisation(draft.state)
        append_erasure(draft, candidate_id, {})

    return Write(request, apply, alone=True)


def append_erasure(draft: Draft, candidate_id: str, facts: Facts) -> None:
    connection, organisation = draft.connection, draft.organisation
    ((_, bodies),) = connection.execute(_PERSON, (organisation, candidate_id))
    draft.state.pool = read_state(connection, organisation, candidates=[candidate_id]).pool
    leave_pool(draft, candidate_id)
    facts = {"candidate_id": candidate_id, "erased_bodies": bodies} | facts
    erasure = draft.append(Kind.CANDIDATE_ERASED, facts)
    draft.flush()
    if (
        erasure > 1
    ):  # A restore can lose a whole chain. There is then nothing to delete, but EEO must be told.
        connection.execute("SELECT erase_candidate(%s, %s)", (organisation, erasure))


def is_on_hold(connection: Connection, organisation: str) -> bool:
    return connection.execute(_LAST_HOLD, (organisation,)).fetchone() == (Kind.HOLD_PLACED,)


def refuse_unknown_organisation(state: ChainState) -> None:
    if not state.sequence:
        raise unknown_organisation()


def unknown_organisation() -> NotFound:
    return NotFound("has no entries in the record. Check the name.", field="organisation")
