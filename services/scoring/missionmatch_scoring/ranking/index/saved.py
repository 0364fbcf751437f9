"""Full segments are saved in the records database, so that a new replica need not read every profile again.

A saved segment names the entry that was the chain's head, and scoring signs it with that entry's hash. One
that the chain or the signature does not bear out is deleted, and any that is missing is read from the record
again.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from google.protobuf.message import DecodeError

from missionmatch.credentials import Credentials, credentials_folder
from missionmatch.exceptions import MissionMatchError, RecordBroken
from missionmatch.record import signatures
from missionmatch.scoring.v1.record_pb2 import CheckpointSignature
from missionmatch.settings import Settings
from missionmatch_scoring.ranking.index.pool import PAGE
from missionmatch_scoring.ranking.index.segment import FORMAT, Segment, decode, encode, merge
from missionmatch_scoring.records.queries.pool import (
    SEGMENTS_OF_PERSON,
    Head,
    erasures,
    is_on_chain,
    read_head,
)
from missionmatch_server.database import Database
from missionmatch_server.logs import log

# Saving a segment again writes about 2 MB. Past this many erasures in an hour, the next ranking does it.
PURGE = 500

_IS_PURGE = """
SELECT FROM (SELECT recorded_at FROM entries WHERE organisation = %s AND kind = 'candidate.erased'
             ORDER BY sequence DESC OFFSET %s LIMIT 1) earlier
WHERE recorded_at > now() - interval '1 hour'
"""

_LIST = """
SELECT after_sequence, last_sequence, people FROM pool_segments
WHERE organisation = %s AND model_digest = %s AND format = %s
"""

_READ = """
SELECT model_digest, head_sequence, signature, content,
       (SELECT hash FROM entries WHERE organisation = s.organisation AND sequence = s.head_sequence)
FROM pool_segments s WHERE organisation = %s AND after_sequence = %s AND format = %s
"""

_DELETE = "DELETE FROM pool_segments WHERE organisation = %s AND after_sequence = %s AND signature = %s"

_MAKE_WAY = """
DELETE FROM pool_segments
WHERE organisation = %s AND (model_digest <> %s OR format <> %s OR after_sequence < %s AND last_sequence > %s)
"""

_INSERT = "INSERT INTO pool_segments VALUES (%s, %s, %s, %s, %s, %s, %s, %b, %b)"


class Listed(NamedTuple):
    after: int
    last: int
    people: int

    def makes_needless(self, segment: Segment) -> bool:
        if (self.after, self.last) == (segment.after, segment.last):
            return self.people <= len(segment)
        return self.after <= segment.after and segment.last <= self.last


class Saved(NamedTuple):
    segment: Segment
    model_digest: str
    head: Head


class SavedSegments:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._credentials = Credentials.from_folder(credentials_folder(settings))
        self._authority = signatures.read_authority(self._credentials.authority, "ca.pem")

    def listed(self, organisation: str, model_digest: str) -> list[Listed]:
        with self._database.connection() as connection:
            return list(map(Listed._make, connection.execute(_LIST, (organisation, model_digest, FORMAT))))

    def load(self, organisation: str, after: int) -> Saved | None:
        """The segment that starts after this entry, if there is one that can be trusted."""
        with self._database.connection() as connection:
            row = connection.execute(_READ, (organisation, after, FORMAT), binary=True).fetchone()
            if row is None:
                return None
            model_digest, sequence, signature, content, head_hash = row
            head = Head(sequence, head_hash or b"")
            statement = _statement(organisation, after, model_digest, head, content)
            try:
                signed = CheckpointSignature.FromString(signature)
                signatures.check_statement("It", statement, signed, self._authority)
            except (DecodeError, RecordBroken):
                log("warning", "saved index refused", organisation=organisation, after_sequence=after)
                connection.execute(_DELETE, (organisation, after, signature))
                return None
        return Saved(decode(content), model_digest, head)

    def save(self, organisation: str, model_digest: str, segments: Sequence[Segment], head: Head) -> None:
        """Save those that are full and needed. They must hold nobody who was erased by `head`."""
        full = [segment for segment in segments if segment.changes >= PAGE]
        with _optional(organisation):
            listed = self.listed(organisation, model_digest) if full else []
            for segment in full:
                if not any(each.makes_needless(segment) for each in listed):
                    self._save(organisation, model_digest, segment, head)

    @contextmanager
    def erasing(self, organisation: str, candidate_id: str) -> Iterator[None]:
        """An erasure deletes the segments that could hold the person. This saves them again without them."""
        with self._database.connection() as connection:
            person = {"organisation": organisation, "candidate_id": candidate_id}
            starts = connection.execute(f"SELECT after_sequence {SEGMENTS_OF_PERSON}", person).fetchall()
            if starts and connection.execute(_IS_PURGE, (organisation, PURGE - 1)).rowcount:
                starts = []
        found = [saved for (after,) in starts if (saved := self.load(organisation, after))]
        yield
        for segment, model_digest, since in found:
            with _optional(organisation):
                with self._database.connection() as connection:
                    head = read_head(connection, organisation)
                    erased = erasures(connection, organisation, since.sequence)
                    if not is_on_chain(connection, organisation, since):
                        return
                self._save(organisation, model_digest, merge([segment], [segment.rows_of(erased)]), head)

    def _save(self, organisation: str, model_digest: str, segment: Segment, head: Head) -> None:
        content = encode(segment)
        statement = _statement(organisation, segment.after, model_digest, head, content)
        if not (signature := signatures.sign_statement(statement, self._credentials)):
            return
        with self._database.connection() as connection, connection.transaction():
            # An erasure takes the same lock, so it either is seen here or will see this row.
            connection.execute("SELECT lock_chain(%s)", [organisation])
            listed = map(Listed._make, connection.execute(_LIST, (organisation, model_digest, FORMAT)))
            if (
                any(each.makes_needless(segment) for each in listed)
                or not is_on_chain(connection, organisation, head)
                or segment.rows_of(erasures(connection, organisation, head.sequence)).any()
            ):
                return
            connection.execute(_MAKE_WAY, (organisation, model_digest, FORMAT, segment.last, segment.after))
            facts = (segment.after, segment.last, FORMAT, model_digest, head.sequence, len(segment))
            connection.execute(_INSERT, (organisation, *facts, signature.SerializeToString(), content))


@contextmanager
def _optional(organisation: str) -> Iterator[None]:
    """No answer depends on a segment's being saved, so a failure is only logged."""
    try:
        yield
    except MissionMatchError as error:
        log("warning", "index not saved", organisation=organisation, message=str(error))


def _statement(organisation: str, after: int, model_digest: str, head: Head, content: bytes) -> list[object]:
    name, digest = f"missionmatch.pool-segment.{FORMAT}", hashlib.sha256(content).hexdigest()
    return [name, organisation, after, model_digest, head.sequence, head.hash.hex(), digest]
