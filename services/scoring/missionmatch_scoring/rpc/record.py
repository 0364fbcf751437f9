"""RecordService: the custodian's calls."""

from collections.abc import Iterator

import grpc

from missionmatch.credentials import Credentials, credentials_folder
from missionmatch.exceptions import LimitExceeded
from missionmatch.record.export import export_lines
from missionmatch.record.signatures import sign
from missionmatch.scoring.v1 import record_pb2 as pb
from missionmatch.scoring.v1.entry_pb2 import Checkpoint
from missionmatch.scoring.v1.record_pb2_grpc import RecordServiceServicer
from missionmatch_scoring.ranking.index.saved import SavedSegments
from missionmatch_scoring.records import custody, restoring
from missionmatch_scoring.records.commit import Appended, Write
from missionmatch_scoring.records.pages import read_entries
from missionmatch_scoring.records.queries.history import read_history
from missionmatch_scoring.records.queries.replay import replay_record
from missionmatch_scoring.records.queries.verification import verify_record
from missionmatch_scoring.records.state import read_state
from missionmatch_scoring.records.writer import Writer
from missionmatch_scoring.rpc.writes import WriteChecks, receipt_of
from missionmatch_scoring.scorer import Scorers
from missionmatch_scoring.wire.checks import check_id
from missionmatch_server.database import Database
from missionmatch_server.ledger import Ledger

Context = grpc.ServicerContext

EXPORT_CHUNK_BYTES = 1 << 20
MOST_CHECKPOINTS = 100_000


class RecordService(RecordServiceServicer):
    def __init__(self, database: Database, writer: Writer, scorers: Scorers) -> None:
        self._database = database
        self._writer = writer
        self._scorers = scorers
        self._limits = scorers.limits
        self._ledger = Ledger(scorers.limits.ledger_folder, "scoring")
        self._credentials = Credentials.from_folder(credentials_folder(scorers.limits))
        self._saved_index = SavedSegments(database, scorers.limits)

    def VerifyRecord(
        self, request: pb.VerifyRecordRequest, context: Context
    ) -> Iterator[pb.VerifyRecordResponse]:
        if len(request.checkpoints) > MOST_CHECKPOINTS:
            raise LimitExceeded(
                f"The limit is {MOST_CHECKPOINTS:,}. Verify them in parts.", field="checkpoints"
            )
        return verify_record(self._database, request.organisation, request.checkpoints)

    def ReplayRecord(
        self, request: pb.ReplayRecordRequest, context: Context
    ) -> Iterator[pb.ReplayRecordResponse]:
        self._head(request.organisation)
        return replay_record(self._database, self._scorers, request.organisation)

    def ExportRecord(
        self, request: pb.ExportRecordRequest, context: Context
    ) -> Iterator[pb.ExportRecordResponse]:
        self._head(request.organisation)
        entries = read_entries(self._database, request.organisation)
        chunk = bytearray()
        for line in export_lines(request.organisation, entries, with_bodies=not request.omit_bodies):
            if len(chunk) >= EXPORT_CHUNK_BYTES:
                yield pb.ExportRecordResponse(data=bytes(chunk))
                chunk.clear()
            chunk += line
        yield pb.ExportRecordResponse(data=bytes(chunk))

    def GetCheckpoint(self, request: pb.GetCheckpointRequest, context: Context) -> pb.GetCheckpointResponse:
        head = self._head(request.organisation)
        with self._database.connection() as connection:
            on_hold = custody.is_on_hold(connection, request.organisation)
        return pb.GetCheckpointResponse(
            checkpoint=head, on_hold=on_hold, signature=sign(head, self._credentials)
        )

    def GetCandidateHistory(
        self, request: pb.GetCandidateHistoryRequest, context: Context
    ) -> Iterator[pb.GetCandidateHistoryResponse]:
        check_id(request.candidate_id, "candidate_id", self._limits)
        for page in read_history(self._database, request.organisation, request.candidate_id):
            yield pb.GetCandidateHistoryResponse(entries=page)

    def VoidEvaluations(
        self, request: pb.VoidEvaluationsRequest, context: Context
    ) -> pb.VoidEvaluationsResponse:
        checks = WriteChecks(request, self._limits)
        checks.size(request.sequences, "sequences")
        checks.distinct(request.sequences, "sequences")
        checks.reason(request.reason)
        write = custody.void_evaluations(checks.accept(), list(request.sequences), request.reason)
        appended = self._writer.write(write)
        voided = len(appended.facts)
        return pb.VoidEvaluationsResponse(
            voided=voided, unchanged=len(request.sequences) - voided, receipt=receipt_of(appended)
        )

    def PlaceHold(self, request: pb.PlaceHoldRequest, context: Context) -> pb.PlaceHoldResponse:
        checks = WriteChecks(request, self._limits)
        checks.reason(request.reason)
        appended = self._write_for_good(custody.place_hold(checks.accept(), request.reason))
        return pb.PlaceHoldResponse(receipt=receipt_of(appended))

    def ReleaseHold(self, request: pb.ReleaseHoldRequest, context: Context) -> pb.ReleaseHoldResponse:
        checks = WriteChecks(request, self._limits)
        checks.reason(request.reason)
        appended = self._write_for_good(custody.release_hold(checks.accept(), request.reason))
        return pb.ReleaseHoldResponse(receipt=receipt_of(appended))

    def EraseCandidate(
        self, request: pb.EraseCandidateRequest, context: Context
    ) -> pb.EraseCandidateResponse:
        checks = WriteChecks(request, self._limits)
        checks.id(request.candidate_id, "candidate_id")
        checks.opaque(request.candidate_id, "candidate_id")
        write = custody.erase(checks.accept(), request.candidate_id, allow_missing=request.allow_missing)
        with self._saved_index.erasing(request.organisation, request.candidate_id):
            appended = self._write_for_good(write)
        return pb.EraseCandidateResponse(
            erased_bodies=appended.facts[-1]["erased_bodies"], receipt=receipt_of(appended)
        )

    def _write_for_good(self, write: Write) -> Appended:
        """One that no restore may undo."""
        appended = self._writer.write(write)
        restoring.note(self._ledger, appended)
        return appended

    def _head(self, organisation: str) -> Checkpoint:
        with self._database.connection() as connection:
            state = read_state(connection, organisation)
        custody.refuse_unknown_organisation(state)
        return Checkpoint(organisation=organisation, sequence=state.sequence, hash=state.hash.hex())
