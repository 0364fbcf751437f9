"""Group commit: writes that arrive while an organisation's transaction is open share its next one.

Each organisation has its own line and uses one connection at a time, so none waits for another. The first
caller in a line commits for those behind it, and then wakes the next. There is no thread of its own to fail.
"""

import copy
import threading
import time
from collections import deque

from missionmatch.exceptions import MissionMatchError, Overloaded
from missionmatch_scoring.records.commit import Appended, Write, commit
from missionmatch_server.database import Database

GROUP_CANDIDATES = 2_000  # Bounds a transaction's memory, and how long other replicas wait for the chain.
STUCK_SECONDS = 1.0


class _Waiter:
    def __init__(self, write: Write) -> None:
        self.write = write
        self.taken = False
        self.outcome: Appended | Exception | None = None
        self.woken = threading.Lock()  # A bare lock is several times cheaper than an Event.
        self.woken.acquire()


class _Line(deque[_Waiter]):
    def __init__(self) -> None:
        self.moved_at = time.monotonic()

    def is_stuck(self) -> bool:
        return time.monotonic() - self.moved_at >= STUCK_SECONDS


class Writer:
    def __init__(self, database: Database, most_stuck: int) -> None:
        """A line that is stuck keeps `most_stuck` callers and sheds the rest, whose threads others need."""
        self._database = database
        self._most_stuck = most_stuck
        self._lines: dict[str, _Line] = {}
        self._guard = threading.Lock()

    def write(self, write: Write) -> Appended:
        """Return once the write is on disk."""
        waiter, organisation = _Waiter(write), write.request.organisation
        with self._guard:
            line = self._lines.get(organisation) or self._lines.setdefault(organisation, _Line())
            if len(line) >= self._most_stuck and line.is_stuck():
                raise _shed()
            line.append(waiter)
            first = len(line) == 1
        if not first:
            self._wait(line, waiter)
        if waiter.outcome is None:
            self._lead(organisation, line)
        if isinstance(waiter.outcome, Exception):
            raise waiter.outcome
        assert waiter.outcome is not None
        return waiter.outcome

    def _wait(self, line: _Line, waiter: _Waiter) -> None:
        while not waiter.woken.acquire(timeout=STUCK_SECONDS):
            with self._guard:
                if not waiter.taken and line.is_stuck() and line.index(waiter) >= self._most_stuck:
                    line.remove(waiter)
                    raise _shed()

    def _lead(self, organisation: str, line: _Line) -> None:
        group: list[_Waiter] = []

        def take_group() -> list[Write]:
            with self._guard:
                group.extend(_next_group(line))
            return [waiter.write for waiter in group]

        try:
            outcomes = commit(self._database, organisation, take_group)
            for waiter, outcome in zip(group, outcomes, strict=True):
                waiter.outcome = outcome
        except Exception as failure:
            if not group:
                take_group()
            for waiter in group:
                waiter.outcome = copy.copy(failure) if isinstance(failure, MissionMatchError) else failure
        with self._guard:
            for _ in group:
                line.popleft()
            line.moved_at = time.monotonic()
            if line:
                line[0].woken.release()
            else:
                del self._lines[organisation]
        for waiter in group[1:]:
            waiter.woken.release()


def _next_group(line: _Line) -> list[_Waiter]:
    """A repeat waits for the next group, where it finds the first one's entries."""
    group: dict[str, _Waiter] = {}
    candidates = 0
    for waiter in line:
        write = waiter.write
        candidates += len(write.candidate_ids)
        if group and (write.alone or write.request.id in group or candidates > GROUP_CANDIDATES):
            break
        group[write.request.id] = waiter
        waiter.taken = True
        if write.alone:
            break
    return list(group.values())


def _shed() -> Overloaded:
    return Overloaded(
        "Too many writes to this organisation are waiting. Nothing was written. Try again soon."
    )
