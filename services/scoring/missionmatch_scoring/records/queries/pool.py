"""What a replica's memory asks of the record: the pool's changes, and who has been erased."""

from collections.abc import Mapping
from typing import NamedTuple

from missionmatch.record.chain import GENESIS
from missionmatch_scoring.records.pages import in_index_order
from missionmatch_server.login import Connection

# `+ 0`, and a kind that is no constant, keep the planner to one person's entries, as in state.py.
_CHANGES = """
SELECT sequence,
       CASE WHEN kind <> 'pool.joined' THEN
           (SELECT max((SELECT max(p.sequence + 0) FROM entries p
                        WHERE p.organisation = e.organisation AND p.candidate_id = e.candidate_id
                          AND p.kind = wanted AND p.sequence + 0 < e.sequence))
            FROM unnest('{pool.joined,pool.updated}'::text[]) wanted) END,
       (SELECT content FROM bodies b
        WHERE b.organisation = e.organisation
          AND b.sequence = (e.payload::json ->> 'profile_sequence')::bigint)
FROM entries e
WHERE organisation = %s AND sequence > %s AND sequence + 0 <= %s
  AND kind IN ('pool.joined', 'pool.updated', 'pool.left')
ORDER BY sequence LIMIT %s
"""

_HEAD = "SELECT sequence, hash FROM entries WHERE organisation = %s ORDER BY sequence DESC LIMIT 1"
_HASH = "SELECT hash FROM entries WHERE organisation = %s AND sequence = %s"

_ERASURES = """
SELECT candidate_id, sequence FROM entries
WHERE organisation = %s AND sequence > %s AND kind = 'candidate.erased' ORDER BY sequence
"""

# One index probe for each organisation that has erased anyone, however many it has erased.
_LAST_ERASURES = """
WITH RECURSIVE last AS (
    (SELECT organisation, sequence FROM entries WHERE kind = 'candidate.erased'
     ORDER BY organisation DESC, sequence DESC LIMIT 1)
    UNION ALL
    SELECT next.* FROM last, LATERAL (
        SELECT organisation, sequence FROM entries
        WHERE kind = 'candidate.erased' AND organisation < last.organisation
        ORDER BY organisation DESC, sequence DESC LIMIT 1) next)
SELECT organisation, sequence FROM last
"""

_OUTDATED = """
SELECT name FROM unnest(%s::text[], %s::bigint[], %s::bytea[]) AS seen (name, number, digest)
WHERE digest IS DISTINCT FROM (SELECT hash FROM entries WHERE organisation = name AND sequence = number)
   OR number < (SELECT max(sequence) FROM entries WHERE organisation = name AND kind = 'candidate.erased')
"""

# The saved segments that cover an entry by which this person joined the pool or was revised in it.
SEGMENTS_OF_PERSON = """
FROM pool_segments s
WHERE organisation = %(organisation)s
  AND EXISTS (SELECT FROM entries
              WHERE organisation = %(organisation)s AND candidate_id = %(candidate_id)s
                AND kind || '' IN ('pool.joined', 'pool.updated')
                AND sequence + 0 > s.after_sequence AND sequence + 0 <= s.last_sequence)
"""


class Head(NamedTuple):
    """The last entry of a chain, when it was read."""

    sequence: int = 0
    hash: bytes = GENESIS


class PoolChange(NamedTuple):
    sequence: int
    replaces: int | None  # The entry by which the person last joined or was revised, unless they join now.
    profile: bytes | None  # A serialised Candidate, or None if the person left or that revision was erased.


def pool_changes(
    connection: Connection, organisation: str, after: int, last: int, most: int
) -> list[PoolChange]:
    """The first changes after entry `after`, up to entry `last`. With none, it costs one index probe."""
    rows = in_index_order(connection, _CHANGES, (organisation, after, last, most))
    return list(map(PoolChange._make, rows))


def read_head(connection: Connection, organisation: str) -> Head:
    return Head(*connection.execute(_HEAD, (organisation,)).fetchone() or ())


def is_on_chain(connection: Connection, organisation: str, head: Head) -> bool:
    """It is not if the database has since been restored to an earlier day."""
    found = connection.execute(_HASH, (organisation, head.sequence)).fetchone()
    return head.hash == (found[0] if found else GENESIS)


def erasures(connection: Connection, organisation: str, after: int) -> dict[str, int]:
    """Everyone erased since entry `after`, with the entry of their latest erasure."""
    return dict(connection.execute(_ERASURES, (organisation, after)).fetchall())


def last_erasures(connection: Connection) -> dict[str, int]:
    """The entry of each organisation's latest erasure."""
    return dict(connection.execute(_LAST_ERASURES).fetchall())


def outdated(connection: Connection, heads: Mapping[str, Head]) -> list[str]:
    """The organisations whose head is no longer on their chain, or has an erasure after it."""
    columns = [
        list(heads),
        [head.sequence for head in heads.values()],
        [head.hash for head in heads.values()],
    ]
    return [name for (name,) in connection.execute(_OUTDATED, columns)]
