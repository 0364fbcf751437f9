"""No live object of a replica holds the words or the id of someone whom another replica has erased."""

import subprocess
import sys
from functools import cache, lru_cache

import pytest

from missionmatch_cli.stack import services
from missionmatch_scoring.engine.memo import Memo
from missionmatch_scoring.erasures import Caches
from tests.harness import ROOT, eventually
from tests.records.organisation import Organisation, job, person

WORD = "zqxwv"
GONE = f"{WORD}-1"
FACTS = {
    "skills": ["Python", f"{WORD}ing", f"Built the {WORD} Python service, from March 2019 to May 2021"],
    "certifications": [f"{WORD} Certified"],
    "agencies": [f"Office of {WORD}"],
    "location": f"{WORD}ville, VA",
}
LATER_FACTS = {
    "loose_skills": [f"Some {WORD} SQL"],
    "skill_years": [{"skill": f"Python at {WORD}", "years": 3}],
    "certification_details": [{"name": f"{WORD} Professional", "expires_on": "2031-01-31"}],
}
ASKED = job(certifications=[{"name": "CISSP"}], agency="DoD", location="Reston, VA")


@pytest.fixture
def replica(stack, settings):
    environment = services.environment(
        credentials=settings.credentials, records_database=settings.records_database, listen="127.0.0.1:0"
    )
    command, pipe = [sys.executable, "-m", "tests.records.open_replica", "serve"], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, text=True) as process:
        yield process
        process.kill()


def holders(replica):
    print(WORD.encode().hex(), file=replica.stdin, flush=True)
    return int(replica.stdout.readline())


def test_a_replica_keeps_no_word_of_the_erased(stack, acme, replica):
    there = Organisation(acme.name, stack.client("platform", scoring=replica.stdout.readline().strip()))
    for version, facts in (("1.3.0", FACTS), ("2.0.0", FACTS | LATER_FACTS)):
        there.call("SetOrganisationModel", model_version=version)
        there.pool(person(GONE, **facts), "someone-else")
        there.screen(person(GONE, **facts), ASKED)
        there.call("RankRequirements", candidate_id=GONE)
        before = there.call("RankCandidates", requirement=ASKED).results
    assert holders(replica) > 10

    acme.erase(GONE)

    eventually(lambda: not holders(replica), 15)
    after = there.call("RankCandidates", requirement=ASKED).results
    assert list(after) == [each for each in before if each.candidate_id != GONE]


def test_bounded_caches_are_emptied_at_the_two_looks_after_an_erasure_and_at_no_other(acme, database):
    caches = Caches(database)
    memo, bounded, table = Memo(budget=10), lru_cache(8)(str), cache(str)

    def kept_through_a_look():
        memo.keep("key", bounded(1) + table(1), size=1)
        caches.forget_if_erased()
        return len(memo), bounded.cache_info().currsize, table.cache_info().currsize

    for name in ("first", "second"):
        acme.pool(name)
        acme.erase(name)
        assert [kept_through_a_look() for _ in range(3)] == [(0, 0, 1), (0, 0, 1), (1, 1, 1)]
