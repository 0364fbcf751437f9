"""Ranking through real replicas and a real record."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from missionmatch.exceptions import InvalidInput, LimitExceeded, NotFound, RequestIdReused, StateConflict
from missionmatch.scoring.v1.scoring_pb2 import BatchScoreCandidatesRequest, Pair
from missionmatch.scoring.v1.types_pb2 import COMPONENT_EXPERIENCE, Requirement
from tests.engine.cases import candidate, requirement
from tests.engine.strategies import random_candidate, random_requirement
from tests.records.organisation import Organisation, job, person

DAY = "2027-03-31"


def ranked(organisation, what=None, **fields):
    return organisation.call("RankCandidates", requirement=what or job(), **fields)


def ids(reply):
    return [result.candidate_id for result in reply.results]


@pytest.mark.parametrize("version", ["1.3.0", "2.0.0"])
def test_the_reply_is_the_full_sort_with_whole_explanations(acme, version):
    acme.call("SetOrganisationModel", model_version=version)
    draw = random.Random(3)
    people = [candidate(**random_candidate(draw, f"c{number}")) for number in range(300)]
    acme.pool(*people)
    for number in range(5):
        asked = requirement(**random_requirement(draw, f"r{number}"))
        pairs = [Pair(candidate=each, requirement=asked) for each in people]
        request = BatchScoreCandidatesRequest(pairs=pairs, model_version=version, as_of=DAY)
        scores = list(acme.platform.scoring.BatchScoreCandidates(request).results)
        scores.sort(key=lambda each: (-float(each.total), -float(each.points), each.candidate_id))
        assert list(ranked(acme, asked, top=25, as_of=DAY).results) == scores[:25]


def test_updates_removals_and_erasures_show_at_once_on_every_replica(acme, replicas):
    def on_each():
        return [ids(ranked(Organisation(acme.name, replica))) for replica in replicas]

    acme.pool("a", "b", "c", "d")
    assert on_each() == 2 * [["a", "b", "c", "d"]]
    acme.pool(person("a", years_experience=4))
    assert on_each() == 2 * [["b", "c", "d", "a"]]
    acme.screen(person("b", years_experience=3), job("other"))
    assert on_each() == 2 * [["c", "d", "a", "b"]]
    acme.erase("c")
    acme.call("RemoveFromPool", candidate_ids=["d"])
    assert on_each() == 2 * [["a", "b"]]
    acme.pool("c")
    assert on_each() == 2 * [["c", "a", "b"]]


def test_only_those_served_are_recorded_and_as_sourced(acme):
    acme.pool("a", "b", "c")
    reply = ranked(acme, top=2)
    served = acme.payloads("aedt.score.served")
    assert [(facts["candidate_id"], facts["origin"]) for facts in served] == [
        ("a", "sourced"),
        ("b", "sourced"),
    ]
    assert [facts["sequence"] for facts in served] == list(reply.sequences)
    assert not acme.replay().differences
    assert acme.close().not_selected == 0


def test_a_repeat_gives_the_first_list_and_records_nothing(acme):
    acme.pool("b")
    first = ranked(acme, request_id="once")
    acme.pool("a")
    assert ranked(acme, request_id="once").results == first.results
    assert len(acme.payloads("aedt.score.served")) == 1
    with pytest.raises(RequestIdReused):
        ranked(acme, request_id="once", top=3)


def test_a_requirement_that_few_meet_names_its_limiting_condition(acme):
    acme.pool("a", "b", person("senior", years_experience=20), person("neither", skills=[]))
    reply = ranked(acme, job(min_years=15))
    limiting = reply.limiting_condition
    assert (reply.pool_size, reply.green_count) == (4, 1)
    assert (limiting.component, limiting.ruled_out) == (COMPONENT_EXPERIENCE, 2)
    assert limiting.description == "At least 15 years of experience"


def test_a_pool_holds_neither_another_organisations_people_nor_mere_applicants(acme):
    Organisation(f"{acme.name}-2", acme.platform).pool("theirs")
    acme.screen("applicant")
    reply = ranked(acme)
    assert (ids(reply), reply.pool_size) == ([], 0)


def test_rankings_at_the_same_time_as_revisions_never_bring_an_old_profile_back(acme):
    acme.pool(*(f"c{number}" for number in range(30)))
    with ThreadPoolExecutor(3) as threads:
        rankings = [threads.submit(ranked, acme, top=30) for _ in range(12)]
        for number in range(6):
            acme.pool(person(f"c{number}", years_experience=1))
    assert all(len(each.result().results) == 30 for each in rankings)
    assert len(acme.payloads("profile.revised")) == 36
    assert ranked(acme).green_count == 24


@pytest.mark.parametrize(
    ("fields", "error", "field"),
    [
        ({"top": -1}, InvalidInput, "top"),
        ({"top": 1_001}, LimitExceeded, "top"),
        ({"what": Requirement(id="empty")}, InvalidInput, "requirement"),
        ({"what": job(min_years=float("nan"))}, InvalidInput, "requirement.min_years"),
    ],
)
def test_a_bad_ranking_request_names_its_field(acme, fields, error, field):
    with pytest.raises(error) as refusal:
        ranked(acme, **fields)
    assert [violation.field for violation in refusal.value.violations] == [field]


def test_a_closed_requirement_is_not_ranked(acme):
    acme.pool("a")
    ranked(acme)
    acme.close()
    with pytest.raises(StateConflict, match="closed"):
        ranked(acme)


def test_one_person_gets_the_best_open_requirements_with_ties_in_order_of_id(acme):
    offered = [
        job("tie-b"),
        job("senior", min_years=8),
        job("tie-a"),
        job("closed"),
        job("far", min_years=30),
    ]
    acme.call("AddRequirements", requirements=offered)
    acme.close("closed")
    acme.pool("a")
    for who in ({"candidate_id": "a"}, {"candidate": person("newcomer")}):
        reply = acme.call("RankRequirements", top=3, **who)
        assert [result.requirement_id for result in reply.results] == ["tie-a", "tie-b", "senior"]
        assert reply.open_requirements == 4
    assert [facts["origin"] for facts in acme.payloads("aedt.score.served")] == 6 * ["sourced"]
    assert not acme.replay().differences


def test_requirements_are_not_ranked_for_someone_unknown_erased_or_unnamed(acme):
    acme.pool("erased")
    acme.erase("erased")
    for name, problem in (("erased", "'erased' was erased"), ("stranger", "no record of 'stranger'")):
        with pytest.raises(NotFound, match=f"candidate_id: .*{problem}"):
            acme.call("RankRequirements", candidate_id=name)
    with pytest.raises(InvalidInput, match="candidate_id: It is missing"):
        acme.call("RankRequirements")
    with pytest.raises(InvalidInput, match="email"):
        acme.call("RankRequirements", candidate=person("someone@example.com"))
