"""A new replica starts from the saved index, which the chain must bear out and which holds nobody erased."""

import random

import pytest

from missionmatch.exceptions import StateConflict
from missionmatch_scoring import erasures
from missionmatch_scoring.ranking.index import saved
from missionmatch_scoring.ranking.index.segment import encode
from missionmatch_scoring.records import custody
from missionmatch_scoring.records.commit import Request, commit
from tests.harness import eventually
from tests.ranking.conftest import best
from tests.ranking.sizes import small_segments
from tests.records.organisation import Organisation, job, person
from tests.records.test_privileges import append_erasure, erase

# Two segments of 16, then one of 4, and two people who are in none.
NAMES = [f"person-{number:02}" for number in range(38)]


@pytest.fixture(autouse=True)
def _small_segments():
    with small_segments(page=4, largest=16):
        yield


@pytest.fixture
def ranked_once(acme, pools, reads):
    acme.pool(*NAMES)
    assert best(pools, acme, 100) == NAMES
    reads.clear()


def contents(owner, organisation):
    query = "SELECT content FROM pool_segments WHERE organisation = %s ORDER BY after_sequence"
    return [content for (content,) in owner.execute(query, [organisation.name])]


def in_memory(pools, organisation):
    return b"".join(map(encode, pools._pools[organisation.name].index.segments))


def test_a_new_replica_reads_only_the_profiles_since_the_last_saved_segment(
    acme, ranked_once, replica, reads
):
    acme.pool(person(NAMES[0], years_experience=1))
    assert best(replica(), acme, 100) == [*NAMES[1:], NAMES[0]]
    assert reads == [*NAMES[36:], NAMES[0]]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM pool_segments",
        "UPDATE pool_segments SET content = overlay(content PLACING 'x' FROM position('person' IN content))",
        "UPDATE pool_segments SET signature = 'none'",
        "UPDATE pool_segments SET head_sequence = head_sequence - 1",
        "UPDATE pool_segments SET head_sequence = head_sequence + 1",
        "UPDATE pool_segments SET format = format + 1",
    ],
)
def test_a_segment_that_is_lost_or_changed_is_made_again(acme, ranked_once, replica, reads, owner, damage):
    before = contents(owner, acme)
    owner.execute(f"{damage} WHERE organisation = %s AND after_sequence = 0", [acme.name])
    assert best(replica(), acme, 100) == NAMES
    assert reads == NAMES[:16] + NAMES[36:]
    assert contents(owner, acme) == before


def test_a_segment_is_refused_once_the_chain_has_another_entry_where_it_was_signed(
    acme, pools, replica, owner
):
    backed_up = acme.pool(*NAMES[:3]).receipt.head.sequence
    acme.pool("lost")
    best(pools, acme)
    for table, column in (("entries", "sequence"), ("bodies", "sequence"), ("requests", "last_sequence")):
        owner.execute(
            f"DELETE FROM {table} WHERE organisation = %s AND {column} > %s", (acme.name, backed_up)
        )
    acme.pool("written-since")
    assert best(replica(), acme) == [*NAMES[:3], "written-since"]


def test_another_organisations_segments_are_refused(acme, ranked_once, replica, owner):
    other = Organisation(f"{acme.name}-2", acme.platform)
    other.pool(*map(str.upper, NAMES))
    owner.execute(
        "UPDATE pool_segments SET organisation = %s WHERE organisation = %s", [other.name, acme.name]
    )
    assert best(replica(), other, 100) == list(map(str.upper, NAMES))


def test_another_model_reads_the_pool_again_and_saves_its_own(acme, ranked_once, replica, reads, owner):
    assert best(replica(), acme, 100, "2.0.0") == NAMES
    assert reads == NAMES
    query = "SELECT count(DISTINCT model_digest), count(*) FROM pool_segments WHERE organisation = %s"
    assert owner.execute(query, [acme.name]).fetchone() == (1, 3)


def test_an_erasure_takes_every_revision_out_of_the_saved_index_and_leaves_the_others(
    acme, ranked_once, pools, replica, reads, owner
):
    gone = NAMES[3]
    acme.pool(person(gone, years_experience=41.5), "z")
    best(pools, acme)
    assert sum(gone.encode() in each for each in contents(owner, acme)) == 2

    acme.erase(gone)

    assert not any(gone.encode() in each or b"41.5" in each for each in contents(owner, acme))
    reads.clear()
    assert best(replica(), acme, 100) == [*NAMES[:3], *NAMES[4:], "z"]
    assert reads == []


