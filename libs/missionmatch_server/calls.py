"""What surrounds every handler: decoding, the access table, typed errors, a log line and metrics."""

import errno
import itertools
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, cast

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass

from missionmatch.exceptions import InvalidInput, MissionMatchError, StorageFull
from missionmatch.status import set_status
from missionmatch_server.access import rule_for
from missionmatch_server.callers import Callers
from missionmatch_server.expansion import check_expansion
from missionmatch_server.identity import Identity
from missionmatch_server.logs import log, log_fault
from missionmatch_server.shares import Shares

Observer = Callable[[str, str, float], None]

_PROCESS = secrets.token_hex(6)
_NUMBERS = itertools.count(1)
_thread = threading.local()


@dataclass(slots=True)
class Call:
    """The call in hand. `request_id` is the request's own, or one made here for the log."""

    caller: Identity
    request_id: str
    organisation: str = ""
    give_back: Callable[[], None] | None = None  # Its share, if it is a stream.


def current_call() -> Call:
    return cast(Call, _thread.call)


class GuardedMethod:
    """One RPC. Interceptors cannot see the peer, so the handler itself is wrapped."""

    def __init__(
        self,
        method: MethodDescriptor,
        servicer: object,
        callers: Callers,
        allow_demos: bool,
        observe: Observer | None,
        shares: Shares,
    ) -> None:
        self._shares = shares if method.client_streaming or method.server_streaming else None
        self._method = method
        self._name = f"{method.containing_service.name}/{method.name}"
        self._behaviour = getattr(servicer, method.name)
        self._request_class = GetMessageClass(method.input_type)
        self._has_request_id = "request_id" in method.input_type.fields_by_name
        self._rule = rule_for(method, allow_demos=allow_demos)
        self._callers = callers
        self._observe = observe

    def handler(self) -> "grpc.RpcMethodHandler[Any, Any]":
        """With no codecs: gRPC would answer a malformed message with INTERNAL, before checking access."""
        takes = "stream" if self._method.client_streaming else "unary"
        gives = "stream" if self._method.server_streaming else "unary"
        handler: grpc.RpcMethodHandler[Any, Any] = getattr(grpc, f"{takes}_{gives}_rpc_method_handler")(
            self._replies if self._method.server_streaming else self._reply
        )
        return handler

    def pushing_handler(self) -> "grpc.RpcMethodHandler[Any, Any]":
        """For a health watch, which is sent each change as it happens and holds no worker in between."""

        def watch(
            payload: bytes, context: grpc.ServicerContext, send: Callable[[bytes | None], None]
        ) -> None:
            started, call, code = time.perf_counter(), _new_call(), "OK"
            try:
                request = self._admitted(payload, context, call)
                self._behaviour(request, context, lambda reply: send(reply and reply.SerializeToString()))
                if call.give_back and context.add_callback(call.give_back):
                    call.give_back = None
            except Exception as error:
                code = self._fail(error, context, call)
                send(None)
            self._finish(call, code, started)

        watch.experimental_non_blocking = True  # type: ignore[attr-defined]
        return grpc.unary_stream_rpc_method_handler(watch)

    def _reply(self, payload: Any, context: grpc.ServicerContext) -> bytes:
        started, call, code = time.perf_counter(), _new_call(), "OK"
        try:
            reply: bytes = self._behaviour(
                self._admitted(payload, context, call), context
            ).SerializeToString()
        except BaseException as error:  # A panic in an extension module is not an Exception.
            reply, code = b"", self._fail(error, context, call)
        self._finish(call, code, started)
        return reply

    def _replies(self, payload: Any, context: grpc.ServicerContext) -> Iterator[bytes]:
        started, call, code = time.perf_counter(), _new_call(), "CANCELLED"
        try:
            for reply in self._behaviour(self._admitted(payload, context, call), context):
                yield reply.SerializeToString()
            code = "OK"
        except GeneratorExit:
            raise
        except BaseException as error:
            code = self._fail(error, context, call)
        finally:
            self._finish(call, code, started)

    def _admitted(self, payload: Any, context: grpc.ServicerContext, call: Call) -> Any:
        """The request, or the stream of them, once the caller may make it."""
        call.caller = self._callers.identify(context)
        self._rule.admit(call.caller)
        if self._shares:
            call.give_back = self._shares.take(call.caller.holder)
        streaming = self._method.client_streaming
        first = next(payload, None) if streaming else payload
        if first is None:
            raise InvalidInput("The stream is empty. Send at least one message.")
        request = self._decoded(first)
        if self._has_request_id and request.request_id:
            call.request_id = request.request_id[:200]
        if self._rule.has_organisation:
            self._rule.admit_to(call.caller, request.organisation)
            call.organisation = request.organisation
        return self._stream(request, payload, context, call) if streaming else request

    def _stream(
        self, first: Any, rest: Iterator[bytes], context: grpc.ServicerContext, call: Call
    ) -> Iterator[Any]:
        yield first
        for payload in rest:
            request = self._decoded(payload)
            if self._rule.has_organisation and request.organisation not in ("", call.organisation):
                raise InvalidInput("differs from the first message's. Leave it empty.", field="organisation")
            yield request
        # gRPC can end the stream of a caller who has gone as if it were complete. It knows by the next read.
        next(rest, None)
        if not context.is_active():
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

    def _fail(self, error: BaseException, context: grpc.ServicerContext, call: Call) -> str:
        if not isinstance(error, MissionMatchError):
            if not context.is_active() and isinstance(error, grpc.RpcError):
                return "CANCELLED"
            log_fault("fault", error, method=self._name, request_id=call.request_id)
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                error = StorageFull("The service's disk is full, and nothing was written. Free some space.")
            else:
                error = MissionMatchError(
                    f"The service failed. Its log has the fault, under {call.request_id}."
                )
        set_status(context, error)
        return error.code

    def _finish(self, call: Call, code: str, started: float) -> None:
        seconds = time.perf_counter() - started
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


_NOBODY = Identity("", None, frozenset())


def _new_call() -> Call:
    _thread.call = call = Call(_NOBODY, f"{_PROCESS}-{next(_NUMBERS)}")
    return call
