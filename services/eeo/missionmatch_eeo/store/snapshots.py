"""The events and answers that bear on a report, at one moment, and the counts that follow from them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from difflib import get_close_matches
from functools import partial

import numpy as np
import polars as pl

from missionmatch.exceptions import InvalidInput, LimitExceeded, NotFound, Violation
from missionmatch_eeo.answers import Answered
from missionmatch_eeo.counting.applications import Applications, who_counts
from missionmatch_eeo.counting.bearing import bearing_on
from missionmatch_eeo.counting.periods import periods
from missionmatch_eeo.counting.stages import middle_eastern_in_white, tally
from missionmatch_eeo.impact.counts import Counts, Provenance, Stage
from missionmatch_eeo.impact.groups import counted_as_white
from missionmatch_eeo.scope import Scope
from missionmatch_eeo.store import blocks, copying, demographics, organisations
from missionmatch_eeo.store.databases import Databases
from missionmatch_eeo.store.organisations import Head
from missionmatch_server.identity import is_demo
from missionmatch_server.login import Connection

MAX_PERIODS = 40


@dataclass(frozen=True, slots=True)
class Snapshot:
    organisation: str
    head: Head
    scope: Scope
    jobs: list[int]  # The labels of the scope's.
    events: pl.DataFrame
    labels: dict[int, str]
    applications: Applications
    answered: list[Answered]
    unmatched_ids: int


def take(databases: Databases, organisation: str, scope: Scope) -> Snapshot:
    """It includes every entry, and so every erasure, that was committed before this call."""
    while True:
        copied = copying.catch_up(databases, organisation)
        if not copied.sequence:
            raise NotFound(
                f"{organisation} has no record yet. Check its name, or screen some candidates first.",
                field="organisation",
            )
        with databases.eeo.connection() as connection, connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            head = organisations.head(connection, organisation)
            if head.sequence >= copied.sequence:  # Otherwise the copy was discarded just now.
                return _read(connection, organisation, head, scope)


def _read(connection: Connection, organisation: str, head: Head, scope: Scope) -> Snapshot:
    labels, bounds = blocks.read_labels(connection, organisation), blocks.bounds(connection, organisation)
    jobs = _job_labels(scope, {labels[job]: job for its in bounds.values() for job in its.jobs})
    events = bearing_on(
        scope.first_day, scope.last_day, bounds, partial(blocks.read, connection, organisation)
    )
    # The database gathers the answers while this process works through the events.
    with ThreadPoolExecutor(1) as meanwhile:
        gathering = meanwhile.submit(demographics.read, connection, organisation, events["person"].to_numpy())
        applications = who_counts(events, scope.first_day, scope.last_day, jobs)
    answered, unmatched_ids = gathering.result(), demographics.count_unmatched(connection, organisation)
    return Snapshot(organisation, head, scope, jobs, events, labels, applications, answered, unmatched_ids)


def count(snapshot: Snapshot, *, green_only: bool = False, by: str = "") -> Counts:
    scope, events, counted = snapshot.scope, snapshot.events, snapshot.applications
    stages = tally(events, counted, snapshot.answered, snapshot.labels, green_only=green_only)
    versions = {cell.model_version for stage in stages for cell in stage.cells} - {""}
    positions = np.concatenate([counted.screening.positions, counted.overall.positions])
    days = events["day"].to_numpy()[positions]
    folded = middle_eastern_in_white(events["person"].to_numpy()[positions], snapshot.answered)
    return Counts(
        [*stages, *(_trend(snapshot, by, green_only) if by else ())],
        Provenance(
            demo_data=is_demo(snapshot.organisation),
            organisation=snapshot.organisation,
            from_date=scope.first_day,
            to_date=scope.last_day,
            jobs=scope.jobs,
            model_versions=sorted(versions),
            sequence=snapshot.head.sequence,
            chain_head=snapshot.head.hash.hex(),
            unmatched_ids=snapshot.unmatched_ids,
            split_by=by,
            earliest_date=date.fromordinal(int(days.min())) if len(days) else None,
            latest_date=date.fromordinal(int(days.max())) if len(days) else None,
        ),
        not_tested=[counted_as_white(folded)] if folded else [],
    )


def _trend(snapshot: Snapshot, by: str, green_only: bool) -> list[Stage]:
    """Each period is counted as a report on that period alone would count it."""
    scope, events, jobs = snapshot.scope, snapshot.events, snapshot.jobs
    days = (events.filter(pl.col("job").is_in(jobs)) if jobs else events)["day"].unique()
    found = periods(map(date.fromordinal, days), by, scope.first_day, scope.last_day)
    if len(found) > MAX_PERIODS:
        raise LimitExceeded(
            f"the record spans {len(found)} {by}s, past the limit of {MAX_PERIODS}. Give a shorter period.",
            field="by",
        )
    stages = []
    for name, first_day, last_day in found:
        counted = who_counts(events, first_day, last_day, jobs)
        for stage in tally(events, counted, snapshot.answered, snapshot.labels, green_only=green_only):
            if stage.cells:
                groups = [cell for cell in stage.groups if not cell.condition]
                stages.append(replace(stage, part=name, groups=groups, gates=(), scores=()))
    return stages


def _job_labels(scope: Scope, jobs: dict[str, int]) -> list[int]:
    """A misspelt job would otherwise drop out of the report unseen."""
    problems = []
    for job in [job for job in scope.jobs if job not in jobs][:10]:
        near = get_close_matches(job, list(jobs), n=1)
        remedy = f"Did you mean {near[0]!r}?" if near else "Use a requirement's id."
        problems.append(Violation("scope.jobs", f"nobody has been screened for {job!r}. {remedy}"))
    if problems:
        raise InvalidInput(violations=problems)
    return [jobs[job] for job in scope.jobs]
