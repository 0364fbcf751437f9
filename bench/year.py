"""A year of one organisation's hiring, put through the real services.

Every screening is of a different person, and everyone's answers are imported: the most that can need joining.
Each month's slates are decided in the next, so a month's report needs what lies on both sides of it.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import cycle, islice, zip_longest

from bench.harness import timed
from bench.peers import applicant_file
from bench.people import REQUIREMENTS, candidates
from missionmatch.scoring.v1 import entry_pb2, screening_pb2
from tests.harness import Stack

ORGANISATION = "bench"
YEAR = 2025
REPLICAS = 2
JOBS = 20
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


def batches(rows: int, month: int) -> range:
    """The number of the first person in each of the month's batches."""
    count = rows // BATCH
    return range(count * (month - 1) // 12 * BATCH, count * month // 12 * BATCH, BATCH)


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
    profiles, requirements = list(candidates(min(rows, 5 * BATCH + 1), 5)), list(REQUIREMENTS.values())

    def screen(first: int) -> None:
        about, slate = _about(first)
        request = screening_pb2.BatchScreenCandidatesRequest(
            organisation=ORGANISATION, origin=entry_pb2.ORIGIN_APPLIED
        )
        requirement, start = requirements[first // BATCH % JOBS % len(requirements)], first % len(profiles)
        for number, profile in enumerate(islice(cycle(profiles), start, start + BATCH), first):
            pair = request.pairs.add(candidate=profile, requirement=requirement)
            pair.candidate.id, pair.requirement.id = f"C{number}", about
        screening.BatchScreenCandidates(request)
        screening.AddToSlate(
            screening_pb2.AddToSlateRequest(
                organisation=ORGANISATION, requirement_id=about, candidate_ids=slate
            )
        )

    def decide(first: int) -> None:
        about, slate = _about(first)
        request = screening_pb2.RecordDecisionsRequest(organisation=ORGANISATION)
        for place, candidate_id in enumerate(slate):
            outcome = "OUTCOME_SELECTED" if place < SELECTED else "OUTCOME_NOT_SELECTED"
            request.decisions.add(requirement_id=about, candidate_id=candidate_id, outcome=outcome)
        screening.RecordDecisions(request)

    def work(firsts: tuple[int | None, int | None]) -> None:
        for step, first in zip((screen, decide), firsts, strict=True):
            if first is not None:
                step(first)

    with stack.sql("records") as owner, ThreadPoolExecutor(3) as pool:
        for month in range(1, 13):
            owner.execute(
                "UPDATE bench.clock SET behind = now() - %s", [datetime(YEAR, month, 15, tzinfo=UTC)]
            )
            earlier = batches(rows, month - 1) if month > 1 else ()
            list(pool.map(work, zip_longest(batches(rows, month), earlier)))
        list(pool.map(decide, batches(rows, 12)))


def _about(first: int) -> tuple[str, list[str]]:
    """A batch's job, and its slate."""
    return f"REQ-{first // BATCH % JOBS:03}", [f"C{number}" for number in range(first, first + SLATED)]
