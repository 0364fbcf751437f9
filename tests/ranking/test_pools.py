"""A replica's indexes, against a real record that changes under them."""

import pytest

from missionmatch_scoring.ranking import pools as pools_module
from missionmatch_scoring.records import state
from tests.ranking.conftest import best
from tests.records.organisation import Organisation, person


def test_a_warm_index_reads_only_what_is_new(acme, pools, reads):
    acme.pool("a")
    assert best(pools, acme) == best(pools, acme) == ["a"]
    acme.pool("b")
    assert best(pools, acme) == ["a", "b"]
    assert reads == ["a", "b"]


@pytest.mark.parametrize(
    "change",
    [
        lambda acme: acme.erase("a"),
        lambda acme: acme.call("RemoveFromPool", candidate_ids=["a"]),
        lambda acme: acme.pool(person("a", skills=[])),
    ],
    ids=["erased", "removed", "revised"],
)
def test_someone_who_changes_during_a_ranking_is_not_served_as_they_were(acme, pools, monkeypatch, change):
    acme.pool("a", "b")
    original, pending = pools_module.rank, [change]

    def interrupted(*arguments):
        if pending:
            pending.pop()(acme)
        return original(*arguments)

    monkeypatch.setattr(pools_module, "rank", interrupted)
    assert best(pools, acme, top=1) == ["b"]


def test_an_index_starts_again_when_the_record_is_restored_to_an_earlier_day(acme, pools, owner):
    backed_up = acme.pool("a").receipt.head.sequence
    acme.pool("lost")
    assert best(pools, acme) == ["a", "lost"]
    for table, column in (("entries", "sequence"), ("bodies", "sequence"), ("requests", "last_sequence")):
        owner.execute(
            f"DELETE FROM {table} WHERE organisation = %s AND {column} > %s", (acme.name, backed_up)
        )
    acme.pool("written-since")
    assert best(pools, acme) == ["a", "written-since"]


def test_the_index_used_least_recently_gives_way_and_is_read_again(acme, replica, reads):
    pools = replica(ranking_cache_people=2_000)
    first, second, third = (Organisation(f"{acme.name}-{number}", acme.platform) for number in range(3))
    for organisation in (first, second, third):
        organisation.pool(organisation.name)
    for organisation in (first, second, first, third, first, second):
        assert best(pools, organisation) == [organisation.name]
    assert reads == [first.name, second.name, third.name, second.name]


def test_looking_one_person_up_can_never_be_planned_as_a_walk_of_the_pool(owner):
    parameters = {"organisation": "acme", "requests": "", "candidates": "a", "requirements": ""}
    with owner.transaction(force_rollback=True):
        owner.execute("SET LOCAL enable_seqscan = off")
        owner.execute(
            "DROP INDEX entries_of_candidate"
        )  # Without its best choice, the planner shows the next.
        plan = owner.execute(f"EXPLAIN {state._STATE}", parameters).fetchall()
    assert "changes_of_pool" not in str(plan)
