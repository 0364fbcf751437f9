"""A report reads only what bears on its period, and counts as it would have from the whole history."""

import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import numpy as np
import pytest

from missionmatch import InvalidInput
from missionmatch_eeo.answers import Answered, Answers
from missionmatch_eeo.counting.applications import who_counts
from missionmatch_eeo.counting.bearing import bearing_on
from missionmatch_eeo.counting.bounds import Bounds
from missionmatch_eeo.counting.events import to_events
from missionmatch_eeo.impact.groups import Gender
from missionmatch_eeo.outcomes import ERASED, SCORED, SLATED, VOIDED, Outcome
from missionmatch_eeo.scope import Scope
from missionmatch_eeo.store import blocks, copying, demographics, people, snapshots
from missionmatch_eeo.store.demographics import Given, Source
from missionmatch_eeo.store.organisations import Head
from tests.eeo.test_who_counts import (
    LABELS,
    PEOPLE,
    day,
    decided,
    plain_count,
    random_answers,
    random_history,
    rows_of,
    scored,
)


@pytest.fixture
def service(stack, monkeypatch):
    """The service's connection, with blocks and runs of people so short that a small history has many."""
    monkeypatch.setattr(blocks, "FULL", 5)
    for name, value in {"_MOST_RUNS": 2, "_SHORTEST_RUN": 3, "_WIDEST_GAP": 1}.items():
        monkeypatch.setattr(demographics, name, value)
    with stack.sql("eeo", "eeo_service") as connection:
        yield connection


