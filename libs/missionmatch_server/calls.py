"""What surrounds every handler: decoding, the access table, typed errors, a log line and metrics."""

import errno
import itertools
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from missionmatch.exceptions import InvalidInput, MissionMatchError, StorageFull
from missionmatch.status import set_status
from missionmatch_server.access import rule_for
from missionmatch_server.callers import Callers
from missionmatch_server.dispatch import Work
from missionmatch_server.exchange import Exchange
from missionmatch_server.expansion import check_expansion
from missionmatch_server.identity import Identity
from missionmatch_server.logs import log, log_fault
from missionmatch_server.shares import Shares

Observer = Callable[[str, str, float], None]
Answer = Callable[[Message | Exception | None], None]
Shortcut = Callable[[Any, Answer], None]
"""A way to answer a small request without a worker. It runs on the dispatching thread, so it never waits.

It raises, or sees that `Answer` is called once, from any thread: with the reply, with an error, or with None
to leave the request to the servicer's method.
"""

LARGEST_SHORTCUT = 4_096  # Bytes of a request. All other calls wait while a shortcut runs.

_PROCESS = secrets.token_hex(6)
_NUMBERS = itertools.count(1)
_thread = threading.local()


@dataclass(slots=True)
class Call:
    """The call in hand. `request_id` is the request's own, or one made here for the log."""

    caller: Identity
    request_id: str
    started: float
    organisation: str = ""
    give_back: Callable[[], None] | None = None  # Its share, if it is a stream.


def current_call() -> Call:
    return cast(Call, _thread.call)


class GuardedMethod:
    """One RPC. It takes bytes, so that access is checked before anything is decoded."""

    def __init__(
        self,
        method: MethodDescriptor,
        servicer: object,
        callers: Callers,
        allow_demos: bool,
        observe: Observer | None,
        shares: Shares,
        shortcut: Shortcut | None = None,
    ) -> None:
        self.takes_stream = method.client_streaming
        self._shortcut = shortcut
        self._shares = shares if method.client_streaming or method.server_streaming else None
        self._method = method
        self._name = f"{method.containing_service.name}/{method.name}"
        self._behaviour = getattr(servicer, method.name)
        self._request_class = GetMessageClass(method.input_type)
        self._has_request_id = "request_id" in method.input_type.fields_by_name
        self._rule = rule_for(method, allow_demos=allow_demos)
        self._callers = callers
        self._observe = observe

    def start(self, payload: bytes | None, exchange: Exchange, hand_over: Callable[[Work], None]) -> None:
        if not self._shortcut or payload is None or len(payload) > LARGEST_SHORTCUT:
            hand_over(partial(self._run, payload, exchange))
            return
        call = _new_call()

        def answer(outcome: Message | Exception | None) -> None:
            if outcome is None:
                hand_over(partial(self._run, payload, exchange))
            elif isinstance(outcome, Exception):
                self._finish(exchange, call, self._fail(outcome, exchange, call))
            else:
                self._finish(exchange, call, "OK", outcome.SerializeToString())

        try:
            self._shortcut(self._admitted(payload, exchange, call), answer)
        except Exception as error:
            answer(error)

    def _run(self, payload: bytes | None, exchange: Exchange) -> None:
        call, code, reply = _new_call(), "OK", None
        try:
            request = self._admitted(payload, exchange, call)
            if not self._method.server_streaming:
                reply = self._behaviour(request, exchange).SerializeToString()
            elif not all(
                exchange.send(each.SerializeToString()) for each in self._behaviour(request, exchange)
            ):
                raise grpc.RpcError
        except BaseException as error:  # A panic too, or a stream's share would never be given back.
            code = self._fail(error, exchange, call)
        self._finish(exchange, call, code, reply)

    def _admitted(self, payload: bytes | None, exchange: Exchange, call: Call) -> Any:
        """The request, or the stream of them, once the caller may make it."""
        call.caller = self._callers.identify(exchange.peer_identities())
        self._rule.admit(call.caller)
        if self._shares:
            call.give_back = self._shares.take(call.caller.holder)
        first = next(exchange, None) if self.takes_stream else payload
        if first is None:
            raise InvalidInput("The stream is empty. Send at least one message.")
        request = self._decoded(first)
        if self._has_request_id and request.request_id:
            call.request_id = request.request_id[:200]
        if self._rule.has_organisation:
            self._rule.admit_to(call.caller, request.organisation)
            call.organisation = request.organisation
        return self._stream(request, exchange, call) if self.takes_stream else request

    def _stream(self, first: Any, exchange: Exchange, call: Call) -> Iterator[Any]:
        yield first
        for payload in exchange:
            request = self._decoded(payload)
            if self._rule.has_organisation and request.organisation not in ("", call.organisation):
                raise InvalidInput("differs from the first message's. Leave it empty.", field="organisation")
            yield request
        # gRPC can end the stream of a caller who has gone as if it were complete. It knows by the next read.
        next(exchange, None)
        if not exchange.is_active():
            raise grpc.RpcError

    def _decoded(self, payload: bytes) -> Any:
        check_expansion(payload, self._method.input_type)
        try:
            return self._request_class.FromString(payload)
        except (DecodeError, UnicodeDecodeError):
            name = self._method.input_type.full_name
            raise InvalidInput(
                f"The bytes are not a {name}. Encode it from the protos, with text in UTF-8."
            ) from None

    def _fail(self, error: BaseException, exchange: Exchange, call: Call) -> str:
        if not isinstance(error, MissionMatchError):
            if not exchange.is_active() and isinstance(error, grpc.RpcError):
                exchange.set_code(grpc.StatusCode.CANCELLED)
                return "CANCELLED"
            log_fault("fault", error, method=self._name, request_id=call.request_id)
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                error = StorageFull("The service's disk is full, and nothing was written. Free some space.")
            else:
                error = MissionMatchError(
                    f"The service failed. Its log has the fault, under {call.request_id}."
                )
        set_status(cast(grpc.ServicerContext, exchange), error)
        return error.code

    def _finish(self, exchange: Exchange, call: Call, code: str, reply: bytes | None = None) -> None:
        self._report(call, code)
        exchange.finish(reply)

    def _report(self, call: Call, code: str) -> None:
        seconds = time.perf_counter() - call.started
        if call.give_back:
            call.give_back()
        if self._observe:
            self._observe(self._name, code, seconds)
        if code != "OK" or self._rule.roles is not None:  # Passing health checks would drown the rest.
            log(
                "info" if code == "OK" else "warning",
                "call",
                method=self._name,
                code=code,
                request_id=call.request_id,
                holder=call.caller.holder,
                organisation=call.organisation,
                milliseconds=round(seconds * 1000, 2),
            )


class GuardedWatch(GuardedMethod):
    """A health watch, which is sent each change as it happens and holds no worker in between."""

    def _run(self, payload: bytes | None, exchange: Exchange) -> None:
        def send(reply: Message | None) -> None:
            if reply is None:
                exchange.finish()
            else:
                exchange.send(reply.SerializeToString())

        call = _new_call()
        try:
            self._behaviour(self._admitted(payload, exchange, call), exchange, send)
        except Exception as error:
            self._finish(exchange, call, self._fail(error, exchange, call))
            return
        if call.give_back:
            exchange.add_callback(call.give_back)
            call.give_back = None
        self._report(call, "OK")


_NOBODY = Identity("", None, frozenset())


def _new_call() -> Call:
    _thread.call = call = Call(_NOBODY, f"{_PROCESS}-{next(_NUMBERS)}", time.perf_counter())
    return call
