from decimal import Decimal

import pytest
from psycopg.rows import dict_row

from missionmatch.exceptions import InvalidInput, LimitExceeded, NotFound, StateConflict
from missionmatch.scoring.v1.scoring_pb2 import Pair, ScoreCandidateRequest
from missionmatch.scoring.v1.types_pb2 import Candidate
from missionmatch_scoring.records.queries.pool import pool_changes
from missionmatch_scoring.records.revisions import open_requirements
from tests.records.organisation import APPLIED, SOURCED, job, person


def test_a_screening_gives_the_pure_score_and_records_it_with_its_inputs(acme):
    reply = acme.screen("ann")

    pure = acme.platform.scoring.ScoreCandidate(
        ScoreCandidateRequest(candidate=person("ann"), requirement=job())
    )
    assert reply.result == pure.result
    assert acme.kinds() == ["model.set", "requirement.revised", "profile.revised", "aedt.score.served"]
    assert (reply.sequence, reply.receipt.entries, reply.receipt.head) == (4, 4, acme.checkpoint())
    assert acme.verify(reply.receipt.head).intact


def test_the_outcomes_view_shows_the_evaluation_to_the_reader_role(acme, stack):
    reply = acme.screen(person("ann", years_experience=4), origin=SOURCED)

    with stack.sql("records", "outcomes_reader") as reader:
        query = "SELECT * FROM outcomes WHERE organisation = %s AND sequence = 4"
        row = reader.cursor(row_factory=dict_row).execute(query, [acme.name]).fetchone()
    assert row["hash"].hex() == reply.receipt.head.hash
    assert row["total"] == Decimal(reply.result.total)
    assert row["occurred_at"] == row["recorded_at"]
    expected = {"candidate_id": "ann", "requirement_id": "R1", "origin": "sourced", "band": "yellow"}
    expected |= {"mandatory_skills_gate": "none", "experience_gate": "gap", "clearance_gate": None}
    assert {name: row[name] for name in expected} == expected


def test_an_evaluation_points_at_the_revisions_that_it_used(acme):
    acme.screen("ann")
    acme.screen("ann")
    acme.screen(person("ann", years_experience=7))
    acme.screen("ann", job(min_years=3))

    used = [
        (each["profile_sequence"], each["requirement_sequence"])
        for each in acme.payloads("aedt.score.served")
    ]
    assert used == [(3, 2), (3, 2), (6, 2), (9, 8)]
    assert acme.replay().agreed == 4


def test_a_batch_answers_in_the_order_asked(acme):
    pairs = [Pair(candidate=person(who), requirement=job(what)) for who in "ba" for what in ("R2", "R1")]
    reply = acme.call("BatchScreenCandidates", pairs=pairs, origin=APPLIED)

    asked = [(pair.candidate.id, pair.requirement.id) for pair in pairs]
    assert [(each.candidate_id, each.requirement_id) for each in reply.results] == asked
    served = acme.payloads("aedt.score.served")
    assert [(each["candidate_id"], each["requirement_id"]) for each in served] == asked
    assert [each["sequence"] for each in served] == reply.sequences


@pytest.mark.parametrize(
    ("people", "fields", "field"),
    [
        (["ann"], {"origin": 0}, "origin"),
        (["ann", person("bob", years_experience=-1)], {}, "pairs[1].candidate.years_experience"),
        (["ann", "ann"], {}, "pairs[1]"),
        (["ann", person("ann", skills=["Go"])], {}, "pairs[1].candidate"),
        (["ann@example.org"], {}, "pairs[0].candidate.id"),
        (["a\x00b"], {}, "pairs[0].candidate.id"),
        (["ann"], {"request_id": "two\nlines"}, "request_id"),
        (["ann"], {"assumed_fields": ["status=active"]}, "assumed_fields"),
        ([], {}, "pairs"),
    ],
)
def test_a_bad_batch_is_refused_by_field_and_writes_nothing(acme, people, fields, field):
    with pytest.raises(InvalidInput) as refusal:
        acme.screen_all(people, **fields)

    assert refusal.value.violations[0].field == field
    with pytest.raises(NotFound):
        acme.checkpoint()


