"""This process's indexes. Each catches up from the record when used, so no replica serves a stale pool."""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from missionmatch.exceptions import MissionMatchError, Overloaded
from missionmatch.scoring.v1 import types_pb2
from missionmatch.settings import Settings
from missionmatch_scoring.engine.inputs import Candidate
from missionmatch_scoring.engine.model import Model
from missionmatch_scoring.engine.r1.prepared import PreparedRequirement
from missionmatch_scoring.erasures import watch
from missionmatch_scoring.ranking.index.pool import LARGEST, PAGE, PoolIndex
from missionmatch_scoring.ranking.index.profiles import Change, read_changes
from missionmatch_scoring.ranking.index.saved import SavedSegments
from missionmatch_scoring.ranking.index.segment import Segment
from missionmatch_scoring.ranking.search import Ranking, rank
from missionmatch_scoring.records.queries.pool import (
    Head,
    erasures,
    is_on_chain,
    outdated,
    pool_changes,
    read_head,
)
from missionmatch_scoring.records.state import read_state
from missionmatch_scoring.wire.candidates import read_candidate
from missionmatch_server.database import Database

_ATTEMPTS = 5
_LEAST_CHARGE = 1_000  # An index costs about this many people's memory, however few it holds.


class Ranked(NamedTuple):
    ranking: Ranking
    profiles: Mapping[str, bytes]  # Serialised, as the record holds them.


class _Changed(Exception):
    """Someone was revised, removed or erased after the index caught up."""


class _Pool:
    """One organisation's index, and its place in the record."""

    index: PoolIndex
    head: Head  # The index holds nobody who was erased by this entry, and no change after it.

    def __init__(self, database: Database, saved: SavedSegments, organisation: str, model: Model) -> None:
        self._database = database
        self._saved = saved
        self._organisation = organisation
        self.model = model
        self.lock = threading.Lock()
        self.callers = 0
        self._start_over()

    def rank(self, prepared: PreparedRequirement, top: int) -> Ranked:
        profiles: dict[str, bytes] = {}

        def fetch(ids: Sequence[str]) -> dict[str, Candidate]:
            fetched = self._profiles(ids)
            profiles.update(fetched)
            return {candidate_id: self._candidate(profile) for candidate_id, profile in fetched.items()}

        for _ in range(_ATTEMPTS):
            with suppress(_Changed), self._whole():
                self._forget()
                self._catch_up()
                return Ranked(rank(self.index, prepared, top, fetch), profiles)
        raise Overloaded("The pool kept changing while it was being ranked. Try again.")

    def forget(self) -> None:
        with self._whole():
            self._forget()
            self.index.settle()

    @contextmanager
    def _whole(self) -> Iterator[None]:
        try:
            yield
        except (_Changed, MissionMatchError):
            raise  # These come between two whole changes to the index.
        except BaseException:
            self._start_over()
            raise

    def _forget(self) -> None:
        """Move to the chain's head, dropping whoever has been erased on the way."""
        with self._database.connection() as connection:
            head = read_head(connection, self._organisation)
            if not is_on_chain(connection, self._organisation, self.head):
                self._start_over()  # The database was restored, and what was read may never have happened.
            erased = (
                erasures(connection, self._organisation, self.head.sequence) if self.index.changes else {}
            )
        if erased:
            self.index.remove(erased)
            self._is_saved = False
        self.head = head

    def _catch_up(self) -> None:
        index = self.index
        for segment in self._segments():
            index.append(segment)
            self._is_saved &= bool(index.changes % PAGE)
            if not index.changes % LARGEST:  # So that a long first reading is never lost.
                self._save(index.segments[-1:])
        index.settle()
        if not self._is_saved:
            self._save(index.segments)
            self._is_saved = True

    def _segments(self) -> Iterator[Segment]:
        """What the index lacks: saved if it is, and otherwise read from the record."""
        index, name = self.index, self._organisation
        starts = set() if index.changes else self._saved_starts()
        while True:
            saved = self._saved.load(name, index.sequence) if index.sequence in starts else None
            if (
                saved
                and saved.model_digest == self.model.digest
                and saved.head.sequence <= self.head.sequence
            ):
                yield saved.segment
                continue
            room = index.room()
            with self._database.connection() as connection:
                page = pool_changes(connection, name, index.sequence, self.head.sequence, room)
            if page:
                changes = [Change(at, old, self._candidate(body) if body else None) for at, old, body in page]
                yield read_changes(index.sequence, changes, self.model)
            if len(page) < room:
                return
            starts = self._saved_starts()  # Another replica may be ahead.

    def _saved_starts(self) -> set[int]:
        return {each.after for each in self._saved.listed(self._organisation, self.model.digest)}

    def _save(self, segments: Sequence[Segment]) -> None:
        self._saved.save(self._organisation, self.model.digest, segments, self.head)

    def _profiles(self, ids: Sequence[str]) -> dict[str, bytes]:
        with self._database.connection() as connection:
            state = read_state(connection, self._organisation, candidates=ids)
        profiles, lost = {}, {}
        for candidate_id in ids:
            sequence, content = state.profiles.get(candidate_id, (0, None))
            if content is None:  # Even with no entry to say so, which `log verify` reports.
                lost[candidate_id] = state.sequence + 1
            elif sequence <= self.head.sequence and candidate_id in state.pool:
                profiles[candidate_id] = content
        if lost:
            self.index.remove(lost)
        if len(profiles) < len(ids):
            raise _Changed
        return profiles

    def _candidate(self, profile: bytes) -> Candidate:
        return read_candidate(types_pb2.Candidate.FromString(profile), None, self.model.rules.rules_revision)

    def _start_over(self) -> None:
        self.index, self.head, self._is_saved = PoolIndex(self.model), Head(), True


