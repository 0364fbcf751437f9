"""Group commit: writes that arrive while an organisation's transaction is open share its next one.

Each organisation has its own line and uses one connection at a time, so none waits for another. While a line
has writes, one thread commits them, group after group. A write that waits in line needs no thread of its own.
"""

import copy
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue

from missionmatch.exceptions import MissionMatchError, Overloaded
from missionmatch_scoring.records.commit import Appended, Write, commit
from missionmatch_server.database import Database
from missionmatch_server.logs import log_fault

GROUP_CANDIDATES = 2_000  # Bounds a transaction's memory, and how long other replicas wait for the chain.
STUCK_SECONDS = 1.0

_MOST_THREADS = 100_000  # In effect no limit: a line has at most two, and the server limits calls.

Outcome = Appended | Exception


@dataclass(slots=True)
class _Waiter:
    write: Write
    then: Callable[[Outcome], None]
    taken: bool = False


class _Line(deque[_Waiter]):
    def __init__(self) -> None:
        self.moved_at = time.monotonic()
        self.watched = False

    def is_stuck(self) -> bool:
        return time.monotonic() - self.moved_at >= STUCK_SECONDS


class Writer:
    def __init__(self, database: Database, most_stuck: int) -> None:
        """A line that is stuck keeps `most_stuck` callers and sheds the rest, whose places others need."""
        self._database = database
        self._most_stuck = most_stuck
        self._lines: dict[str, _Line] = {}
        self._guard = threading.Lock()
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "writer")

    def write(self, write: Write) -> Appended:
        """Return once the write is on disk."""
        outcomes: SimpleQueue[Outcome] = SimpleQueue()
        self.submit(write, outcomes.put)
        if isinstance(outcome := outcomes.get(), Exception):
            raise outcome
        return outcome

    def submit(self, write: Write, then: Callable[[Outcome], None]) -> None:
        """Return at once. `then` hears, on the line's thread, when the write is on disk or has failed."""
        organisation = write.request.organisation
        with self._guard:
            line = self._lines.get(organisation)
            if line is None:
                line = _Line()
                self._threads.submit(self._drain, organisation, line)
                self._lines[organisation] = line
            elif len(line) >= self._most_stuck:
                if line.is_stuck():
                    raise _shed()
                if not line.watched:
                    self._threads.submit(self._shed_when_stuck, line)
                    line.watched = True
            line.append(_Waiter(write, then))

    def _drain(self, organisation: str, line: _Line) -> None:
        while True:
            with self._guard:
                if not line:
                    del self._lines[organisation]
                    return
            answers = self._commit_group(organisation, line)
            with self._guard:
                for _ in answers:
                    line.popleft()
                line.moved_at = time.monotonic()
            for waiter, outcome in answers:
                _tell(waiter, outcome)

    def _commit_group(self, organisation: str, line: _Line) -> list[tuple[_Waiter, Outcome]]:
        group: list[_Waiter] = []

        def take_group() -> list[Write]:
            with self._guard:
                group.extend(_next_group(line))
            return [waiter.write for waiter in group]

        try:
            outcomes = commit(self._database, organisation, take_group)
            return list(zip(group, outcomes, strict=True))
        except Exception as failure:
            if not group:
                take_group()
            ours = isinstance(failure, MissionMatchError)
            return [(waiter, copy.copy(failure) if ours else failure) for waiter in group]

    def _shed_when_stuck(self, line: _Line) -> None:
        while True:
            time.sleep(STUCK_SECONDS / 4)
            shed = []
            with self._guard:
                while len(line) > self._most_stuck and line.is_stuck() and not line[-1].taken:
                    shed.append(line.pop())
                long = line.watched = len(line) > self._most_stuck
            for waiter in shed:
                _tell(waiter, _shed())
            if not long:
                return


def _tell(waiter: _Waiter, outcome: Outcome) -> None:
    try:
        waiter.then(outcome)
    except Exception as error:  # The rest of the line must still be served.
        log_fault("fault", error, request_id=waiter.write.request.id)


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