def test_a_batch_past_the_limit_is_refused_by_name(acme):
    with pytest.raises(LimitExceeded, match="1,000"):
        acme.screen_all([f"c{n}" for n in range(1001)])


def test_any_id_that_is_allowed_comes_back_exactly(acme):
    ids = ['q"uote\\', "007", "7", "NULL", "{a,b}", "a'; --", "%s", "Zoë 🚀", "a\u2028b", "𝒳" * 200]
    acme.screen_all(ids, job("R'1 \\ é"), request_id="𝒳" * 200)
    acme.slate(*ids, requirement_id="R'1 \\ é")

    assert acme.screen_all(ids, job("R'1 \\ é")).receipt.entries == len(ids)
    assert acme.close("R'1 \\ é").not_selected == len(ids)
    assert [acme.erase(each).erased_bodies for each in ids] == [3] * len(ids)
    assert acme.verify().intact


def test_a_field_that_the_protos_lack_never_reaches_the_record(acme, owner):
    acme.screen(Candidate.FromString(person("ann").SerializeToString() + b"\xfa\x07\x08Ann Name"))

    bodies = owner.execute("SELECT content FROM bodies WHERE organisation = %s", [acme.name]).fetchall()
    assert len(bodies) == 3
    assert not any(b"Ann Name" in content for (content,) in bodies)


def test_an_assumption_is_recorded_with_the_evaluation(acme):
    acme.screen("ann")
    acme.screen("ann", assumed_fields=["clearance.status"])

    assert [list(each.assumed_fields) for each in acme.history("ann")] == [[], [], ["clearance.status"]]


def test_adding_to_the_pool_counts_what_changed(acme):
    acme.pool("ann", "bob")
    reply = acme.pool("ann", person("bob", years_experience=9), "cy")

    assert (reply.added, reply.updated, reply.unchanged) == (1, 1, 1)
    assert acme.pool("ann").receipt.entries == 0
    with pytest.raises(NotFound, match="nobody"):
        acme.call("RemoveFromPool", candidate_ids=["ann", "nobody"])
    assert acme.call("RemoveFromPool", candidate_ids=["ann"]).removed == 1


def test_the_pools_changes_give_each_members_latest_profile(acme, owner):
    acme.pool("ann", "bob", "cy", "di")
    acme.screen_all([person("ann", years_experience=9), "outsider"])
    acme.call("RemoveFromPool", candidate_ids=["bob"])
    acme.erase("cy")
    head = acme.screen("cy").sequence

    changes = pool_changes(owner, acme.name, 0, head, 100)
    replaced = {change.replaces for change in changes}
    members = [change.profile for change in changes if change.profile and change.sequence not in replaced]
    assert members == [each.SerializeToString() for each in (person("di"), person("ann", years_experience=9))]
    assert pool_changes(owner, acme.name, changes[1].sequence, changes[4].sequence, 100) == changes[2:5]


def test_open_requirements_are_the_latest_revisions_of_those_not_closed(acme, owner):
    acme.call("AddRequirements", requirements=[job("R1"), job("R2"), job("R3")])
    reply = acme.call("AddRequirements", requirements=[job("R1", min_years=1), job("R3")])
    acme.close("R2")

    assert (reply.revised, reply.unchanged) == (1, 1)
    assert open_requirements(owner, acme.name) == [job("R3"), job("R1", min_years=1)]
    with pytest.raises(StateConflict, match="closed"):
        acme.call("AddRequirements", requirements=[job("R4"), job("R2")])
    assert len(open_requirements(owner, acme.name)) == 2


def test_every_table_can_be_partitioned_with_all_its_indexes(owner):
    keys = dict.fromkeys(("entries", "bodies", "candidate_evaluations"), "RANGE (organisation, sequence)")
    with owner.transaction(force_rollback=True):
        for table, key in (keys | {"requests": "HASH (organisation)"}).items():
            owner.execute(f"CREATE TABLE parted_{table} (LIKE {table} INCLUDING ALL) PARTITION BY {key}")
            count = "SELECT count(*) FROM pg_indexes WHERE tablename = %s"
            assert (
                owner.execute(count, [f"parted_{table}"]).fetchone()
                == owner.execute(count, [table]).fetchone()
            )
