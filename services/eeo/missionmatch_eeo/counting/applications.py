"""Which applications count at each stage, by the rules under "Who counts" in docs/audit-method.md.

An application is one person for one job. Each is given a number, and each rule is then an array with one
item for every application.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from missionmatch_eeo.counting.events import Kind, application_keys
from missionmatch_eeo.impact import counts

DECIDED_AT_ANOTHER_TIME = "decided outside the period"

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Considered:
    """For each application that a stage counts, the position of the event that stands for it."""

    positions: Positions
    left_out: dict[str, int]


@dataclass(frozen=True, slots=True)
class Applications:
    """`scored_in_any_job` is what `screening` would count had no jobs been chosen. It sets the median."""

    screening: Considered
    selection: Considered
    overall: Considered
    scored_in_any_job: Positions


def who_counts(
    events: pl.DataFrame,
    first_day: date | None = None,
    last_day: date | None = None,
    jobs: Collection[int] = (),
) -> Applications:
    kind, sequence, day, job = (events[name].to_numpy() for name in ("kind", "sequence", "day", "job"))
    application, size = _number_applications(events)

    def having(chosen: Mask) -> Mask:
        found = np.zeros(size, np.bool_)
        found[application[chosen]] = True
        return found

    def latest(chosen: Mask) -> Positions:
        """Each application's last such event, or -1."""
        found = np.full(size, -1, np.intp)
        positions = np.flatnonzero(chosen)
        np.maximum.at(found, application[positions], positions)
        return found

    wanted = np.isin(job, list(jobs)) if jobs else np.ones(len(job), np.bool_)
    not_before = day >= (first_day or date.min).toordinal()
    not_after = day <= (last_day or date.max).toordinal()
    by_the_end = wanted & not_after
    in_period = by_the_end & not_before

    evaluation = kind <= Kind.SOURCED.value
    void = evaluation & np.isin(sequence, sequence[kind == Kind.VOIDED.value])
    standing = evaluation & ~void
    slating = kind == Kind.SLATED.value
    deciding = kind >= Kind.SELECTED.value

    # Being an applicant, or on a slate, does not depend on the period.
    slated = having(slating)
    applicant = slated | having(standing & (kind == Kind.APPLIED.value))

    last_evaluation = latest(standing & in_period)
    evaluated = last_evaluation >= 0
    screening = Considered(
        last_evaluation[evaluated & applicant],
        _tally(
            {
                counts.VOIDED: having(void & in_period) & ~evaluated,
                counts.NOT_APPLICANT: evaluated & ~applicant,
            }
        ),
    )

    in_any_job = latest(standing & not_before & not_after) if jobs else last_evaluation

    # The decision recorded last stands. If it is dated before the period, it corrects any dated within it.
    last_decision = latest(deciding & by_the_end)
    decided = having(deciding & in_period)
    decided[decided] = in_period[last_decision[decided]]
    withdrew = decided.copy()
    withdrew[decided] = kind[last_decision[decided]] == Kind.WITHDRAWN.value
    waiting = (evaluated | having(slating & in_period)) & ~decided
    ever_decided = having(deciding)

    def with_a_decision(among: Mask, others: dict[str, Mask]) -> Considered:
        left_out = {
            counts.WITHDRAWN: among & withdrew,
            counts.UNDECIDED: among & waiting & ~ever_decided,
            DECIDED_AT_ANOTHER_TIME: among & waiting & ever_decided,
        }
        return Considered(last_decision[among & decided & ~withdrew], _tally(left_out | others))

    seen = having((evaluation | deciding) & in_period) & ~applicant
    only_sourced = having(standing)
    never_applied = {counts.VOIDED: seen & ~only_sourced, counts.NOT_APPLICANT: seen & only_sourced}
    return Applications(
        screening,
        with_a_decision(slated, {}),
        with_a_decision(applicant, never_applied),
        in_any_job[(in_any_job >= 0) & applicant],
    )


def _number_applications(events: pl.DataFrame) -> tuple[Positions, int]:
    """Each event's application, numbered from 0, and how many there are."""
    keys = application_keys(events)
    # A stable sort is fastest here, because a record is made of long runs that are already in order.
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = np.cumsum(is_first) - 1
    return numbers, int(np.count_nonzero(is_first))


def _tally(left_out: dict[str, Mask]) -> dict[str, int]:
    return {reason: count for reason, which in left_out.items() if (count := int(np.count_nonzero(which)))}