def test_an_erasure_by_a_release_that_knows_no_saved_index_takes_the_person_out_of_it(
    acme, ranked_once, database, owner
):
    """Replicas of 1.0.0 run on beside new ones during an upgrade, and call only the erasure function."""
    with database.connection() as connection:
        erase(connection, acme, append_erasure(connection, acme, says=NAMES[3], erases=NAMES[3]))
    assert [NAMES[3].encode() in each for each in contents(owner, acme)] == [False] * 2


def test_a_purge_only_deletes_segments_and_the_next_ranking_saves_them_again(
    acme, ranked_once, database, settings, pools, owner, monkeypatch
):
    monkeypatch.setattr(saved, "PURGE", 2)
    for name, left in ((NAMES[1], 3), (NAMES[2], 3), (NAMES[3], 2)):
        erasure = custody.erase(Request(acme.name, name, b"", "test"), name, allow_missing=False)
        with saved.SavedSegments(database, settings).erasing(acme.name, name):
            commit(database, acme.name, [erasure].copy)
        assert [name.encode() in each for each in contents(owner, acme)] == [False] * left

    best(pools, acme)
    assert [NAMES[3].encode() in each for each in contents(owner, acme)] == [False] * 3


def test_an_erasure_that_is_refused_changes_no_segment(acme, ranked_once, owner):
    before = contents(owner, acme)
    acme.call("PlaceHold", reason="a review")
    with pytest.raises(StateConflict):
        acme.erase(NAMES[3])
    assert contents(owner, acme) == before


def test_someone_erased_while_a_segment_is_being_saved_is_not_saved(acme, pools, owner, monkeypatch):
    acme.pool(*NAMES)
    pending = [NAMES[3]]

    def interrupted(segment):
        if pending:
            acme.erase(pending.pop())
        return encode(segment)

    monkeypatch.setattr(saved, "encode", interrupted)
    assert best(pools, acme, 1) == NAMES[:1]
    assert not pending
    assert not any(NAMES[3].encode() in each for each in contents(owner, acme))


@pytest.mark.parametrize("left_first", [False, True])
def test_a_replica_that_is_asked_nothing_more_forgets_the_erased(acme, replica, monkeypatch, left_first):
    monkeypatch.setattr(erasures, "FORGET_SECONDS", 0.05)
    pools, gone = replica(), NAMES[3]
    acme.pool(*NAMES)
    best(pools, acme)
    if left_first:
        acme.call("RemoveFromPool", candidate_ids=[gone])
        best(pools, acme)
    assert gone.encode() in in_memory(pools, acme)

    acme.erase(gone)

    eventually(lambda: gone.encode() not in in_memory(pools, acme), 10)
    assert best(pools, acme, 100) == NAMES[:3] + NAMES[4:]


def test_a_ranking_is_served_even_if_its_index_cannot_be_saved(acme, pools, owner):
    acme.pool(*NAMES)
    owner.execute(f"""
        CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE TRIGGER full_disk BEFORE INSERT ON pool_segments FOR EACH ROW
            WHEN (NEW.organisation = '{acme.name}') EXECUTE FUNCTION full_disk()""")
    try:
        assert best(pools, acme, 100) == NAMES
    finally:
        owner.execute("DROP FUNCTION full_disk CASCADE")
    assert contents(owner, acme) == []


@pytest.mark.parametrize("seed", range(3))
def test_replicas_that_come_and_go_agree_with_the_pool_through_any_history(acme, replica, owner, seed):
    draw, members, erased, running = random.Random(seed), {}, set(), [replica(), replica()]
    for _ in range(25):
        chosen, step = draw.sample(NAMES, draw.randint(1, 12)), draw.random()
        if step < 0.6 or not members:
            members |= (years := {name: draw.randrange(6) for name in chosen})
            erased -= set(chosen)
            acme.pool(*(person(name, years_experience=each) for name, each in years.items()))
        else:
            del members[name := draw.choice(sorted(members))]
            if step < 0.75:
                acme.call("RemoveFromPool", candidate_ids=[name])
            else:
                acme.erase(name)
                erased.add(name)
        if draw.random() < 0.3:
            running[draw.randrange(2)] = replica()
        assert best(draw.choice(running), acme, 100) == sorted(
            members, key=lambda name: (-members[name], name)
        )
        assert not any(name.encode() in each for each in contents(owner, acme) for name in erased)


def test_one_real_replica_saves_what_another_then_serves(acme, replicas, owner):
    for batch in range(2):
        acme.pool(*(person(f"p{batch}-{number}", years_experience=number % 7) for number in range(600)))
    first, second = (
        Organisation(acme.name, each).call("RankCandidates", requirement=job()) for each in replicas
    )
    assert (first.results, first.green_count) == (second.results, second.green_count)
    assert len(contents(owner, acme)) == 1
