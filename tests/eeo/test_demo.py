"""Invented answers, on a record that the real sampler made."""

import secrets
from collections import Counter

import numpy as np
import polars as pl
import pytest

from missionmatch import InvalidInput, NotFound, StateConflict
from missionmatch.eeo.v1 import demo_pb2 as pb
from missionmatch.eeo.v1.report_pb2 import FINDING_ADVERSE
from missionmatch.sampler.v1.sampler_pb2 import CreateSampleRequest
from missionmatch_eeo.answers import Answered
from missionmatch_eeo.counting.applications import who_counts
from missionmatch_eeo.counting.stages import tally
from missionmatch_eeo.impact.counts import Counts
from missionmatch_eeo.impact.groups import Gender, Race
from missionmatch_eeo.impact.report import build_report
from missionmatch_eeo.invention import PLANTED_GROUP, invent
from missionmatch_eeo.store import blocks, people
from missionmatch_eeo.store.seeding import setbacks
from tests.eeo.office import section_of
from tests.records.organisation import Organisation

SEEDS = 10
IDS = [f"C{number}" for number in range(4000)]


@pytest.fixture(scope="module")
def sampled(stack):
    name = f"demo-{secrets.token_hex(5)}"
    stack.client("operator").sampler.CreateSample(CreateSampleRequest(organisation=name, seed=3))
    return name


@pytest.fixture(scope="module")
def demo(stack):
    return stack.client("sampler").demo


def seeded_report(demo, name, **fields):
    seeded = demo.SeedDemographics(pb.SeedDemographicsRequest(organisation=name, **fields))
    return seeded, demo.CreateDemoReport(pb.CreateDemoReportRequest(organisation=name)).report


def planted_row(report):
    return next(row for row in section_of(report, "screening").by_gender.rows if row.group == PLANTED_GROUP)


def test_a_persons_answers_follow_from_the_seed_and_their_id_alone():
    everyone = invent(1, IDS[:200], {})
    assert invent(1, IDS[199:99:-1], {}) == {id_: everyone[id_] for id_ in IDS[100:200] if id_ in everyone}
    assert invent(2, IDS[:200], {}) != everyone


def test_every_group_occurs_with_a_gap_in_coverage_and_some_who_decline():
    invented = list(invent(1, IDS, {}).values())
    genders, races = Counter(each.gender for each in invented), Counter(each.race for each in invented)
    assert 0.85 < len(invented) / len(IDS) < 0.91
    assert set(genders) == {*Gender, None} and set(races) == {*Race, None}
    assert 0.4 < genders[Gender.FEMALE] / len(invented) < 0.47
    assert all(
        set(answers) == {True, False, None}
        for answers in zip(*(each.traits for each in invented), strict=True)
    )
    assert races.most_common(1)[0][0] is Race.WHITE


def test_seeding_again_replaces_the_answers(demo, sampled):
    seeded, plain = seeded_report(demo, sampled, seed=5)
    assert plain.demo_data and not seeded.planted_group
    assert 0 < seeded.declined < seeded.with_demographics < seeded.people
    assert planted_row(plain).finding != FINDING_ADVERSE

    seeded, skewed = seeded_report(demo, sampled, seed=6, skew=True)
    assert (seeded.planted_group, planted_row(skewed).finding) == (PLANTED_GROUP, FINDING_ADVERSE)
    assert seeded_report(demo, sampled, seed=5)[1].sections == plain.sections


@pytest.mark.parametrize("component", ["", "clearance", "mandatory_skills", "experience", "location"])
def test_a_planted_disparity_is_found_and_traced_for_every_seed_tried(stack, sampled, component):
    with stack.sql("eeo") as owner:
        events = pl.concat(blocks.read(owner, sampled, block) for block in blocks.bounds(owner, sampled))
        labels = blocks.read_labels(owner, sampled)
        numbers = people.on_record(owner, sampled)
    applications = who_counts(events)
    shares = setbacks(events, applications, component)
    by_id = {id_: shares[number] for id_, number in numbers.items() if number in shares}
    for seed in range(SEEDS):
        invented = invent(seed, list(numbers), by_id)
        answered = [Answered(answers, np.array([numbers[id_]])) for id_, answers in invented.items()]
        row = planted_row(build_report(Counts(tally(events, applications, answered, labels)[:1])))
        assert row.finding == FINDING_ADVERSE, seed
        assert not component or row.driver == component, seed


def test_a_disparity_that_cannot_be_planted_is_refused(stack, demo, org):
    name = f"demo-{org}"
    with pytest.raises(NotFound):
        seeded_report(demo, name)
    Organisation(name, stack.client("sampler")).screen_all(["a", "b"])
    with pytest.raises(StateConflict, match="nobody or everybody"):
        seeded_report(demo, name, skew=True, skew_component="clearance")
    with pytest.raises(InvalidInput, match="Use one of"):
        seeded_report(demo, name, skew=True, skew_component="height")
    with pytest.raises(InvalidInput, match="without skew"):
        seeded_report(demo, name, skew_component="clearance")
