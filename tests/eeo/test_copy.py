"""The copy of the outcomes: it equals the record, and notices when the record changes under it."""

from itertools import pairwise

import polars as pl
import pytest

from missionmatch import NotFound, RecordBroken, StateConflict, StorageFull, Unavailable
from missionmatch.eeo.v1.compliance_pb2 import CreateReportRequest
from missionmatch_eeo.counting.bounds import Bounds
from missionmatch_eeo.counting.events import SCHEMA
from missionmatch_eeo.store import blocks
from tests.eeo.office import Office, section_of
from tests.harness import eventually
from tests.records.organisation import SOURCED, Organisation, job, person


def totals(report):
    return {section.stage: (section.selected, section.considered) for section in report.sections}


def tamper(stack, org, statement):
    with stack.sql("records") as owner:
        assert owner.execute(statement, {"org": org}).rowcount


def test_a_report_counts_what_was_screened_slated_and_decided(hiring, office):
    unfit = person("unfit", skills=["forklift operation"], years_experience=0)
    hiring.screen_all(["hired", "declined", "passed over", "left", "not slated", unfit])
    hiring.screen("lead", origin=SOURCED)
    assert totals(office.report())["screening"] == (5, 6)
    hiring.void(hiring.screen("mistake").sequence)
    hiring.slate("hired", "declined", "passed over", "left")
    hiring.decide("hired", "selected")
    hiring.decide("declined", "offer_declined")
    hiring.decide("left", "withdrawn")
    hiring.close()
    hiring.screen("hired", job("R2"))

    report, head = office.report(), hiring.checkpoint()
    assert totals(report) == {"screening": (6, 7), "selection": (2, 3), "overall": (2, 5), "scoring": (0, 7)}
    left_out = {left.reason: left.count for left in section_of(report, "overall").left_out}
    assert left_out == {"withdrawn": 1, "undecided": 1, "voided": 1, "not_applicant": 1}
    assert (report.provenance.sequence, report.provenance.model_versions) == (head.sequence, ["2.0.0"])
    assert totals(office.report(scope={"jobs": ["R2"]}))["screening"] == (1, 1)
    assert totals(office.report(scope={"to_date": "2020-01-01"}))["screening"] == (0, 0)


def test_an_organisation_with_no_record_has_no_report(office):
    office.identify("a")
    with pytest.raises(NotFound, match="no record"):
        office.report()


LAST = "(SELECT max(sequence) FROM entries WHERE organisation = %(org)s)"
CHANGES = {
    "tail cut": f"DELETE FROM entries WHERE organisation = %(org)s AND sequence = {LAST}",
    "all gone": "DELETE FROM entries WHERE organisation = %(org)s",
    "chain rewritten": "UPDATE entries SET hash = sha256(hash), previous_hash = sha256(previous_hash) "
    "WHERE organisation = %(org)s",
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_copied_history_stops_reports(stack, hiring, office, change):
    hiring.screen_all(["a", "b"])
    stored = office.create()
    tamper(stack, office.name, CHANGES[change])
    with pytest.raises(RecordBroken, match="log verify"):
        office.report()
    assert office.fetch(stored.summary.provenance.report_id).report == stored.report


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("DELETE FROM entries WHERE organisation = %(org)s AND sequence = 2", "entry 2 is missing"),
        (
            f"UPDATE entries SET sequence = 99999 WHERE organisation = %(org)s AND sequence = {LAST}",
            "missing",
        ),
        (
            "UPDATE entries SET hash = sha256(hash) WHERE organisation = %(org)s AND sequence = 2",
            "entry 3 does not",
        ),
        ("DELETE FROM candidate_evaluations WHERE organisation = %(org)s", "lacks part"),
    ],
)
def test_a_broken_chain_is_not_copied(stack, hiring, office, change, said):
    hiring.screen_all(["a", "b"])
    tamper(stack, office.name, change)
    with pytest.raises(RecordBroken, match=said):
        office.report()


def test_the_timer_logs_a_changed_record_and_goes_on_with_the_others(stack, hiring, office, held):
    broken = f"{office.name}-b"
    Organisation(broken, hiring.platform).screen("a")
    Office(broken, office.intake, office.compliance).report()
    tamper(stack, broken, CHANGES["tail cut"])
    hiring.screen("a")
    office.identify("a")
    hiring.erase("a")
    eventually(lambda: held() == (0, 0))
    log = stack.home.log("eeo")
    eventually(lambda: f'"record changed", "organisation": "{broken}"' in log.read_text())


