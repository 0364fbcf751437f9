"""What a write must know of a chain, read in one statement."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from missionmatch.record.chain import GENESIS, Kind
from missionmatch_server.login import Connection


@dataclass(frozen=True, slots=True)
class ModelSetting:
    version: str
    digest: str
    semantic: bool
    sequence: int = field(default=0, compare=False)

    @classmethod
    def of(cls, facts: dict[str, Any]) -> "ModelSetting":
        return cls(facts["model_version"], facts["model_digest"], facts["semantic"], facts["sequence"])


class Revision(NamedTuple):
    sequence: int
    content: bytes | None  # None once the profile is erased, or the requirement closed.


class EarlierRequest(NamedTuple):
    after_sequence: int
    last_sequence: int
    fingerprint: bytes | None


@dataclass(slots=True)
class ChainState:
    """The head of a chain, and the latest word on the ids that were asked about."""

    now: datetime
    sequence: int = 0
    hash: bytes = GENESIS
    model: ModelSetting | None = None
    requests: dict[str, EarlierRequest] = field(default_factory=dict)
    profiles: dict[str, Revision] = field(default_factory=dict)
    pool: set[str] = field(default_factory=set)
    requirements: dict[str, Revision] = field(default_factory=dict)
    closed: set[str] = field(default_factory=set)


# Each row is (what, id, sequence, number, bytes, text). Every branch is a few index probes for each id.
_STATE = """
SELECT 'now', NULL, NULL::bigint, NULL::bigint, NULL::bytea, to_json(clock_timestamp()) #>> '{}'
UNION ALL
(SELECT 'head', NULL, sequence, NULL, hash, to_json(recorded_at) #>> '{}' FROM entries
 WHERE organisation = %(organisation)s ORDER BY sequence DESC LIMIT 1)
UNION ALL
(SELECT 'model', NULL, sequence, NULL, NULL, payload FROM entries
 WHERE organisation = %(organisation)s AND candidate_id IS NULL AND requirement_id IS NULL
   AND kind = 'model.set'
 ORDER BY sequence + 0 DESC LIMIT 1)
UNION ALL
SELECT 'request', id, r.after_sequence, r.last_sequence, r.fingerprint, NULL
FROM string_to_table(%(requests)s, E'\\n') id,
LATERAL (SELECT * FROM requests WHERE organisation = %(organisation)s AND request_id = id LIMIT 1) r
UNION ALL
SELECT 'profile', id, e.sequence,
       (SELECT max(sequence + 0) FROM entries
        WHERE organisation = %(organisation)s AND candidate_id = id AND kind = (SELECT 'pool.joined'))
       - (SELECT coalesce(max(sequence + 0), 0) FROM entries
          WHERE organisation = %(organisation)s AND candidate_id = id AND kind = (SELECT 'pool.left')),
       (SELECT content FROM bodies WHERE organisation = %(organisation)s AND sequence = e.sequence), NULL
FROM string_to_table(%(candidates)s, E'\\n') id,
LATERAL (SELECT max(sequence + 0) AS sequence FROM entries
         WHERE organisation = %(organisation)s AND candidate_id = id AND kind = 'profile.revised') e
WHERE e.sequence IS NOT NULL
UNION ALL
SELECT 'requirement', id, e.sequence, NULL,
       (SELECT content FROM bodies WHERE organisation = %(organisation)s AND sequence = e.sequence), e.kind
FROM string_to_table(%(requirements)s, E'\\n') id,
LATERAL (SELECT sequence, kind FROM entries
         WHERE organisation = %(organisation)s AND requirement_id = id AND candidate_id IS NULL
         ORDER BY sequence + 0 DESC LIMIT 1) e
"""
# `sequence + 0` keeps the planner from walking the primary key backwards in the hope of an early match,
# which for an id never seen would read the whole chain. A kind in a subquery keeps it off changes_of_pool,
# which looks cheapest while a pool is small, and would then read the whole pool for each id. The kind still
# narrows the probe, so a person's evaluations, which can be thousands, are never read.


def read_state(
    connection: Connection,
    organisation: str,
    *,
    requests: Collection[str] = (),
    candidates: Collection[str] = (),
    requirements: Collection[str] = (),
) -> ChainState:
    # Ids hold no control character, and lines cost a tenth of what the driver spends on an array.
    parameters = {
        "organisation": organisation,
        "requests": "\n".join(requests),
        "candidates": "\n".join(candidates),
        "requirements": "\n".join(requirements),
    }
    rows = connection.execute(_STATE, parameters, prepare=True, binary=True).fetchall()
    state = ChainState(next(datetime.fromisoformat(row[5]) for row in rows if row[0] == "now"))
    for what, key, sequence, number, content, text in rows:
        if what == "profile":
            state.profiles[key] = Revision(sequence, content)
            if number and number > 0:  # They joined later than they last left.
                state.pool.add(key)
        elif what == "requirement":
            state.requirements[key] = Revision(sequence, content)
            if text == Kind.REQUIREMENT_CLOSED:
                state.closed.add(key)
        elif what == "request":
            state.requests[key] = EarlierRequest(sequence, number, content)
        elif what == "model":
            state.model = ModelSetting.of(json.loads(text))
        elif what == "head":
            state.sequence, state.hash = sequence, content
            state.now = max(state.now, datetime.fromisoformat(text))  # A clock may be set back.
    return state
