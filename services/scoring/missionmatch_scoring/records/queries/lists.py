"""The pool, the requirements and the slates, a page at a time.

A page begins after a key and looks at no more than `size` rows of an index, so the last costs what the first
does. It gives those of them that still belong, and the key to go on from.
"""

from typing import Generic, NamedTuple, TypeVar

from missionmatch_scoring.records.pages import in_index_order
from missionmatch_scoring.records.standings import Standing, read_standings
from missionmatch_scoring.records.state import Revision, read_state
from missionmatch_server.login import Connection

MOST_STANDINGS = 1_000
_MOST_COUNTED = 100_000  # A page of requirements ends once it has counted this many people.

T = TypeVar("T")


class Page(NamedTuple, Generic[T]):
    items: list[T]
    last_key: str | int | None  # None on the last page.


class Counted(NamedTuple):
    """A serialised Requirement, and the counts of its RequirementSummary."""

    requirement: bytes
    closed: bool
    counts: dict[str, int]


_MEMBERS = """
SELECT candidate_id FROM entries
WHERE organisation = %s AND kind = 'pool.joined' AND candidate_id > %s
ORDER BY candidate_id LIMIT %s
"""

_REQUIREMENTS = """
SELECT requirement_id FROM entries
WHERE organisation = %s AND candidate_id IS NULL AND requirement_id > %s
ORDER BY requirement_id LIMIT %s
"""

_LAST_REVISION = """
SELECT content FROM bodies
WHERE organisation = %(organisation)s
  AND sequence = (SELECT max(sequence + 0) FROM entries
                  WHERE organisation = %(organisation)s AND requirement_id = %(requirement)s
                    AND candidate_id IS NULL AND kind = 'requirement.revised')
"""

# The same rules as standings.py has, for everyone at once. A void is grouped with what it voids.
_COUNTS = """
WITH standing AS (
    SELECT min(candidate_id) AS candidate_id, min(sequence) AS sequence, min(kind) AS kind,
           min(decision) AS decision
    FROM entries
    WHERE organisation = %(organisation)s AND requirement_id = %(requirement)s AND candidate_id IS NOT NULL
    GROUP BY coalesce(voided_sequence, sequence) HAVING count(voided_sequence) = 0
), people AS (
    SELECT (array_agg(band ORDER BY sequence DESC) FILTER (WHERE band IS NOT NULL))[1] AS band,
           bool_or(origin = 'applied' OR kind = 'slate.added') AS applicant,
           (array_agg(kind ORDER BY sequence DESC) FILTER (WHERE kind LIKE 'slate.%%'))[1] AS slate,
           (array_agg(decision ORDER BY sequence DESC) FILTER (WHERE decision IS NOT NULL))[1] AS decision
    FROM standing
    LEFT JOIN LATERAL (SELECT origin, band FROM candidate_evaluations
                       WHERE organisation = %(organisation)s AND sequence = standing.sequence
                       OFFSET 0) v ON true
    GROUP BY candidate_id
)
SELECT count(band) AS scored,
       count(*) FILTER (WHERE band = 'green') AS green,
       count(*) FILTER (WHERE applicant) AS applicants,
       count(*) FILTER (WHERE slate = 'slate.added') AS on_slate,
       count(*) FILTER (WHERE applicant AND decision IS NULL) AS undecided,
       count(*) FILTER (WHERE applicant AND decision = 'selected') AS selected
FROM people
"""

# The row comparison is a condition that the primary key, which has the same order, cannot serve.
_PEOPLE = """
SELECT sequence, candidate_id FROM entries
WHERE organisation = %(organisation)s AND {which}
  AND (requirement_id, sequence) > (%(requirement)s, %(after)s) AND requirement_id <= %(requirement)s
ORDER BY requirement_id, sequence LIMIT %(size)s
"""
_SLATED = _PEOPLE.format(which="kind = 'slate.added'")
_SCORED = _PEOPLE.format(which="candidate_id IS NOT NULL")

_THEIR_REQUIREMENTS = """
SELECT requirement_id FROM entries
WHERE organisation = %s AND candidate_id = %s AND kind = 'aedt.score.served'
GROUP BY requirement_id ORDER BY max(sequence) DESC LIMIT %s
"""


def pool_page(connection: Connection, organisation: str, after: str, size: int) -> Page[Revision]:
    """Each member's latest profile."""
    ids = [key for (key,) in in_index_order(connection, _MEMBERS, (organisation, after, size))]
    state = read_state(connection, organisation, candidates=set(ids))
    members = [state.profiles[key] for key in dict.fromkeys(ids) if key in state.pool]
    return Page(members, ids[-1] if len(ids) == size else None)


def requirements_page(
    connection: Connection, organisation: str, after: str, size: int, *, include_closed: bool
) -> Page[Counted]:
    ids = [key for (key,) in in_index_order(connection, _REQUIREMENTS, (organisation, after, size))]
    state = read_state(connection, organisation, requirements=set(ids))
    found: list[Counted] = []
    for key in dict.fromkeys(ids):
        if key in state.closed and not include_closed:
            continue
        which = {"organisation": organisation, "requirement": key}
        content = state.requirements[key].content
        if content is None:
            ((content,),) = connection.execute(_LAST_REVISION, which, binary=True)
        counts = connection.execute(_COUNTS, which)
        names = [column.name for column in counts.description or ()]
        (row,) = counts
        found.append(Counted(content, key in state.closed, dict(zip(names, row, strict=True))))
        if sum(each.counts["scored"] for each in found) > _MOST_COUNTED:
            return Page(found, key)
    return Page(found, ids[-1] if len(ids) == size else None)


def people_page(
    connection: Connection, organisation: str, requirement_id: str, after: int, size: int, *, slated: bool
) -> Page[Standing]:
    """Those ever scored for a requirement, or only those ever `slated`, each at their first entry."""
    wanted = {"organisation": organisation, "requirement": requirement_id, "after": after, "size": size}
    entries: dict[int, str] = dict(in_index_order(connection, _SLATED if slated else _SCORED, wanted))
    pairs = [(requirement_id, key) for key in dict.fromkeys(entries.values())]
    people = [
        each
        for each in read_standings(connection, organisation, pairs)
        if (each.first_slated if slated else each.first_entry) in entries
    ]
    return Page(people, max(entries) if len(entries) == size else None)


def standings_of(connection: Connection, organisation: str, candidate_id: str) -> list[Standing]:
    rows = connection.execute(_THEIR_REQUIREMENTS, (organisation, candidate_id, MOST_STANDINGS))
    return read_standings(connection, organisation, [(key, candidate_id) for (key,) in rows])
