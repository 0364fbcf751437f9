"""Reads a chain a page at a time. No connection is held between pages, however slow the reader."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from missionmatch.record.chain import Entry
from missionmatch_server.database import Database
from missionmatch_server.login import Connection

PAGE = 500
_LOWEST, _HIGHEST = -(2**63), 2**63 - 1

# A page is a range of numbers, not a count of rows, so that an entry with a doubled number is not skipped.
_PAGE_END = """
SELECT sequence FROM entries WHERE organisation = %s AND sequence >= %s ORDER BY sequence OFFSET %s LIMIT 1
"""

# An erasure and its entry commit together, so whoever finds a body gone also finds that entry.
ERASED_BY = """
(SELECT min(x.sequence + 0) FROM entries x
 WHERE x.organisation = e.organisation AND x.candidate_id = e.candidate_id AND x.kind = 'candidate.erased'
   AND x.sequence + 0 > e.sequence
   AND e.kind IN ('profile.revised', 'aedt.score.served', 'evaluation.voided'))
"""

ENTRY_COLUMNS = f"e.sequence, e.format, e.previous_hash, e.hash, e.payload, b.salt, b.content, {ERASED_BY}"
IN_PAGE = "e.organisation = %(organisation)s AND e.sequence BETWEEN %(first)s AND %(last)s"


def beside(table: str, alias: str) -> str:
    """Join the rows that have the number of entry `e`. OFFSET holds the planner to a probe for each entry."""
    rows = f"SELECT * FROM {table} WHERE organisation = e.organisation AND sequence = e.sequence OFFSET 0"
    return f"LEFT JOIN LATERAL ({rows}) {alias} ON true"


def numbered(table: str, alias: str) -> str:
    """The rows that have the given `sequences`, by a probe for each, which `= ANY` would not ensure."""
    rows = f"SELECT * FROM {table} WHERE organisation = %(organisation)s AND sequence = wanted OFFSET 0"
    return f"unnest(%(sequences)s::bigint[]) wanted CROSS JOIN LATERAL ({rows}) {alias}"


def in_index_order(
    connection: Connection, query: str, parameters: Sequence[Any] | Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    """The rows of a query whose ORDER BY an index serves, read no further than its LIMIT.

    Where most organisations are small, the planner would sooner read all that follows and sort it.
    """
    with connection.transaction():
        connection.execute("SET LOCAL enable_sort = off")
        rows = connection.execute(query, parameters, binary=True)
        connection.execute("SET LOCAL enable_sort TO DEFAULT")  # The caller's transaction may go on.
    return rows.fetchall()


_ENTRIES = (
    f"SELECT {ENTRY_COLUMNS} FROM entries e {beside('bodies', 'b')} WHERE {IN_PAGE} ORDER BY e.sequence"
)
_PAYLOADS = f"SELECT sequence, payload FROM {numbered('entries', 'e')}"


def read_pages(database: Database, organisation: str, query: str) -> Iterator[list[tuple[Any, ...]]]:
    """Run `query` for each range from `first` to `last`, until the end of the chain as it then is."""
    first = _LOWEST
    while True:
        with database.connection() as connection:
            last = _page_end(connection, organisation, first)
            span = {"organisation": organisation, "first": first, "last": last}
            rows = connection.execute(query, span, binary=True).fetchall()
        yield rows
        if last == _HIGHEST:
            return
        first = last + 1


def read_entries(database: Database, organisation: str) -> Iterator[Entry]:
    for page in read_pages(database, organisation, _ENTRIES):
        yield from (Entry(*row) for row in page)


def read_payloads(connection: Connection, organisation: str, sequences: Sequence[int]) -> dict[int, Any]:
    rows = connection.execute(_PAYLOADS, {"organisation": organisation, "sequences": list(sequences)})
    return {sequence: json.loads(payload) for sequence, payload in rows}


def _page_end(connection: Connection, organisation: str, first: int) -> int:
    rows = in_index_order(connection, _PAGE_END, (organisation, first, PAGE - 1))
    return int(rows[0][0]) if rows else _HIGHEST
