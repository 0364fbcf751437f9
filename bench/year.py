"""A year of one organisation's hiring, put through the real services.

Every screening is of a different person, and everyone's answers are imported: the most that can need joining.
Each month's slates are decided in the next, so a month's report needs what lies on both sides of it.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import cycle, zip_longest

from bench.harness import timed
from bench.peers import applicant_file
from bench.people import REQUIREMENTS, candidates
from missionmatch.scoring.v1 import entry_pb2, screening_pb2
from tests.harness import Stack

ORGANISATION = "bench"
YEAR = 2025
REPLICAS = 2
JOBS = [f"REQ-{job:03}" for job in range(20)]
BATCH = 1000
SLATED, SELECTED = 20, 5  # Of each batch.

# Scoring takes the time from its database. The owner of this throwaway one puts a clock of its own ahead of
# PostgreSQL's, which no service's role could do. The entries are then written and chained as any others are.
_OWN_CLOCK = """
CREATE SCHEMA bench;
CREATE TABLE bench.clock AS SELECT interval '0' AS behind;
CREATE FUNCTION bench.clock_timestamp() RETURNS timestamptz LANGUAGE sql
    AS 'SELECT pg_catalog.clock_timestamp() - behind FROM bench.clock';
GRANT USAGE ON SCHEMA bench TO records_writer;
GRANT SELECT ON bench.clock TO records_writer;
ALTER ROLE records_writer SET search_path = public, bench, pg_catalog;
"""


def screened_in(month: int, rows: int) -> range:
    """The numbers of the people who are screened in a month."""
    return range(rows * max(0, month - 1) // 12, rows * month // 12)


def fill(stack: Stack, rows: int) -> None:
    seconds = timed(lambda: _hire(stack, rows))
    print(f"  screened {rows:,} people in {seconds:.0f} s", file=sys.stderr)
    with applicant_file(rows) as file:
        command = ("eeo", "import", file, "--org", ORGANISATION, "--consent-basis", "invented")
        seconds = timed(lambda: stack.run(*command).check_returncode())
    print(f"  imported their answers, and finished the copy, in {seconds:.0f} s", file=sys.stderr)
    for database in ("records", "eeo"):
        with stack.sql(database) as owner:
            owner.execute("VACUUM ANALYZE")  # Or autovacuum would do it during the measurement.
            (size,) = owner.execute("SELECT pg_database_size(current_database())").fetchone()
        print(f"  the {database} database holds {size / rows:,.0f} bytes a screening", file=sys.stderr)


def _hire(stack: Stack, rows: int) -> None:
    with stack.sql("records") as owner:
        owner.execute(_OWN_CLOCK)
    for replica in range(1, REPLICAS + 1):
        stack.kill(f"scoring-{replica}")  # A connection's search path is set as it opens.
    stack.up()
    screening = stack.client("platform").screening
    profiles = list(candidates(min(rows, 5 * BATCH + 1), 5))
    jobs = dict(zip(JOBS, cycle(REQUIREMENTS.values())))

    def screen(batch: range) -> None:
        job, slate = _job_and_slate(batch)
        about = {"organisation": ORGANISATION}
        request = screening_pb2.BatchScreenCandidatesRequest(origin=entry_pb2.ORIGIN_APPLIED, **about)
        for number in batch:
            pair = request.pairs.add(candidate=profiles[number % len(profiles)], requirement=jobs[job])
            pair.candidate.id, pair.requirement.id = f"C{number}", job
        screening.BatchScreenCandidates(request)
        screening.AddToSlate(
            screening_pb2.AddToSlateRequest(requirement_id=job, candidate_ids=slate, **about)
        )

    def decide(batch: range) -> None:
        job, slate = _job_and_slate(batch)
        request = screening_pb2.RecordDecisionsRequest(organisation=ORGANISATION)
        for place, candidate_id in enumerate(slate):
            outcome = "OUTCOME_SELECTED" if place < SELECTED else "OUTCOME_NOT_SELECTED"
            request.decisions.add(requirement_id=job, candidate_id=candidate_id, outcome=outcome)
        screening.RecordDecisions(request)

    def work(new: range, last_months: range) -> None:
        if new:
            screen(new)
        if last_months:
            decide(last_months)

    with stack.sql("records") as owner, ThreadPoolExecutor(4) as pool:
        for month in range(1, 13):
            owner.execute(
                "UPDATE bench.clock SET behind = now() - %s", [datetime(YEAR, month, 15, tzinfo=UTC)]
            )
            both = zip_longest(_batches(month, rows), _batches(month - 1, rows), fillvalue=range(0))
            list(pool.map(lambda batches: work(*batches), both))
            if month == 1:  # From its first report on, EEO copies the record as it grows.
                stack.run("eeo", "report", "--org", ORGANISATION).check_returncode()
        list(pool.map(decide, _batches(12, rows)))


def _batches(month: int, rows: int) -> list[range]:
    people = screened_in(month, rows)
    return [people[first : first + BATCH] for first in range(0, len(people), BATCH)]


def _job_and_slate(batch: range) -> tuple[str, list[str]]:
    return JOBS[batch.start // BATCH % len(JOBS)], [f"C{number}" for number in batch[:SLATED]]
