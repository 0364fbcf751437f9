"""The table of people's answers. Whoever writes to it holds the organisation's lock."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from missionmatch_eeo.answers import Answered, Answers
from missionmatch_eeo.impact.groups import Gender, RaceAnswer
from missionmatch_eeo.store import requests
from missionmatch_server.login import Connection

_RACE_BITS = {
    RaceAnswer.HISPANIC: 1,
    RaceAnswer.WHITE: 2,
    RaceAnswer.BLACK: 4,
    RaceAnswer.ASIAN: 8,
    RaceAnswer.PACIFIC_ISLANDER: 16,
    RaceAnswer.AMERICAN_INDIAN: 32,
    RaceAnswer.TWO_OR_MORE: 64,
    RaceAnswer.MIDDLE_EASTERN: 128,
}

_MOST_RUNS, _SHORTEST_RUN, _WIDEST_GAP = 8, 1000, 8


class Source(StrEnum):
    INTAKE = "intake"
    IMPORT = "import"
    DEMO = "demo"


class Given(NamedTuple):
    person: int
    answers: Answers
    answered_at: datetime | None = None


class Origin(NamedTuple):
    """How and when a stored record came to be."""

    source: str
    answered_at: datetime | None


@cache
def _stored_form(answers: Answers) -> tuple[object, ...]:
    gender = answers.gender.value if answers.gender else None
    return gender, sum(_RACE_BITS[race] for race in answers.races), answers.hispanic, *answers.traits


@cache
def fingerprinted_form(answers: Answers) -> tuple[object, ...]:
    """With no answer on a trait it is as in release 1.0.0, so that a request made then can be repeated."""
    form = _stored_form(answers)
    return form if any(answer is not None for answer in answers.traits) else form[: -len(answers.traits)]


def put(
    connection: Connection, organisation: str, given: Sequence[Given], source: Source, consent: str
) -> None:
    if not given:
        return
    rows = [(person, *_stored_form(answers), answered_at) for person, answers, answered_at in given]
    connection.execute(
        """
        INSERT INTO eeo.candidate_demographics (organisation, source, consent,
            person, gender, races, hispanic, age_40_or_over, disability, veteran, answered_at)
        SELECT %s, %s, %s,
            person, gender::eeo.gender, races, hispanic, age_40_or_over, disability, veteran, answered_at
        FROM unnest(%b::integer[], %b::text[], %b::smallint[], %b::boolean[],
                    %b::boolean[], %b::boolean[], %b::boolean[], %b::timestamptz[])
            AS given (person, gender, races, hispanic, age_40_or_over, disability, veteran, answered_at)
        ON CONFLICT (organisation, person) DO UPDATE
        SET (gender, races, hispanic, age_40_or_over, disability, veteran,
             source, consent, answered_at, stored_at) = (
            excluded.gender, excluded.races, excluded.hispanic,
            excluded.age_40_or_over, excluded.disability, excluded.veteran,
            excluded.source, excluded.consent, excluded.answered_at, excluded.stored_at)
        """,
        [organisation, source.value, consent, *map(list, zip(*rows, strict=True))],
    )


def origins(connection: Connection, organisation: str, people: list[int]) -> dict[int, Origin]:
    rows = connection.execute(
        """
        SELECT person, source::text, answered_at FROM eeo.candidate_demographics
        WHERE organisation = %s AND person = ANY(%b::integer[])
        """,
        [organisation, people],
        prepare=False,
    )
    return {person: Origin(*origin) for person, *origin in rows.fetchall()}


def delete(connection: Connection, organisation: str, people: list[int]) -> None:
    """Delete these people's answers and all fingerprints of them. Answers sent later are stored as usual."""
    if not people:
        return
    connection.execute(
        "DELETE FROM eeo.candidate_demographics WHERE organisation = %s AND person = ANY(%b::integer[])",
        [organisation, people],
        prepare=False,
    )
    requests.forget_answers(connection, organisation, people)


def forget(connection: Connection, organisation: str, person: int, as_of: datetime | None = None) -> None:
    """Delete what a person had said by `as_of`, by default now, and bar it from being stored again.

    An erasure is learnt of a little late, and again after a rebuild, so it spares an answer that the person
    is known to have given since. A caller's clock may run fast, so the bar covers the deleted answer's time.
    """
    connection.execute(
        """
        WITH deleted AS (
            DELETE FROM eeo.candidate_demographics
            WHERE organisation = %(organisation)s AND person = %(person)s
              AND (source <> 'intake'
                   OR least(answered_at, stored_at) <= coalesce(%(as_of)s::timestamptz, 'infinity'))
            RETURNING source, answered_at
        )
        UPDATE eeo.people
        SET forgotten_at = greatest(
            forgotten_at,
            coalesce(%(as_of)s::timestamptz, clock_timestamp()),
            (SELECT answered_at FROM deleted WHERE source = 'intake'))
        WHERE organisation = %(organisation)s AND person = %(person)s
        """,
        {"organisation": organisation, "person": person, "as_of": as_of},
    )
    requests.forget_answers(connection, organisation, [person])


def read(connection: Connection, organisation: str, people: NDArray[np.uint32]) -> list[Answered]:
    """The answers of these people, and perhaps of a few who are numbered among them."""
    runs, rest = _runs(people)
    ranges = "person BETWEEN %s AND %s OR " * len(runs)
    rows = connection.execute(
        f"""
        SELECT gender::text, races, hispanic, age_40_or_over, disability, veteran,
               string_agg(int4send(person), '')
        FROM eeo.candidate_demographics AS d
        WHERE organisation = %s AND ({ranges} %s AND person = ANY(%b::integer[]))
        GROUP BY d.gender, races, hispanic, age_40_or_over, disability, veteran
        """,
        [organisation, *chain.from_iterable(runs), bool(rest), rest],
        binary=True,
        prepare=False,
    )
    return [
        Answered(Answers(gender and Gender(gender), _races(races), *yes_or_no), _numbers(people))
        for gender, races, *yes_or_no, people in rows
    ]


def count_unmatched(connection: Connection, organisation: str) -> int:
    """How many of those who answered are nowhere in the record."""
    [(count,)] = connection.execute(
        """
        SELECT count(*) FROM eeo.people JOIN eeo.candidate_demographics USING (organisation, person)
        WHERE organisation = %s AND NOT in_record
        """,
        [organisation],
        prepare=False,
    )
    return int(count)


def _runs(people: NDArray[np.uint32]) -> tuple[list[tuple[int, int]], list[int]]:
    """The ends of the longest runs of close numbers, and the numbers that are in none of those.

    People are numbered as they arrive, so most of a period's are in a run, and a range is read far sooner.
    """
    ordered = np.sort(people)
    starts = np.append(0, np.flatnonzero(np.diff(ordered) > _WIDEST_GAP) + 1)
    ends = np.append(starts[1:], len(ordered))
    runs, left = [], np.ones(len(ordered), np.bool_)
    for run in np.argsort(starts - ends)[:_MOST_RUNS]:
        if ends[run] - starts[run] >= _SHORTEST_RUN:
            runs.append((int(ordered[starts[run]]), int(ordered[ends[run] - 1])))
            left[starts[run] : ends[run]] = False
    return runs, np.unique(ordered[left]).tolist()


def _races(bits: int) -> frozenset[RaceAnswer]:
    return frozenset(race for race, bit in _RACE_BITS.items() if bits & bit)


def _numbers(packed: bytes) -> NDArray[np.intp]:
    return np.frombuffer(packed, ">i4").astype(np.intp)
