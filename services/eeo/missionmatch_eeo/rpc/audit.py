"""The part of ComplianceService that needs no database. A private process serves this alone."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NoReturn

import grpc

from missionmatch.eeo.v1 import compliance_pb2 as pb
from missionmatch.exceptions import StateConflict
from missionmatch.settings import Settings, variable
from missionmatch_eeo.rpc import checks
from missionmatch_server.calls import current_call
from missionmatch_server.logs import log


def audit_file(
    requests: Iterator[pb.AuditFileRequest], settings: Settings, context: grpc.ServicerContext
) -> Iterator[pb.AuditFileResponse]:
    # A private process listens before it has loaded these, and receives the files while it loads Polars.
    from missionmatch_eeo.impact.report import build_report
    from missionmatch_eeo.rpc import delivery, uploads

    holder, first = current_call().caller.holder, next(requests)
    scope, options = checks.scope(first.scope, settings), checks.options(first.options)
    delivery.check(first.delivery)
    limits = uploads.limits(settings, context)
    with uploads.spooled((request.part for request in chain([first], requests)), limits) as files:
        from missionmatch_eeo.intake.audit import count_applicants

        counted = count_applicants(
            files, first.mapping, limits, first_day=scope.first_day, last_day=scope.last_day, jobs=scope.jobs
        )
    yield pb.AuditFileResponse(reading=counted.reading)
    if counted.counts is None:
        return
    provenance = replace(
        counted.counts.provenance, files=[file.name for file in files], created_at=datetime.now(UTC)
    )
    report = build_report(replace(counted.counts, provenance=provenance), options)
    made = delivery.documents(report, first.delivery)
    log("info", "files audited", holder=holder, files=len(files))
    for part in delivery.parts(delivery.summarise(report, holder), report, made, first.delivery):
        yield pb.AuditFileResponse(part=part)


class AuditsOnly:
    """ComplianceService in a process that has no database."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def AuditFile(
        self, requests: Iterator[pb.AuditFileRequest], context: grpc.ServicerContext
    ) -> Iterator[pb.AuditFileResponse]:
        return audit_file(requests, self._settings, context)

    def _refuse(self, request: Any, context: grpc.ServicerContext) -> NoReturn:
        raise StateConflict(
            f"This EEO service only audits files. To store anything, set {variable('eeo_database')}."
        )

    ImportDemographics = CreateReport = ListReports = GetReport = _refuse
