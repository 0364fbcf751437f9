"""The index may only rule people out: its answer is the engine's full sort."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from missionmatch_scoring.engine.results import Band, Component, GapCode, Gate
from missionmatch_scoring.engine.revision import revision_of
from missionmatch_scoring.ranking.bounds import bound
from missionmatch_scoring.ranking.effects import merit
from missionmatch_scoring.ranking.index.pool import LARGEST, PAGE, PoolIndex
from missionmatch_scoring.ranking.index.profiles import Change, read_changes
from missionmatch_scoring.ranking.index.segment import Fact, decode, encode
from missionmatch_scoring.ranking.search import rank
from tests.engine.cases import TODAY, ListedMatcher, candidate, mandatory, model, named, requirement, scorer
from tests.engine.strategies import (
    PLACEMENTS,
    random_candidate,
    random_requirement,
    randoms,
    worded_candidate,
    worded_requirement,
)
from tests.ranking.sizes import small_segments

SECRET = {"level": "secret", "status": "active"}
DRAWS = {"1.3.0": (random_candidate, random_requirement), "2.0.0": (worded_candidate, worded_requirement)}
each_version = pytest.mark.parametrize("version", DRAWS)


def score(person, prepared):
    return revision_of(prepared.model).score(person, prepared)


@pytest.fixture(autouse=True, scope="module")
def _small_segments():
    with small_segments(page=8, largest=64):
        yield


class Pool:
    """Stands in for the record. Each segment is written out and read back, as one that was saved."""

    def __init__(self, profiles=(), version="1.3.0", own_model=None):
        self._index, self.people, self.fetched = PoolIndex(own_model or model(version)), {}, []
        self.scorer = scorer(None, version)
        self._waiting, self._rows, self._sequences = [], {}, itertools.count(1, 3)
        for profile in profiles:
            self.put(profile)

    def put(self, profile):
        self.put_checked(self.scorer.check_candidate(candidate(**profile)))

    def put_checked(self, person):
        change = Change(next(self._sequences), self._rows.get(person.id), person)
        self.people[person.id], self._rows[person.id] = person, change.sequence
        self._waiting.append(change)

    def remove(self, name):
        if self.people.pop(name, None):
            self._waiting.append(Change(next(self._sequences), self._rows.pop(name), None))

    def erase(self, name):
        self.remove(name)
        self.catch_up().remove({name: next(self._sequences)})

    def catch_up(self):
        index = self._index
        while page := self._waiting[: index.room()]:
            del self._waiting[: len(page)]
            index.append(decode(encode(read_changes(index.sequence, page, index.model))))
        index.settle()
        return index

    def merits(self, prepared):
        """Each member's bound."""
        index = self.catch_up()
        merits = bound(index, prepared).merits.tolist()
        return {index.id_of(row): each for row, each in enumerate(merits) if each >= 0}

    def rank(self, prepared, top):
        def fetch(ids):
            self.fetched += ids
            return {name: self.people[name] for name in ids}

        return rank(self.catch_up(), prepared, top, fetch)

    def full_sort(self, prepared):
        scores = [score(person, prepared) for person in self.people.values()]
        return sorted(scores, key=lambda s: (-s.verdict.total, -s.verdict.points, s.candidate_id.encode()))


def prepare(conditions, matcher=None, version="1.3.0"):
    return scorer(matcher, version).check_requirement(requirement(**conditions), as_of=TODAY).prepared


