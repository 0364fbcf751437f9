"""The copy of an organisation's outcomes: blocks of events, and the labels that they refer to."""

import io
from collections.abc import Iterable
from dataclasses import asdict

import polars as pl
from psycopg.types.json import Jsonb

from missionmatch.exceptions import StateConflict
from missionmatch_eeo.counting.bounds import Bounds
from missionmatch_eeo.counting.events import SCHEMA
from missionmatch_server.login import Connection

FORMAT = 2

# New events are added to the last block until it has this many, so a trickle does not make a block each.
FULL = 40_000


def append(connection: Connection, organisation: str, first_sequence: int, events: pl.DataFrame) -> None:
    """The caller holds the organisation's lock."""
    if events.is_empty():
        return
    last = connection.execute(
        """
        SELECT first_sequence, format, CASE WHEN events < %s THEN content END FROM eeo.outcome_blocks
        WHERE organisation = %s ORDER BY first_sequence DESC LIMIT 1
        """,
        [FULL, organisation],
        binary=True,
    ).fetchone()
    if last and last[2]:
        first_sequence, events = last[0], pl.concat([_decode(*last[1:]), events], rechunk=True)
    content = io.BytesIO()
    events.write_ipc(content, compression="lz4")
    connection.execute(
        """
        INSERT INTO eeo.outcome_blocks VALUES (%s, %s, %s, %s, %b, %s)
        ON CONFLICT (organisation, first_sequence) DO UPDATE
        SET (format, events, content, bounds)
            = (excluded.format, excluded.events, excluded.content, excluded.bounds)
        """,
        [
            organisation,
            first_sequence,
            FORMAT,
            events.height,
            content.getvalue(),
            Jsonb(asdict(Bounds.of(events))),
        ],
    )


def bounds(connection: Connection, organisation: str) -> dict[int, Bounds]:
    """Each block's, by its first sequence and in order. One of format 1 is read to find them.

    Release 1.0.0 writes format 1 and leaves the column as it was, as it may while an upgrade is under way.
    """
    rows = connection.execute(
        """
        SELECT first_sequence, CASE format WHEN %s THEN bounds END FROM eeo.outcome_blocks
        WHERE organisation = %s ORDER BY first_sequence
        """,
        [FORMAT, organisation],
    ).fetchall()
    return {
        block: Bounds(**stored) if stored else Bounds.of(read(connection, organisation, block))
        for block, stored in rows
    }


def read(connection: Connection, organisation: str, first_sequence: int) -> pl.DataFrame:
    [stored] = connection.execute(
        "SELECT format, content FROM eeo.outcome_blocks WHERE organisation = %s AND first_sequence = %s",
        [organisation, first_sequence],
        binary=True,
    )
    return _decode(*stored)


def number_labels(connection: Connection, organisation: str, texts: Iterable[str]) -> dict[str, int]:
    """The labels for these texts, numbering any that are new. The caller holds the organisation's lock."""
    wanted = sorted(set(texts))
    labels: dict[str, int] = dict(
        connection.execute(
            "SELECT text, label FROM eeo.labels WHERE organisation = %s AND text = ANY(%s::text[])",
            [organisation, wanted],
            prepare=False,
        ).fetchall()
    )
    if new := [text for text in wanted if text not in labels]:
        labels |= connection.execute(
            """
            INSERT INTO eeo.labels
            SELECT %(organisation)s::text, last + position, text
            FROM unnest(%(new)s::text[]) WITH ORDINALITY AS new (text, position),
                (SELECT coalesce(max(label), 0) AS last FROM eeo.labels
                 WHERE organisation = %(organisation)s) AS so_far
            RETURNING text, label
            """,
            {"organisation": organisation, "new": new},
        ).fetchall()
    return labels


def read_labels(connection: Connection, organisation: str) -> dict[int, str]:
    rows = connection.execute("SELECT label, text FROM eeo.labels WHERE organisation = %s", [organisation])
    return dict(rows.fetchall())


def _decode(block_format: int, content: bytes) -> pl.DataFrame:
    if not 1 <= block_format <= FORMAT:
        raise StateConflict(
            f"The copy of the outcomes is in format {block_format}, and this release reads up to {FORMAT}. "
            "Upgrade the EEO service, or run its `rebuild` job."
        )
    events = pl.read_ipc(content)
    return events if block_format == FORMAT else events.cast(SCHEMA)