def store(service, org, history, answers, draw):
    """Copy the history in pages of random size. Returns the answers that outlive erasures and withdrawals."""
    enrolled = people.enrol(service, org, draw.sample(list(PEOPLE), len(PEOPLE)))
    given = [Given(enrolled[who].number, said) for who, said in answers.items()]
    demographics.put(service, org, given, Source.IMPORT, "invented")
    erased, withdrew = draw.sample(list(PEOPLE), 2)
    entries = [*history, Outcome(1000, ERASED, day(11), erased)]
    cuts = sorted({0, len(entries), *draw.choices(range(len(entries)), k=len(entries) // 5)})
    for start, end in pairwise(cuts):
        copying._store(service, org, entries[start:end])
    demographics.forget(service, org, enrolled[withdrew].number)
    return {who: said for who, said in answers.items() if who not in (erased, withdrew)}


def spread(moment):
    """Ten days become ten months or so, which a trend divides into quarters."""
    return moment + timedelta(30 * (moment.day - 1))


def whole_history(service, org, history, answers, snapshot):
    """The snapshot, had it held every event and everyone's answers."""
    numbers = {who: person.number for who, person in people.find(service, org, PEOPLE).items()}
    events = to_events(history, numbers, {text: label for label, text in snapshot.labels.items()})
    return replace(
        snapshot,
        events=events,
        applications=who_counts(events, snapshot.scope.first_day, snapshot.scope.last_day, snapshot.jobs),
        answered=[Answered(said, np.array([numbers[who]])) for who, said in answers.items()],
        unmatched_ids=len(answers.keys() - {entry.candidate_id for entry in history}),
    )


@pytest.mark.parametrize("seeds", [range(start, start + 8) for start in (0, 8)], ids=str)
def test_any_period_of_a_stored_history_counts_as_the_whole_history_would(service, org, seeds):
    for seed in seeds:
        draw, name = random.Random(seed), f"{org}-{seed}"
        history = [entry._replace(occurred_at=spread(entry.occurred_at)) for entry in random_history(draw)]
        given = {
            who: replace(said, veteran=draw.choice([True, None]))
            for who, said in random_answers(draw).items()
        }
        answers = store(service, name, history, given, draw)
        known = sorted({entry.requirement_id for entry in history if entry.kind == SCORED})
        for _ in range(4):
            first, last = sorted(spread(day(draw.randint(1, 11))).date() for _ in range(2))
            first, last = draw.choice([(first, last), (first, first), (first, None), (None, last)])
            jobs = tuple(draw.sample(known, min(len(known), draw.choice([0, 0, 1]))))
            snapshot = snapshots._read(service, name, Head(), Scope(first, last, jobs))
            counts = snapshots.count(snapshot, by="quarter")
            whole = whole_history(service, name, history, answers, snapshot)
            assert counts == snapshots.count(whole, by="quarter"), seed
            rows, left_out, _, _ = plain_count(history, answers, first, last, jobs, False)
            for stage in counts.stages[:4]:
                assert (rows_of(stage), stage.left_out) == (Counter(rows[stage.name]), left_out[stage.name])


def gathered(history, first, last, size):
    """The events that bear on the days, from blocks of this size, and the blocks that were read."""
    cut, read = dict(enumerate(to_events(history, PEOPLE, LABELS).iter_slices(size))), set()
    bounds = {block: Bounds.of(events) for block, events in cut.items()}
    events = bearing_on(day(first).date(), day(last).date(), bounds, lambda n: read.add(n) or cut[n])
    return events, read


def standing(events, first, last):
    counted = who_counts(events, day(first).date(), day(last).date())
    stages = counted.screening, counted.selection, counted.overall
    return [(events["sequence"].gather(stage.positions).to_list(), stage.left_out) for stage in stages]


def test_the_same_entries_stand_wherever_the_blocks_are_cut():
    for seed in range(300):
        draw = random.Random(seed)
        history, first = random_history(draw), draw.randint(1, 10)
        last = first + draw.choice([0, 0, 1, 4])
        events, _ = gathered(history, first, last, draw.choice([3, 7, 20, 200]))
        assert standing(events, first, last) == standing(to_events(history, PEOPLE, LABELS), first, last), (
            seed
        )


def test_only_the_periods_applications_are_held_and_blocks_with_none_are_not_read():
    steps = [
        ("P1", "J1", scored("green", day(1))),
        ("P2", "J1", scored("green", day(1))),
        ("P3", "J1", scored("green", day(2))),
        ("P4", "J1", scored("green", day(2))),
        ("P3", "J1", scored("red", day(5), "sourced")),
        ("P5", "J1", scored("red", day(6))),
        ("P3", "J2", scored("red", day(7))),
        (None, None, {"kind": VOIDED, "occurred_at": day(7), "voided_sequence": 1}),
        (None, None, {"kind": VOIDED, "occurred_at": day(8), "voided_sequence": 3}),
        ("P4", "J1", decided("selected", day(8))),
        ("P3", "J1", {"kind": SLATED, "occurred_at": day(9)}),
    ]
    history = [
        Outcome(number, candidate_id=who, requirement_id=job, **step)
        for number, (who, job, step) in enumerate(steps, 1)
    ]
    events, read = gathered(history, 5, 5, size=2)
    assert events["sequence"].to_list() == [3, 5, 11, 3]
    assert read == {1, 2, 4, 5}


def test_only_the_answers_of_the_people_asked_for_are_read(service, org):
    given = [Given(person, Answers(Gender.FEMALE)) for person in range(1, 40)]
    demographics.put(service, org, given, Source.IMPORT, "invented")
    wanted = [2, 3, 4, 9, 12, 13, 14, 15, 20, 21, 22, 39]
    [answered] = demographics.read(service, org, np.array([*wanted, 9, 3], np.uint32))
    assert sorted(answered.people) == wanted
    assert demographics.read(service, org, np.array([], np.uint32)) == []


def test_a_job_is_known_in_a_period_in_which_it_has_nobody_and_a_model_is_no_job(service, org):
    copying._store(
        service, org, [Outcome(1, candidate_id="P1", requirement_id="J1", **scored("red", day(1)))]
    )
    assert snapshots._read(service, org, Head(), Scope(day(2).date(), None, ("J1",))).events.is_empty()
    with pytest.raises(InvalidInput, match="nobody has been screened"):
        snapshots._read(service, org, Head(), Scope(jobs=("1.3.0",)))