def random_pool(draw, size, version="1.3.0"):
    """Revised, removed and erased along the way, with ids whose bytewise order is not the obvious one."""
    names = [f"{draw.choice(['a', 'B', 'é', '￮', '😀'])}{number}" for number in range(size)]
    pool, (random_candidate, _) = Pool(version=version), DRAWS[version]
    for _ in range(size * 3 // 2):
        if draw.random() < 0.15:
            pool.remove(draw.choice(names))
        else:
            pool.put(random_candidate(draw, draw.choice(names)))
        if draw.random() < 1.5 / size:
            pool.erase(draw.choice(names))
    return pool


@each_version
@pytest.mark.parametrize("semantic", [False, True])
@settings(max_examples=40)
@given(randoms, st.sampled_from([1, 3, 30, 200]))
def test_a_ranking_is_the_top_of_the_full_sort(version, semantic, draw, size):
    pool, (random_candidate, random_requirement) = random_pool(draw, size, version), DRAWS[version]
    for _ in range(4):
        prepared = prepare(random_requirement(draw), ListedMatcher(PLACEMENTS) if semantic else None, version)
        top, everyone = draw.choice([1, 2, 10, 500]), pool.full_sort(prepared)
        ranking = pool.rank(prepared, top)
        assert ranking.scores == everyone[:top]
        assert ranking.pool_size == len(everyone)
        assert ranking.green_count == sum(each.verdict.band is Band.GREEN for each in everyone)
        pool.put(random_candidate(draw, f"late-{draw.randrange(3)}"))


@each_version
@settings(max_examples=30)
@given(randoms)
def test_a_bound_is_never_under_the_score_and_equals_it_once_phrases_are_placed(version, draw):
    random_candidate, random_requirement = DRAWS[version]
    pool, matcher = (
        Pool((random_candidate(draw, str(number)) for number in range(60)), version),
        ListedMatcher(PLACEMENTS),
    )
    asked = random_requirement(draw)
    plain, semantic = prepare(asked, None, version), prepare(asked, matcher, version)

    def merits(prepared):
        return {name: merit(score(person, prepared).verdict) for name, person in pool.people.items()}

    assert pool.merits(plain) == merits(plain)
    bounds = pool.merits(semantic)
    assert all(bounds[name] >= each for name, each in merits(semantic).items())
    pool.catch_up().place_phrases(pool.people.values(), matcher)
    assert pool.merits(semantic) == merits(semantic)


@pytest.mark.parametrize(("version", "known_codes"), [("1.3.0", 20), ("2.0.0", len(GapCode))])
def test_the_random_cases_reach_every_gap_and_every_gate(version, known_codes):
    random_candidate, random_requirement = DRAWS[version]
    draw, matcher = random.Random(1), ListedMatcher(PLACEMENTS)
    pool = Pool((random_candidate(draw, str(number)) for number in range(60)), version)
    scores = [
        each
        for _ in range(80)
        for each in pool.full_sort(prepare(random_requirement(draw), matcher, version))
    ]
    codes = {gap.code for each in scores for finding in each.findings.values() for gap in finding.gaps}
    assert codes == set(list(GapCode)[:known_codes])
    assert {each.verdict.gate for each in scores} == set(Gate)


@small_segments(PAGE, LARGEST)
def test_a_pool_larger_than_one_block_ranks_like_a_small_one():
    draw = random.Random(2)
    kinds = list(Pool(random_candidate(draw, str(number)) for number in range(300)).people.values())
    pool = Pool()
    for number in range(34_000):
        pool.put_checked(kinds[number % 300]._replace(id=f"{number:05}"))
    prepared = prepare(random_requirement(draw))
    expected = [merit(score(kind, prepared).verdict) for kind in kinds]
    assert pool.merits(prepared) == {f"{number:05}": expected[number % 300] for number in range(34_000)}


def test_a_column_keeps_its_values_apart_as_they_outgrow_a_byte():
    pool, prepared = Pool(), prepare({"min_years": 50, "location": "Zorbton"})
    for number in range(300):
        pool.put({"id": str(number), "years_experience": number / 8, "location": "Zorbton"})
        if number in (100, 254, 255, 256, 299):
            assert pool.rank(prepared, 60).scores == pool.full_sort(prepared)[:60]


def test_a_mass_tie_is_settled_by_id_without_scoring_the_rest():
    names = [f"c{number}" for number in range(500)]
    pool = Pool({"id": name, "skills": ["Python"]} for name in names)
    pool.put({"id": "b-joined-since", "skills": ["Python"]})
    ranking = pool.rank(prepare({"skills": mandatory("Python")}), 5)
    assert [each.candidate_id for each in ranking.scores] == ["b-joined-since", *sorted(names)[:4]]
    assert len(pool.fetched) == 5


def test_only_the_phrases_of_people_who_could_be_served_are_placed():
    pool = Pool({"id": f"far{n}", "skills": [f"oddity {n}"]} for n in range(50))
    pool.put({"id": "near", "clearance": SECRET, "skills": ["snake scripting"]})
    matcher = ListedMatcher(PLACEMENTS)
    prepared = prepare({"clearance": {"level": "secret"}, "skills": mandatory("Python")}, matcher)
    assert [each.candidate_id for each in pool.rank(prepared, 1).scores] == ["near"]
    assert set(matcher.seen) == {"snake scripting"}


def test_a_phrase_that_many_share_is_ruled_out_for_all_of_them_at_once():
    pool = Pool({"id": f"a{n}", "skills": ["zorbing"]} for n in range(500))
    pool.put({"id": "z", "skills": ["snake scripting"]})
    ranking = pool.rank(prepare({"skills": mandatory("Python")}, ListedMatcher(PLACEMENTS)), 1)
    assert [each.candidate_id for each in ranking.scores] == ["z"]
    assert len(pool.fetched) <= 3


def test_the_limiting_condition_counts_only_those_who_meet_all_the_others():
    lacks_splunk = {"clearance": SECRET, "skills": ["Python"]}
    lacks_clearance = {"skills": ["Python", "Splunk"]}
    lacks_both = {"skills": ["Python"]}
    profiles = 3 * [lacks_splunk] + 2 * [lacks_clearance] + 9 * [lacks_both] + 9 * [{"skills": ["Splunk"]}]
    pool = Pool({"id": str(number), **profile} for number, profile in enumerate(profiles))
    prepared = prepare(
        {"clearance": {"level": "secret"}, "skills": mandatory("Python", "Splunk") + named("C")}
    )
    assert pool.rank(prepared, 5).limiting_condition == (Component.MANDATORY_SKILLS, "Splunk", 3)
    pool.remove("0")
    assert pool.rank(prepared, 5).limiting_condition == (Component.CLEARANCE, "An active Secret clearance", 2)


def test_no_condition_is_named_when_enough_people_are_green():
    pool = Pool([{"id": "a", "skills": ["Python"]}, {"id": "b"}])
    prepared = prepare({"skills": mandatory("Python")})
    assert pool.rank(prepared, 1).limiting_condition is None
    assert pool.rank(prepared, 2).limiting_condition.ruled_out == 1


@settings(max_examples=40)
@given(randoms)
def test_the_limiting_condition_agrees_with_the_engines_gaps(draw):
    pool, prepared = random_pool(draw, 80), prepare(random_requirement(draw))
    sole = []
    for each in pool.full_sort(prepared):
        unmet = [
            (component, gap.code.startswith("polygraph"), position)
            for component, finding in each.findings.items()
            for gap in finding.gaps
            for position in unmet_items(component, gap, prepared, pool.people[each.candidate_id])
        ]
        sole += unmet if len(unmet) == 1 else []
    limiting = pool.rank(prepared, 500).limiting_condition
    assert (limiting.ruled_out if limiting else 0) == max(map(sole.count, sole), default=0)


def unmet_items(component, gap, prepared, person):
    """Two items can share a name, so a missing skill or certificate is told by its item."""
    if component is Component.MANDATORY_SKILLS:
        checklist, items, held = prepared.skills, prepared.mandatory_skills, person.skills
    elif component is Component.CERTIFICATIONS:
        checklist, held = prepared.certifications, person.certifications
        items = [item for item in prepared.required_certifications if item.name in gap.terms]
    else:
        return [None]
    checklist.meet(held, met := {})
    return [item for item in items if item not in met]


@each_version
def test_nothing_is_left_of_someone_erased_even_from_an_earlier_profile(version):
    others = [DRAWS[version][0](random.Random(number), f"p{number}") for number in range(100)]
    first = {"id": "gone", "years_experience": 41.5, "skills": ["Python", "zorbing"], "location": "Zorbton"}
    pool, without = Pool([first, *others[:70]], version), Pool(others, version)
    for profile in (first | {"skills": ["zorbing uphill"]}, *others[70:]):
        pool.put(profile)
    prepared = prepare({"min_years": 5, "skills": mandatory("Python")}, version=version)
    pool.rank(prepared, 1)

    def traces(index):
        content = b"".join(map(encode, index.segments))
        found = [word for word in (b"gone", b"41.5", b"zorb") if word in content]
        keys = {key for each in index.segments for part in each.terms.values() for key in part.keys.tolist()}
        return found, keys, set(index.fact(Fact.CAREER)[0])

    assert traces(pool.catch_up()) != traces(without.catch_up())
    pool.erase("gone")
    assert traces(pool.catch_up()) == traces(without.catch_up())


def test_someone_who_joins_again_after_an_erasure_is_kept():
    pool = Pool([{"id": "ann"}])
    pool.remove("ann")
    pool.put({"id": "ann"})
    pool.catch_up().remove({"ann": 5})  # Between her leaving, which is entry 4, and her return.
    assert list(pool.merits(prepare({"min_years": 1}))) == ["ann"]


def test_rows_of_earlier_revisions_do_not_pile_up():
    pool = Pool()
    for years in range(10):
        for number in range(100):
            pool.put({"id": str(number), "years_experience": years})
        index = pool.catch_up()
        assert len(index) == 100
        assert index.rows <= 134


@settings(max_examples=8)
@given(randoms)
def test_segments_end_at_the_same_entries_however_often_a_replica_catches_up(draw):
    eager, late = Pool(), Pool()
    for number in range(draw.randrange(200)):
        for pool in (eager, late):
            pool.put({"id": str(number % 50)})
        if draw.random() < 0.2:
            eager.catch_up()
    first, second = ([(each.after, each.last) for each in pool.catch_up().segments] for pool in (eager, late))
    assert first == second