def test_a_full_disk_leaves_the_copy_whole(hiring, office, full_disk):
    hiring.screen("a")
    office.report()
    full_disk("outcome_blocks")
    hiring.screen("b")
    with pytest.raises(StorageFull):
        office.report()
    full_disk(None)
    assert office.screened() == {"no_demographics": 2}


def parties(stack, org):
    platform, custodian, intake, compliance = map(
        stack.client, ("platform", "custodian", "intake", "compliance")
    )
    return Organisation(org, platform, custodian), Office(org, intake, compliance)


def test_a_rebuild_accepts_an_older_record_and_keeps_answers_and_withdrawals(own_stack, org):
    hiring, office = parties(own_stack, org)
    hiring.screen_all(["kept", "withdrew", "returned"])
    hiring.erase("returned")
    for who in ("kept", "withdrew", "returned"):
        office.identify(who)
    office.withdraw("withdrew")
    backup = hiring.checkpoint().sequence
    hiring.screen("lost")
    office.identify("lost")
    office.report()
    for table in ("entries", "candidate_evaluations"):
        tamper(own_stack, org, f"DELETE FROM {table} WHERE organisation = %(org)s AND sequence > {backup}")
    with pytest.raises(RecordBroken, match="rebuild"):
        office.report()

    own_stack.run_job("eeo", "rebuild")
    assert office.screened() == {"Female": 2, "no_demographics": 1}
    assert office.report().provenance.unmatched_ids == 1
    assert office.load("id,gender\nwithdrew,Male\n").stored == 0


def test_with_the_records_database_away_people_can_withdraw_but_no_report_is_made(own_stack, org):
    hiring, office = parties(own_stack, org)
    hiring.screen("a")
    office.identify("a")
    assert office.screened() == {"Female": 1}
    own_stack.kill("records-db")
    office.withdraw("a")
    with pytest.raises(Unavailable):
        office.load("id,gender\nb,Male\n")
    with pytest.raises(Unavailable):
        list(office.compliance.compliance.CreateReport(CreateReportRequest(organisation=org)))
    own_stack.up()
    assert office.screened() == {"no_demographics": 1}


def test_a_trickle_fills_one_block_before_it_begins_another_and_keeps_its_order(stack, org):
    count = blocks.FULL + 2
    events = pl.DataFrame({name: [0] * count for name in SCHEMA} | {"sequence": range(count)}, SCHEMA)
    with stack.sql("eeo", "eeo_service") as service:
        for first, end in pairwise([0, 1, blocks.FULL, count - 1, count]):
            blocks.append(service, org, first, events[first:end])
        stored = [blocks.read(service, org, block) for block in blocks.bounds(service, org)]
        service.execute("UPDATE eeo.outcome_blocks SET format = 3 WHERE organisation = %s", [org])
        with pytest.raises(StateConflict, match="format 3"):
            blocks.bounds(service, org)
    assert len(stored) == 2
    assert pl.concat(stored).equals(events)


def test_a_block_of_eight_components_is_read_and_added_to(stack, org):
    old = pl.DataFrame({name: [1] for name in SCHEMA} | {"stopped": [128]}, SCHEMA)
    narrow = old.cast(dict.fromkeys(("asked", "capped", "stopped"), pl.UInt8))
    new = old.with_columns(stopped=pl.lit(256, pl.UInt16))
    with stack.sql("eeo", "eeo_service") as service:
        content = narrow.write_ipc(None).getvalue()
        service.execute("INSERT INTO eeo.outcome_blocks VALUES (%s, 1, 1, 1, %s)", [org, content])
        assert blocks.read(service, org, 1).equals(old)
        assert blocks.bounds(service, org) == {1: Bounds(days=[1, 1], people=[1, 1], voided=[], jobs=[1])}
        blocks.append(service, org, 2, new)
        assert blocks.read(service, org, 1)["stopped"].to_list() == [128, 256]


def test_bounds_are_not_trusted_once_the_first_release_has_added_to_their_block(stack, org):
    events = pl.DataFrame({name: [1, 5] for name in SCHEMA}, SCHEMA)
    with stack.sql("eeo", "eeo_service") as service:
        blocks.append(service, org, 1, events.head(1))
        service.execute(
            "UPDATE eeo.outcome_blocks SET (format, events, content) = (1, 2, %s) WHERE organisation = %s",
            [events.write_ipc(None).getvalue(), org],
        )
        assert blocks.bounds(service, org)[1].days == [1, 5]