class Pools:
    """Keeps the indexes used most recently. An organisation's rankings take turns, and hold up no other's."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._saved = SavedSegments(database, settings)
        self._most_people = settings.ranking_cache_people
        self._most_callers = max(1, settings.workers // 2)
        self._pools: OrderedDict[str, _Pool] = OrderedDict()
        self._guard = threading.Lock()
        self._closed = watch(self._forget_erased)

    def rank(self, organisation: str, prepared: PreparedRequirement, top: int) -> Ranked:
        pool = self._join(organisation, prepared.model)
        try:
            with pool.lock:
                return pool.rank(prepared, top)
        finally:
            self._leave(pool)

    def close(self) -> None:
        self._closed.set()

    def _forget_erased(self) -> None:
        """A pool that nobody ranks must forget the erased too."""
        with self._guard:
            pools = {name: pool for name, pool in self._pools.items() if pool.index.changes}
        if not pools:
            return
        with self._database.connection() as connection:
            names = outdated(connection, {name: pool.head for name, pool in pools.items()})
        for name in names:
            if pools[name].lock.acquire(blocking=False):  # One that is being ranked waits for the next turn.
                try:
                    pools[name].forget()
                finally:
                    pools[name].lock.release()

    def _join(self, organisation: str, model: Model) -> _Pool:
        with self._guard:
            pool = self._pools.get(organisation)
            if pool is None or pool.model is not model:
                pool = self._pools[organisation] = _Pool(self._database, self._saved, organisation, model)
            if pool.callers >= self._most_callers:
                raise Overloaded("Too many rankings of this pool are waiting. Try again soon.")
            pool.callers += 1
            self._pools.move_to_end(organisation)
            return pool

    def _leave(self, pool: _Pool) -> None:
        with self._guard:
            pool.callers -= 1
            charges = {name: max(len(each.index), _LEAST_CHARGE) for name, each in self._pools.items()}
            excess = sum(charges.values()) - self._most_people
            for name in list(charges)[:-1]:  # The one used last stays, whatever its size.
                if excess > 0 and not self._pools[name].callers:
                    excess -= charges[name]
                    del self._pools[name]
