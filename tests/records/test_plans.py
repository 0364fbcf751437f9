"""A query that reads a whole chain still gives the right answer, so only counting rows can catch one."""

import pytest

from missionmatch_scoring.records import (
    commit,
    custody,
    profiles,
    revisions,
    screener,
    selection,
)
from missionmatch_scoring.records.queries import history, lists, pool, replay, verification
from missionmatch_scoring.records.schema import _SESSION
from missionmatch_scoring.records.state import read_state
from tests.records.organisation import Organisation, job, person

ROWS_READ = "SELECT sum(seq_tup_read + coalesce(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"

SMALL_ORGANISATIONS = """
INSERT INTO entries (organisation, sequence, format, previous_hash, hash, payload, kind, recorded_at,
                     candidate_id, requirement_id)
SELECT 'small-' || n, sequence, format, previous_hash, hash, payload, kind, recorded_at,
       candidate_id, requirement_id
FROM (SELECT * FROM entries WHERE organisation = %s ORDER BY md5(sequence::text) LIMIT 3) e,
     generate_series(1, %s::int) n
ORDER BY 1, 2
"""

OFTEN = "c77"  # Evaluated many times, as whoever leads a pool's rankings is.

LOOKUPS = {
    "state": lambda c, org: read_state(
        c, org, requests=["new"], candidates=["new", "c1", OFTEN], requirements=["R1", "R9"]
    ),
    "decision": lambda c, org: selection.check_decisions(
        c, org, [selection.Decision("R1", "c1", "selected", None)]
    ),
    "hold": custody.is_on_hold,
    "open requirements": revisions.open_requirements,
    "closing": lambda c, org: c.execute(selection._PEOPLE, [org, "R2"]),
    "history": lambda c, org: c.execute(history._PERSON, [org, "c1"]),
    "voiding": lambda c, org: c.execute(custody._EVALUATIONS, {"organisation": org, "sequences": [4, 6]}),
    "history's page": lambda c, org: c.execute(history._ENTRIES, {"organisation": org, "sequences": [4, 6]}),
    "repeat": lambda c, org: c.execute(screener._EXPLANATIONS, {"organisation": org, "sequences": [4, 6]}),
    "repeat's entries": lambda c, org: c.execute(commit._APPENDED, [org, 4, 6]),
    "verification": lambda c, org: c.execute(
        verification._ROWS, {"organisation": org, "first": 4, "last": 6}
    ),
    "replay": lambda c, org: c.execute(replay._EVALUATIONS, {"organisation": org, "first": 4, "last": 6}),
    "before erasure": lambda c, org: c.execute(custody._PERSON, [org, "c1"]),
    "erasure": lambda c, org: c.execute("SELECT erase_candidate(%s, %s)", [org, read_state(c, org).sequence]),
    "a page of the pool": lambda c, org: lists.pool_page(c, org, "c3", 3),
    "a page of requirements": lambda c, org: lists.requirements_page(c, org, "R1", 3, include_closed=True),
    "a page of a slate": lambda c, org: lists.people_page(c, org, "R1", 0, 3, slated=True),
    "a page of applicants": lambda c, org: lists.people_page(c, org, "R1", 600, 3, slated=False),
    "the last page of applicants": lambda c, org: lists.people_page(c, org, "R2", 0, 3, slated=False),
    "one person's standings": lambda c, org: lists.standings_of(c, org, "c1"),
    "the erased": lambda c, org: profiles.erased_from_pool(c, org, ["c1", "c2", "new", OFTEN]),
    "the pool's first changes": lambda c, org: pool.pool_changes(c, org, 0, 10**6, 10),
    "its last, a revision and a leaving": lambda c, org: pool.pool_changes(c, org, 1600, 10**6, 10),
    "erasures": lambda c, org: pool.erasures(c, org, 0),
    "outdated indexes": lambda c, org: pool.outdated(c, {org: pool.Head(1, b"")}),
    "a person's segments": lambda c, org: c.execute(
        f"SELECT {pool.SEGMENTS_OF_PERSON}", {"organisation": org, "candidate_id": "c1"}
    ),
}


@pytest.fixture(scope="module")
def crowded(_clients):
    acme = Organisation("test-plans", *_clients)
    people = [f"c{n}" for n in range(500)]
    acme.screen_all(people)
    acme.screen("c1", job("R2"))
    acme.pool(*people)
    acme.slate(*people[300:])
    for each in people[:150]:
        acme.screen(each)
    for _ in range(70):
        acme.screen(OFTEN)
    acme.pool(person(OFTEN, years_experience=7))
    acme.erase("c2")
    return acme.name


def rows_read(connection, organisation, lookups):
    read = {}
    for name, lookup in lookups.items():
        (before,) = connection.execute(ROWS_READ).fetchone()
        lookup(connection, organisation)
        read[name] = connection.execute(ROWS_READ).fetchone()[0] - before
    return read


@pytest.mark.parametrize("analysed", [False, True])
def test_no_lookup_reads_the_whole_chain(crowded, database, owner, analysed):
    if analysed:
        owner.execute("ANALYZE")
    with database.connection() as connection, connection.transaction(force_rollback=True):
        read = rows_read(connection, crowded, LOOKUPS)

    assert {name: rows for name, rows in read.items() if not 0 <= rows < 60} == {}
    assert read["state"] > 0


@pytest.mark.parametrize("neighbours", [100, 200])
def test_a_page_stays_short_where_most_organisations_are_small(crowded, owner, neighbours):
    pages = {name: each for name, each in LOOKUPS.items() if "page of" in name or "changes" in name}
    with owner.transaction(force_rollback=True):
        owner.execute(_SESSION, prepare=False)
        owner.execute(SMALL_ORGANISATIONS, [crowded, neighbours])
        owner.execute("ANALYZE entries")
        read = rows_read(owner, crowded, pages)
        assert owner.execute("SHOW enable_sort").fetchone() == ("on",)

    assert {name: rows for name, rows in read.items() if not 0 < rows < 60} == {}


def test_the_last_erasures_cost_a_row_for_each_organisation_that_has_any(crowded, database):
    with database.connection() as connection, connection.transaction():
        (before,) = connection.execute(ROWS_READ).fetchone()
        latest = pool.last_erasures(connection)
        read = connection.execute(ROWS_READ).fetchone()[0] - before
        assert latest[crowded] == pool.erasures(connection, crowded, 0)["c2"]
    assert read <= len(latest) + 10
