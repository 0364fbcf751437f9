"""The far side of `workers`: a template process that prepares once, and the workers that it forks.

The template has one thread and never sees a document, so each worker starts clean, with the model's words
built. A worker sets its own alarms, whose signals end it even inside PDFium.
"""

import gc
import os
import pickle
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from missionmatch.documents import refusals
from missionmatch.documents.refusals import UnreadableDocument

ORDER_BYTES = 8  # An order is the id of a worker to end, or else comes with the socket for a new one.

_WAITING = 6  # A worker may take this many times its processor time by the clock, as on a stalled disk.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Reading makes many objects and few cycles.


class Caps(NamedTuple):
    seconds: float = refusals.MAX_SECONDS
    memory: int = refusals.MAX_MEMORY_BYTES


def run_template() -> NoReturn:
    """Its standard input is a socket. When that ends, as it does with the caller, so do all the workers."""
    gc.disable()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump would hold the document.
    caller, workers = socket.socket(fileno=0), set[int]()
    try:
        prepare, caps = pickle.load(caller.makefile("rb"))
        prepared = prepare()
    except Exception as error:  # No document has been seen, so the message quotes none.
        _reply(caller, f"{type(error).__name__}: {error}")
        os._exit(1)
    gc.freeze()
    try:
        _reply(caller, True)
        while (order := socket.recv_fds(caller, ORDER_BYTES, 1))[0]:
            if order[1]:
                with socket.socket(fileno=order[1][0]) as connection:
                    if not (worker := os.fork()):
                        os.dup2(2, 0)  # It must not hold the template's socket.
                        _run_worker(connection, prepared, caps)
                workers.add(worker)
                _reply(caller, worker)
            else:
                workers.remove(worker := int.from_bytes(order[0]))
                _reply(caller, _end(worker))
    finally:
        for worker in workers:
            _end(worker)
        os._exit(0)


def _end(worker: int) -> int:
    """A worker that has died keeps its id, and its status, until this collects it."""
    with suppress(ProcessLookupError):
        os.kill(worker, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])


def _run_worker(connection: socket.socket, prepared: object, caps: Caps) -> NoReturn:
    try:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        with suppress(ValueError, OSError):  # A lower limit is in force, or macOS does not offer this one.
            resource.setrlimit(resource.RLIMIT_AS, (caps.memory, caps.memory))
        for alarm in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(alarm, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [alarm])
        requests = connection.makefile("rb")
        while requests.peek(1):
            task = pickle.load(requests)
            _set_alarms(caps.seconds)
            outcome = _outcome(task, prepared)
            _set_alarms(0)
            _reply(connection, outcome)
    finally:
        os._exit(0)


def _outcome(task: Callable[[object], object], prepared: object) -> object:
    try:
        return task(prepared)
    except UnreadableDocument as refusal:
        return refusal
    except MemoryError:
        return MemoryError()
    except Exception as error:  # Its message may quote the document.
        return UnreadableDocument(
            f"MissionMatch failed on it ({type(error).__name__}). Type in its facts, and report the fault."
        )


def _set_alarms(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * _WAITING)


def _reply(connection: socket.socket, value: object) -> None:
    connection.sendall(pickle.dumps(value))
