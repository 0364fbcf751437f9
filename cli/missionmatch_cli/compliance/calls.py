"""ComplianceService's streamed calls, each as one function. Files are sent as they are, unread."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from missionmatch import Overloaded, Unavailable
from missionmatch.eeo.v1 import compliance_pb2 as pb
from missionmatch.eeo.v1.files_pb2 import FileReading
from missionmatch.settings import Settings
from missionmatch_cli.output import progress

if TYPE_CHECKING:
    from missionmatch import Client

PIECE_BYTES = 256 * 1024  # Larger ones are no faster, and both ends hold several.
RETRY_SECONDS = 5.0

T = TypeVar("T")
Upload = TypeVar("Upload", pb.AuditFileRequest, pb.ImportDemographicsRequest)


@dataclass(slots=True)
class Delivered:
    """A streamed report, put together. `documents` are in the order asked."""

    summary: pb.ReportSummary = field(default_factory=pb.ReportSummary)
    report: bytearray = field(default_factory=bytearray)
    documents: list[bytearray] = field(default_factory=list)

    def add(self, part: pb.ReportPart) -> None:
        if part.HasField("summary"):
            self.summary = part.summary
        elif part.HasField("report"):
            self.report += part.report
        elif part.HasField("document"):
            if part.document.index == len(self.documents):
                self.documents.append(bytearray())
            self.documents[part.document.index] += part.document.content


def audit(
    client: "Client", request: pb.AuditFileRequest, files: Sequence[Path]
) -> tuple[FileReading, Delivered]:
    def attempt(requests: Iterator[pb.AuditFileRequest]) -> tuple[FileReading, Delivered]:
        reading, *rest = client.compliance.AuditFile(requests)
        return reading.reading, _gathered(reply.part for reply in rest)

    return _uploading(attempt, request, files)


def import_answers(
    client: "Client", request: pb.ImportDemographicsRequest, files: Sequence[Path]
) -> pb.ImportDemographicsResponse:
    request.request_id = request.request_id or secrets.token_hex(16)
    return _uploading(client.compliance.ImportDemographics, request, files)


def create_report(client: "Client", request: pb.CreateReportRequest) -> Delivered:
    request.request_id = request.request_id or secrets.token_hex(16)
    with progress("Counting"):
        return _retried(lambda: _gathered(reply.part for reply in client.compliance.CreateReport(request)))


def get_report(client: "Client", request: pb.GetReportRequest) -> Delivered:
    return _retried(lambda: _gathered(reply.part for reply in client.compliance.GetReport(request)))


def check_sizes(files: Sequence[Path], settings: Settings) -> None:
    """The service would refuse them too, but only after the upload."""
    if (size := sum(file.stat().st_size for file in files)) > settings.max_file_bytes:
        from missionmatch_tables import Limits

        Limits.of(settings).check_bytes(size, ", ".join(map(str, files)))


def _uploading(send: Callable[[Iterator[Upload]], T], first: Upload, files: Sequence[Path]) -> T:
    regular = all(file.is_file() for file in files)

    def attempt() -> T:
        size = sum(file.stat().st_size for file in files) if regular else None
        with progress("Sending and reading", size) as advance:
            return send(_requests(first, files, advance))

    # A pipe cannot be read again, and its remainder would pass for the whole.
    return _retried(attempt) if regular else attempt()


def _requests(first: Upload, files: Sequence[Path], advance: Callable[[int], None]) -> Iterator[Upload]:
    yield first
    names = [file.name for file in files]
    for file in files:
        name = file.name if names.count(file.name) == 1 else str(file)[-255:]
        with file.open("rb") as content:
            yield type(first)(part=pb.FilePart(name=name.encode(errors="replace").decode()))
            while piece := content.read(PIECE_BYTES):
                yield type(first)(part=pb.FilePart(content=piece))
                advance(len(piece))


def _gathered(parts: Iterable[pb.ReportPart]) -> Delivered:
    delivered = Delivered()
    for part in parts:
        delivered.add(part)
    return delivered


def _retried(attempt: Callable[[], T]) -> T:
    """The client repeats only calls that are not streams. These are safe to repeat from the start."""
    give_up, pause = None, 0.05
    while True:
        try:
            return attempt()
        except (Unavailable, Overloaded):
            give_up = give_up or time.monotonic() + RETRY_SECONDS
            if time.monotonic() + pause >= give_up:
                raise
        time.sleep(pause)
        pause = min(pause * 2, 1.0)
