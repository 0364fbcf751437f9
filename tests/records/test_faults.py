from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace

import pytest

from bench import faults
from bench.faults_audit import Acknowledged, audit
from missionmatch.exceptions import Overloaded, StorageFull, Unavailable
from missionmatch.scoring.v1.scoring_pb2 import ScoreCandidateRequest
from missionmatch_scoring.records.schema import open_records
from tests.records.organisation import Organisation, job, person


@contextmanager
def failing(owner, table, organisation, action, *, at_commit=False):
    """Every change to one organisation's rows in `table` runs `action`."""
    owner.execute(
        f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {action}; RETURN NULL; END $$"
    )
    try:
        for event, row in (("INSERT", "NEW"), ("DELETE", "OLD")):
            owner.execute(
                f"CREATE CONSTRAINT TRIGGER fail_{event} AFTER {event} ON {table} "
                f"{'INITIALLY DEFERRED' if at_commit else ''} FOR EACH ROW "
                f"WHEN ({row}.organisation = '{organisation}') EXECUTE FUNCTION fail()"
            )
        yield
    finally:
        owner.execute("DROP FUNCTION fail CASCADE")


@pytest.mark.parametrize("at_commit", [False, True])
@pytest.mark.parametrize("table", ["entries", "bodies", "candidate_evaluations", "requests"])
def test_a_full_disk_at_any_step_gives_an_error_and_no_damage(acme, owner, table, at_commit):
    head = acme.screen("ann").receipt.head

    with failing(owner, table, acme.name, "RAISE disk_full", at_commit=at_commit), pytest.raises(StorageFull):
        acme.screen_all(["bob", "cy"], request_id="once")

    assert acme.verify().head == head
    assert acme.screen_all(["bob", "cy"], request_id="once").receipt.entries == 4
    assert acme.verify(head).intact


def test_an_erasure_that_fails_part_of_the_way_leaves_no_entry(acme, owner):
    head = acme.screen("ann").receipt.head

    with failing(owner, "bodies", acme.name, "RAISE disk_full"), pytest.raises(StorageFull):
        acme.erase("ann")

    verdict = acme.verify()
    assert (verdict.head, verdict.erased_bodies) == (head, 0)


def test_a_locked_organisation_sheds_its_callers_and_holds_back_no_other(acme, owner, replicas, settings):
    stuck, other = (Organisation(name, replicas[0]) for name in (acme.name, f"{acme.name}-other"))
    callers = settings.workers + 8

    with ThreadPoolExecutor(callers) as threads, owner.transaction():
        owner.execute("SELECT lock_chain(%s)", [stuck.name])
        calls = [threads.submit(stuck.screen, f"c{n}") for n in range(callers)]
        shed, _ = wait(calls, timeout=15, return_when="FIRST_COMPLETED")
        assert {type(call.exception()) for call in shed} == {Overloaded}
        assert other.screen("ann").sequence == 4
        assert not all(call.done() for call in calls)

    served = {call.result().result.candidate_id for call in calls if not call.exception()}
    assert served == {each["candidate_id"] for each in acme.payloads("aedt.score.served")}
    assert len(served) >= settings.workers // 4


def test_commits_are_durable_even_where_the_server_says_otherwise(settings):
    url = f"{settings.records_database}&options=-csynchronous_commit%3Doff"
    database = open_records(replace(settings, records_database=url))
    with database.connection() as connection:
        setting = connection.execute("SHOW synchronous_commit").fetchone()
    database.close()

    assert setting == ("on",)


def test_with_its_database_away_screening_is_unavailable_scoring_goes_on_and_both_recover(own_stack, org):
    acme = Organisation(org, own_stack.client("platform", retry_for=0), own_stack.client("custodian"))
    first = acme.screen("ann", request_id="first")
    process = own_stack.daemon("scoring-1").pid

    own_stack.kill("records-db")

    for _ in range(4):
        with pytest.raises(Unavailable):
            acme.screen("bob")
    pure = acme.platform.scoring.ScoreCandidate(
        ScoreCandidateRequest(candidate=person("ann"), requirement=job())
    )
    assert pure.result == first.result

    own_stack.up()

    assert own_stack.daemon("scoring-1").pid == process
    assert acme.screen("ann", request_id="first") == first
    assert acme.screen("bob").sequence == 6


def test_a_short_fault_run_loses_and_doubles_nothing(own_stack, org):
    result = faults.run(own_stack, screenings=1_500, faults=5, seed=7, name=org)

    assert +result.failures == {}
    assert len(result.faults) == 5
    assert result.figures["evaluations that replay the same"] >= 1_500
    assert result.figures["calls that had to be repeated"] > 0


def test_the_fault_runs_audit_notices_a_loss_and_a_double(acme, stack):
    reply = acme.screen("ann")
    acme.screen("ann")
    reply.receipt.head.sequence = 9

    _, failures = audit(stack, [acme.name], [Acknowledged.of([reply.result], [9], reply.receipt)])

    assert set(+failures) == {
        "acknowledged screenings lost",
        "screenings doubled",
        "receipts not on the chain",
        "EEO reports whose totals or head differ",
    }
