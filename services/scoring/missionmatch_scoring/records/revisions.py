"""Requirements: a new immutable revision whenever the content differs from the last."""

from collections.abc import Mapping

from missionmatch.exceptions import NotFound, StateConflict
from missionmatch.record.chain import Kind
from missionmatch.scoring.v1.types_pb2 import Requirement
from missionmatch_scoring.records.commit import Request, Write
from missionmatch_scoring.records.draft import Draft
from missionmatch_scoring.records.state import ChainState, Revision
from missionmatch_server.login import Connection

_OPEN_REQUIREMENTS = """
SELECT b.content
FROM (SELECT max(sequence) AS sequence FROM entries
      WHERE organisation = %(organisation)s AND candidate_id IS NULL AND requirement_id IS NOT NULL
      GROUP BY requirement_id) latest
JOIN bodies b ON b.organisation = %(organisation)s AND b.sequence = latest.sequence
ORDER BY b.sequence
"""


def revise_requirement(draft: Draft, requirement_id: str, content: bytes) -> int:
    """Return the number of the revision that has this content."""
    latest = draft.state.requirements.get(requirement_id)
    if latest and latest.content == content:
        return latest.sequence
    sequence = draft.append(Kind.REQUIREMENT_REVISED, {"requirement_id": requirement_id}, content)
    draft.state.requirements[requirement_id] = Revision(sequence, content)
    return sequence


def add_requirements(request: Request, requirements: Mapping[str, bytes]) -> Write:
    def apply(draft: Draft) -> None:
        for requirement_id in requirements:
            refuse_closed(draft.state, requirement_id)
        for requirement_id, content in requirements.items():
            revise_requirement(draft, requirement_id, content)

    return Write(request, apply, requirement_ids=list(requirements))


def open_requirements(connection: Connection, organisation: str) -> list[Requirement]:
    """The latest revision of each. A closed requirement's last entry has no body."""
    rows = connection.execute(_OPEN_REQUIREMENTS, {"organisation": organisation}, binary=True)
    return [Requirement.FromString(content) for (content,) in rows]


def refuse_closed(state: ChainState, requirement_id: str) -> None:
    if requirement_id in state.closed:
        raise StateConflict(
            f"Requirement {requirement_id!r} is closed. To hire for it again, give it a new id."
        )


def refuse_unknown_requirement(state: ChainState, requirement_id: str, field: str) -> None:
    if requirement_id not in state.requirements:
        raise NotFound(unknown_requirement(requirement_id), field=field)


def stored_profile(state: ChainState, candidate_id: str) -> bytes:
    if candidate_id not in state.profiles:
        raise NotFound(unknown_candidate(candidate_id), field="candidate_id")
    if (content := state.profiles[candidate_id].content) is None:
        raise NotFound(erased_candidate(candidate_id), field="candidate_id")
    return content


def unknown_requirement(requirement_id: str) -> str:
    return f"this organisation has no requirement {requirement_id!r}. Check the id, or screen someone for it."


def unknown_candidate(candidate_id: str) -> str:
    return f"this organisation has no record of {candidate_id!r}. Check the id."


def erased_candidate(candidate_id: str) -> str:
    return f"{candidate_id!r} was erased, and with them their profile and explanations."
