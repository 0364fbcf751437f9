"""Processes that read one file at a time, so that a file which crashes, hangs or eats memory harms no other.

A worker starts when a file finds no idle one. It is a fork of a template, which `forking` runs. The template
is a new interpreter, because the caller has gRPC's threads, and it never imports the caller's main module.
"""

import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

from missionmatch.documents import forking, refusals
from missionmatch.documents.forking import ORDER_BYTES, Caps
from missionmatch.documents.refusals import UnreadableDocument
from missionmatch.exceptions import MissionMatchError

__all__ = ["Caps", "Workers"]

Result = TypeVar("Result")

_NO_REPLY = object()
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {forking.__name__} as it; it.run_template()"


class Workers:
    """`prepare` is called once, and every task is given its result. Safe to share between threads."""

    def __init__(self, prepare: Callable[[], object], caps: Caps | None = None) -> None:
        self._caps = caps or Caps()
        self._greeting = pickle.dumps((prepare, self._caps))
        self._lock = threading.Lock()
        self._template: _Template | None = None
        self._idle: list[_Worker] = []

    def start(self) -> "_Template":
        """Begin to prepare, without waiting for it."""
        with self._lock:
            if self._template and self._template.has_died():
                self._template.close()
                self._template = None
            self._template = self._template or _Template(self._greeting)
            return self._template

    def run(self, task: Callable[[Any], Result], name: str) -> Result:
        """Raises `UnreadableDocument`, for the file called `name`, if the task does or if its worker dies."""
        request = pickle.dumps(task)
        worker = self._take()
        try:
            _send(worker.connection, request)
            reply = _receive(worker.connection)
        except BaseException:
            worker.end()
            raise
        if reply is _NO_REPLY or isinstance(reply, MemoryError):
            raise UnreadableDocument(self._cause_of_death(worker.end()), name)
        with self._lock:
            if worker.template is self._template:
                self._idle.append(worker)
            else:
                worker.connection.close()
        if isinstance(reply, UnreadableDocument):
            raise UnreadableDocument(reply.problem, name)
        return cast("Result", reply)

    def close(self) -> None:
        """Busy workers are ended too."""
        with self._lock:
            template, idle, self._template, self._idle = self._template, self._idle, None, []
        for worker in idle:
            worker.connection.close()
        if template:
            template.close()

    def _take(self) -> "_Worker":
        with self._lock:
            worker = self._idle.pop() if self._idle else None
        if worker and not worker.has_died():
            return worker
        if worker:
            worker.end()
        return self.start().fork()

    def _cause_of_death(self, status: object) -> str:
        if status in (-signal.SIGPROF, -signal.SIGALRM):
            return (
                f"Reading it passed the time limit of {self._caps.seconds:g} seconds. {refusals.SAVE_AGAIN}"
            )
        return (
            f"Reading it crashed, or passed the memory limit of {self._caps.memory >> 20:,} MB. "
            f"{refusals.SAVE_AGAIN}"
        )


class _Template:
    def __init__(self, greeting: bytes) -> None:
        self._lock = threading.Lock()
        self._connection, theirs = _socket_pair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, *filter(None, sys.path)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
        self._answer: object = None  # To the greeting: True once it has prepared.
        threading.Thread(target=_send, args=(self._connection, greeting), daemon=True).start()

    def fork(self) -> "_Worker":
        ours, theirs = _socket_pair()
        with theirs:
            reply = self.order(0, [theirs.fileno()])
        if isinstance(reply, int):
            return _Worker(self, reply, ours)
        ours.close()
        self.close()
        cause = f"status {self._process.returncode}" if reply is _NO_REPLY else reply
        raise MissionMatchError(
            f"The process that reads documents did not start ({cause}). Install MissionMatch again."
        )

    def order(self, process_id: int, descriptors: Sequence[int] = ()) -> object:
        with self._lock:
            try:
                self._answer = self._answer or _receive(self._connection)
                if self._answer is not True:
                    return self._answer
                with suppress(OSError):
                    socket.send_fds(self._connection, [process_id.to_bytes(ORDER_BYTES)], descriptors)
                return _receive(self._connection)
            except BaseException:  # Its next reply would be taken for another order's.
                self.close()
                raise

    def has_died(self) -> bool:
        return self._process.poll() is not None

    def close(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)
        if self._answer is not True:  # It has no workers to end.
            self._process.kill()
        self._process.wait()
        self._connection.close()


class _Worker(NamedTuple):
    template: _Template
    process_id: int
    connection: socket.socket

    def has_died(self) -> bool:
        """An idle worker says nothing, so the only thing to read would be the end."""
        try:
            self.connection.recv(1, socket.MSG_DONTWAIT)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def end(self) -> object:
        """Return its exit status, if the template can tell it."""
        with self.connection:
            return self.template.order(self.process_id)


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    pair = socket.socketpair()
    for end in pair:
        end.setblocking(True)  # Whatever default timeout the caller's program has set.
    return pair


def _send(connection: socket.socket, content: bytes) -> None:
    with suppress(OSError):  # The lack of a reply will tell.
        connection.sendall(content)


def _receive(connection: socket.socket) -> object:
    try:
        with connection.makefile("rb") as replies:
            return pickle.load(replies)
    except (OSError, EOFError, pickle.UnpicklingError):
        return _NO_REPLY
