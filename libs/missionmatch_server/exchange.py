"""One call on the wire, as operations of gRPC's core. It is also the context that a handler gets."""

import threading
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any

import grpc
from grpc._cython import cygrpc  # type: ignore[attr-defined]

_closing = threading.Lock()


class Exchange:
    """`next` and `send` wait for the dispatching thread, so only other threads may call them."""

    def __init__(self, event: Any, release: Callable[["Exchange"], None]) -> None:
        """`release` is called when the call has its answer."""
        self._call = event.call
        self._deadline: float = event.call_details.deadline
        self._release = release
        self._code, self._details = grpc.StatusCode.OK, ""
        self._trailers: Sequence[tuple[str, bytes]] | None = None
        self._callbacks: list[Callable[[], None]] = []
        self._watched = self._begun = self._finished = self._closed = False

    # What handlers use of grpc.ServicerContext.

    def peer_identities(self) -> Sequence[bytes] | None:
        names: Sequence[bytes] | None = cygrpc.peer_identities(self._call)
        return names

    def is_active(self) -> bool:
        return not (self._closed or self._finished) and time.time() < self._deadline

    def set_code(self, code: grpc.StatusCode) -> None:
        self._code = code

    def set_details(self, details: str) -> None:
        self._details = details

    def set_trailing_metadata(self, trailers: Sequence[tuple[str, bytes]]) -> None:
        self._trailers = trailers

    def add_callback(self, callback: Callable[[], None]) -> None:
        """Have `callback` run when the call ends, or now if it has: a health watch is forgotten only so."""
        with _closing:
            if not self._closed:
                self._callbacks.append(callback)
                return
        callback()

    # The messages.

    def __iter__(self) -> "Exchange":
        return self

    def __next__(self) -> bytes:
        event = self._wait(cygrpc.ReceiveMessageOperation(0))
        if self._closed:
            raise grpc.RpcError
        if (payload := _payload(event)) is None:
            raise StopIteration
        return payload

    def receive(self, then: Callable[[bytes | None], None]) -> None:
        """Give the next message to `then`, on the dispatching thread. None if the caller sends no more."""
        self._call.start_server_batch(
            (cygrpc.ReceiveMessageOperation(0),), lambda event: then(_payload(event))
        )

    def send(self, payload: bytes) -> bool:
        """Send one message of a stream. False if the caller has gone."""
        if self.is_active():
            self._wait(*self._beginning(), cygrpc.SendMessageOperation(payload, 0))
        return self.is_active()

    def finish(self, payload: bytes | None = None) -> None:
        """End the call with its status, after `payload` if there is one. Only the first time counts."""
        if self._finished:
            return
        code, details = self._code.value[0], self._details.encode()
        operations = [
            *self._beginning(),
            cygrpc.SendStatusFromServerOperation(self._trailers, code, details, 0),
        ]
        if payload is not None:
            operations.append(cygrpc.SendMessageOperation(payload, 0))
        if not self._watched:
            operations.append(cygrpc.ReceiveCloseOnServerOperation(0))
        self._finished = True
        self._release(self)
        self._call.start_server_batch(operations, _ignore)

    def refuse(self, code: grpc.StatusCode, details: str) -> None:
        self._code, self._details, self._trailers = code, details, None
        self.finish()

    def watch(self, run: Callable[[Callable[[], None]], object]) -> None:
        """From now on, notice if the caller goes. When the call ends, each callback is given to `run`."""

        def close(_: object) -> None:
            with _closing:
                self._closed = True
            while self._callbacks:
                run(self._callbacks.pop())

        self._watched = True
        self._call.start_server_batch((cygrpc.ReceiveCloseOnServerOperation(0),), close)

    def _beginning(self) -> list[object]:
        """The headers, which go with whatever is sent first."""
        begun, self._begun = self._begun, True
        return [] if begun else [cygrpc.SendInitialMetadataOperation(None, 0)]

    def _wait(self, *operations: object) -> Any:
        """An operation fails only if the call has ended, which may be seen here before it is in `watch`."""
        done: SimpleQueue[Any] = SimpleQueue()
        if self._call.start_server_batch(operations, done.put) != cygrpc.CallError.ok:
            raise RuntimeError("gRPC refused an operation on a call.")
        event = done.get()
        if not event.success:
            self._closed = True
        return event


def _payload(event: Any) -> bytes | None:
    payload: bytes | None = event.batch_operations[0].message()
    return payload


def _ignore(_: object) -> None:
    pass
