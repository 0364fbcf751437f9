"""What the database's roles and the callers' certificates cannot do."""

import json

import pytest
from psycopg.errors import InsufficientPrivilege

from missionmatch.exceptions import AccessDenied, NotFound
from missionmatch.record.chain import entry_hash
from tests.records.organisation import Organisation, person

COLUMNS = {
    "entries": "kind",
    "bodies": "salt",
    "candidate_evaluations": "band",
    "requests": "fingerprint",
    "aedt_model_versions": "digest",
    "schema_migrations": "checksum",
}


@pytest.fixture
def service(stack):
    with stack.sql("records", "records_writer") as connection:
        yield connection


def append_erasure(service, acme, *, says="ann", erases="ann", hashed=True, gap=0):
    head = acme.checkpoint()
    sequence, previous = head.sequence + 1 + gap, bytes.fromhex(head.hash)
    payload = json.dumps({"sequence": sequence, "kind": "candidate.erased", "candidate_id": says})
    own = entry_hash(acme.name, sequence, previous, payload if hashed else "")
    service.execute(
        "INSERT INTO entries VALUES (%s, %s, 1, %s, %s, %s, 'candidate.erased', now(), NULL, %s)",
        [acme.name, sequence, previous, own, payload, erases],
    )
    return sequence


def erase(service, acme, sequence):
    service.execute("SELECT erase_candidate(%s, %s)", [acme.name, sequence])


def test_the_services_role_cannot_update_delete_truncate_or_alter(service, owner):
    tables = owner.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    assert {name for (name,) in tables} == {*COLUMNS, "pool_segments"}  # Which is no part of the record.
    statements = ["CREATE TABLE mine ()", "CREATE TEMPORARY TABLE bodies ()", "DROP VIEW outcomes"]
    statements += ["INSERT INTO aedt_model_versions VALUES ('9', '9', '{}', '{}', 0)"]
    for table, column in COLUMNS.items():
        statements += [
            f"UPDATE {table} SET {column} = {column} WHERE false",
            f"DELETE FROM {table} WHERE false",
        ]
        statements += [f"TRUNCATE {table}", f"ALTER TABLE {table} ADD mine int"]

    for statement in statements:
        with pytest.raises(InsufficientPrivilege), service.transaction(force_rollback=True):
            service.execute(statement)


def test_eeos_role_can_read_the_view_and_nothing_else(stack):
    with stack.sql("records", "outcomes_reader") as reader:
        reader.execute("SELECT * FROM outcomes LIMIT 1")
        for source in (*COLUMNS, "pool_segments", "erase_candidate('acme', 1)", "lock_chain('acme')"):
            with pytest.raises(InsufficientPrivilege):
                reader.execute(f"SELECT * FROM {source}")


@pytest.mark.parametrize("forgery", [{"says": "bob"}, {"hashed": False}, {"gap": 1}])
def test_the_erasure_function_needs_a_true_entry_on_the_chain(acme, service, forgery):
    sequence = acme.screen("ann").sequence

    for claimed in (sequence, sequence + 100, append_erasure(service, acme, **forgery)):
        with pytest.raises(InsufficientPrivilege, match=r"needs a candidate\.erased entry"):
            erase(service, acme, claimed)


def test_the_erasure_function_itself_honours_a_hold_even_from_an_older_snapshot(acme, service):
    acme.screen("ann")
    sequence = append_erasure(service, acme)
    service.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM entries LIMIT 1")
    acme.call("PlaceHold", reason="a review")

    with pytest.raises(InsufficientPrivilege, match="isolation"):
        erase(service, acme, sequence)
    service.rollback()
    with pytest.raises(InsufficientPrivilege, match="hold"):
        erase(service, acme, sequence)


def test_an_old_erasure_cannot_be_used_again_on_what_came_later(acme, service):
    acme.screen("ann")
    sequence = acme.erase("ann").receipt.head.sequence
    again = acme.screen("ann", request_id="again")

    erase(service, acme, sequence)

    assert acme.screen("ann", request_id="again") == again
    assert acme.verify().intact


def test_organisations_with_the_same_ids_never_meet(acme, stack):
    names = [f"{acme.name}-2"]
    other = Organisation(names[0], stack.client("platform", names), stack.client("custodian", names))
    ours = acme.screen_all([person("ann", years_experience=9), "bob"], request_id="same")
    theirs = other.screen("ann", request_id="same")

    assert theirs.receipt.head.sequence == 4
    for probe in (
        lambda: other.history("bob"),
        lambda: other.slate("bob"),
        lambda: other.void(ours.sequences[1]),
    ):
        with pytest.raises(NotFound):
            probe()
    other.erase("ann")
    other.close()
    other.call("PlaceHold", reason="a review")
    assert acme.screen_all([person("ann", years_experience=9), "bob"], request_id="same") == ours
    assert (acme.verify().erased_bodies, acme.erase("bob").erased_bodies) == (0, 2)


def test_a_stranger_gets_the_same_refusal_whether_or_not_an_organisation_exists(acme, stack):
    stranger = Organisation(
        acme.name, stack.client("platform", ["other"]), stack.client("custodian", ["other"])
    )

    def refusals():
        for probe in (stranger.checkpoint, stranger.export, stranger.close, lambda: stranger.history("ann")):
            with pytest.raises(AccessDenied) as refusal:
                probe()
            yield str(refusal.value)

    before = list(refusals())
    acme.screen("ann")
    assert list(refusals()) == before
