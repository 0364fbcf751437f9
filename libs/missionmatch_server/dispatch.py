"""Takes calls from gRPC's core, and decides which thread answers each.

`grpc.server` gives every call a thread, and passes the interpreter's lock back and forth several times before
the handler starts. That costs more than a score does. Here one thread takes all of the core's events, and a
method may answer on that thread, or later from any other, without ever holding a worker. TLS, HTTP/2,
deadlines and the limits on a message's size are the core's, as they are under `grpc.server`.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Protocol

import grpc
from grpc._cython import cygrpc  # type: ignore[attr-defined]

from missionmatch_server.exchange import Exchange
from missionmatch_server.logs import log_fault

Work = Callable[[], None]

_MOST_EVENTS = 1_000  # In a row, so that a flood of calls to shed cannot starve those that were taken.


class Method(Protocol):
    takes_stream: bool

    def start(self, payload: bytes | None, exchange: Exchange, hand_over: Callable[[Work], None]) -> None:
        """Runs on the dispatching thread, so it must not wait. `hand_over` gives work to a worker."""


class Dispatcher:
    def __init__(
        self, methods: Mapping[str, Method], options: Sequence[tuple[str, int]], workers: int, most_calls: int
    ) -> None:
        """`methods` are keyed by their paths. Calls beyond `most_calls`, waiting ones included, are shed."""
        self._methods = {path.encode(): method for path, method in methods.items()}
        self._workers = ThreadPoolExecutor(workers)
        self._most_calls = most_calls
        self._held: set[Exchange] = set()
        self._ready: list[tuple[Method, Exchange, bytes | None]] = []
        self._accepting = True
        self._stopping = threading.Lock()
        self._events = cygrpc.CompletionQueue()
        self._server = cygrpc.Server(tuple(options), False)
        self._server.register_completion_queue(self._events)

    def listen(self, address: str, tls: grpc.ServerCredentials) -> int:
        """Return the port, or 0 if it cannot be had."""
        return int(self._server.add_http2_port(address.encode(), tls._credentials))  # type: ignore[attr-defined]

    def start(self) -> None:
        self._server.start()
        self._expect_call()
        threading.Thread(target=self._dispatch, name="dispatch", daemon=True).start()

    def stop(self) -> threading.Event:
        """Take no more calls. The event is set once those in flight have ended."""
        stopped = threading.Event()
        with self._stopping:
            self._accepting = False
            self._server.shutdown(self._events, lambda _: stopped.set())
        return stopped

    def _dispatch(self) -> None:
        while True:
            try:
                self._take_events()
            except Exception as error:  # Nothing would be answered if this thread ended.
                log_fault("fault", error)
            self._start_ready()

    def _start_ready(self) -> None:
        ready, self._ready = self._ready, []
        for method, exchange, payload in ready:
            hand_over = partial(self._hand_over, exchange)
            _attempt(exchange, partial(method.start, payload, exchange, hand_over))

    def _take_events(self) -> None:
        """Take all that have come before answering any, so that a backlog is counted here and can be shed."""
        for _ in range(_MOST_EVENTS):
            event = self._events.poll(0 if self._ready else None)
            if event.completion_type == cygrpc.CompletionType.queue_timeout:
                return
            event.tag(event)
            del event  # Or its request would stay in memory for as long as the server is idle.

    def _expect_call(self) -> None:
        with self._stopping:
            if self._accepting:
                self._server.request_call(self._events, self._events, self._accept)

    def _accept(self, event: Any) -> None:
        self._expect_call()
        if not event.success:
            return
        exchange, method = Exchange(event, self._held.discard), self._methods.get(event.call_details.method)
        if method is None:
            exchange.refuse(grpc.StatusCode.UNIMPLEMENTED, "Method not found!")
        elif len(self._held) >= self._most_calls:
            exchange.refuse(grpc.StatusCode.RESOURCE_EXHAUSTED, "Concurrent RPC limit exceeded!")
        else:
            self._held.add(exchange)
            if method.takes_stream:
                self._ready.append((method, exchange, None))
            else:
                exchange.receive(partial(self._received, method, exchange))

    def _received(self, method: Method, exchange: Exchange, payload: bytes | None) -> None:
        if payload is None:
            exchange.refuse(grpc.StatusCode.UNIMPLEMENTED, "The method takes exactly one request message.")
        else:
            self._ready.append((method, exchange, payload))

    def _hand_over(self, exchange: Exchange, work: Work) -> None:
        exchange.watch(self._workers.submit)
        self._workers.submit(self._work, exchange, work)

    def _work(self, exchange: Exchange, work: Work) -> None:
        _attempt(exchange, work)
        self._held.discard(exchange)  # A health watch stays open, and holds no place.


def _attempt(exchange: Exchange, work: Work) -> None:
    """Work is not begun for a caller who has stopped waiting, and no fault leaves a call unanswered."""
    try:
        if exchange.is_active():
            work()
        else:
            exchange.refuse(grpc.StatusCode.DEADLINE_EXCEEDED, "Deadline Exceeded")
    except BaseException as error:  # A panic in an extension module is not an Exception.
        log_fault("fault", error)
        exchange.refuse(grpc.StatusCode.INTERNAL, "The service failed. Its log has the fault.")
