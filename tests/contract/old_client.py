"""A client that knows only one release's protos, as a caller compiled against them would.

It cannot see a field that was added since, so adding one breaks no recording.
"""

from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, json_format
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2, status_pb2

from missionmatch.channel import open_channel

# Only the presence of these is promised. They vary by run, by machine's arithmetic, or are wording.
BY_RUN = {
    "hash",
    "chain_head",
    "report_id",
    "recorded_at",
    "created_at",
    "last_fetched_at",
    "data",
    "content",
    "signed_at",
    "certificate",
}
BY_MACHINE = {"cosine", "lowest", "median", "highest", "lowest_safe_threshold"}
WORDING = {
    *("summary", "detail", "message", "description", "note", "meaning", "method", "case", "conditions"),
    *("headline", "sentence", "warning", "warnings", "selected_means", "condition", "evidence"),
}
PRESENT = "(present)"
LAST_REPORT = "(the last report_id)"
TODAY = "(today)"  # A call that names no `as_of` is scored as of the day it is made.

_LISTED = 3  # Of a longer list, a recording keeps this many items and the length.


class OldClient:
    def __init__(self, image, channel_for):
        self._pool = descriptor_pool.DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(image.read_bytes()).file:
            self._pool.Add(file)
        self._channel_for = channel_for
        self._report_id = ""
        self._first_day = _today()

    def call(self, rpc, role, requests):
        """What is promised of the answer: {"replies": [...]} or {"error": {...}}."""
        method = self._pool.FindMethodByName(rpc.replace("/", "."))
        reply_type = GetMessageClass(method.output_type)
        # On the wire, every kind of RPC is a stream both ways.
        send = self._channel_for(rpc.split(".")[1], role).stream_stream(f"/{rpc}")
        payloads = [self._encoded(request, method.input_type) for request in requests]
        try:
            replies = [reply_type.FromString(reply) for reply in send(iter(payloads), timeout=240)]
        except grpc.RpcError as failure:
            return {"error": _error(failure)}
        return {"replies": [self._promised("", _plain(reply)) for reply in replies]}

    def _encoded(self, request, descriptor):
        request = {
            name: self._report_id if value == LAST_REPORT else value for name, value in request.items()
        }
        return json_format.ParseDict(request, GetMessageClass(descriptor)()).SerializeToString()

    def _promised(self, name, value):
        if name == "report_id":
            self._report_id = value
        if name == "signature":
            value = value | {"value": PRESENT}
        if isinstance(value, dict):
            return {key: self._promised(key, item) for key, item in value.items()}
        if value and name in BY_RUN | BY_MACHINE | WORDING:
            return PRESENT
        if value in (self._first_day, _today()):
            return TODAY
        if name == "models":
            return value[:1]  # Later versions join the list.
        if isinstance(value, list):
            items = [self._promised("", item) for item in value]
            return items if len(items) <= _LISTED else [*items[:_LISTED], f"(of {len(items)})"]
        return value


@contextmanager
def old_client(image, stack):
    with ExitStack() as opened:

        def channel_for(service, role):
            channel = open_channel(service, stack.addresses()[service], stack.certificate(role))
            return opened.enter_context(channel)

        yield OldClient(image, channel_for)


def _today():
    return datetime.now(UTC).date().isoformat()


def _plain(reply):
    return json_format.MessageToDict(
        reply, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def _error(failure):
    metadata = dict(failure.trailing_metadata())
    status = status_pb2.Status.FromString(metadata.get("grpc-status-details-bin", b""))
    info, bad_request = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in status.details:
        detail.Unpack(info) or detail.Unpack(bad_request)
    fields = [violation.field for violation in bad_request.field_violations]
    return {"code": failure.code().name, "domain": info.domain, "reason": info.reason, "fields": fields}
