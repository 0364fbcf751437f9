"""Tally the applications that count into the four stages of a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from missionmatch_eeo.answers import Answered
from missionmatch_eeo.counting.applications import Applications, Considered
from missionmatch_eeo.counting.events import Band, Kind
from missionmatch_eeo.impact import counts
from missionmatch_eeo.impact.counts import Cell, GateCell, GroupCell, ScoreCell, Stage
from missionmatch_eeo.impact.groups import TRAITS, Gender, Race, RaceAnswer
from missionmatch_eeo.outcomes import COMPONENTS, LOWEST_GREEN, LOWEST_YELLOW

# A cell's gender, race and has_demographics. The first is for people with no consented record.
_GROUPS: list[tuple[Gender | None, Race | None, bool]] = [
    (None, None, False),
    *((gender, race, True) for gender in (*Gender, None) for race in (*Race, None)),
]
# A trait's column holds 0 for no answer, and otherwise one more than its group's position in TRAITS.
_TRAIT_CODES = {None: 0, False: 1, True: 2}
_SCORE_STEP = 200  # In hundredths.


def tally(
    events: pl.DataFrame,
    applications: Applications,
    answered: Iterable[Answered],
    labels: Mapping[int, str],
    *,
    green_only: bool = False,
) -> list[Stage]:
    events = events.with_columns(**_answer_columns(events["person"].to_numpy(), list(answered)))
    screened = events.drop("kind", "sequence", "day", "person")[applications.screening.positions]
    median = _median(events["total"].to_numpy()[applications.scored_in_any_job])
    # Totals are whole hundredths, so being above the median is being above its whole part.
    above_median = pl.col("total") > int(median or 0)
    classes = (
        screened.group_by("job", "group", "band", "model_version")
        .agg(considered=pl.len(), above_median=above_median.sum())
        .sort("job", "group", "band", "model_version")
        .rows()
    )
    lowest_passing = Band.GREEN if green_only else Band.YELLOW
    screening, scoring = [], []
    for job, group, band, version, considered, above in classes:
        gender, race, has_demographics = _GROUPS[group]
        cell = Cell(labels[job], gender, race, has_demographics, considered, above, "", labels[version])
        scoring.append(cell)
        screening.append(
            cell._replace(selected=considered * (band <= lowest_passing), band=counts.BANDS[band])
        )
    left_out, blocking = applications.screening.left_out, "capped" if green_only else "stopped"
    return [
        Stage(
            counts.SCREENING,
            screening,
            left_out,
            selected_means="scored Green" if green_only else "scored Green or Yellow",
            gates=[
                GateCell(component, *_GROUPS[group], *figures)
                for component, group, *figures in _gate_counts(screened, "group", blocking)
            ],
            groups=[
                *_trait_cells(screened, pl.col("band") <= lowest_passing.value, labels),
                *_trait_gate_cells(screened, blocking),
            ],
            scores=_score_cells(screened),
            pass_mark=LOWEST_GREEN if green_only else LOWEST_YELLOW,
        ),
        _decisions(counts.SELECTION, events, applications.selection, labels),
        _decisions(counts.OVERALL, events, applications.overall, labels),
        Stage(
            counts.SCORING,
            scoring,
            left_out,
            median=None if median is None else median.scaleb(-2),
            groups=list(_trait_cells(screened, above_median, labels)),
        ),
    ]


def middle_eastern_in_white(people: NDArray[np.uint32], answered: Sequence[Answered]) -> int:
    """How many of these people ticked Middle Eastern or North African, and so are in the White row."""
    theirs = [
        some.people
        for some in answered
        if RaceAnswer.MIDDLE_EASTERN in some.answers.races and some.answers.race is Race.WHITE
    ]
    return int(np.isin(np.concatenate(theirs), people).sum()) if theirs else 0


def _answer_columns(people: NDArray[np.uint32], answered: list[Answered]) -> dict[str, NDArray[np.uint8]]:
    """For each event its person's `group`, and their answer on each trait that anyone has answered."""
    highest = max([int(people.max(initial=0)), *(int(some.people.max(initial=0)) for some in answered)])
    # A byte or two a person, of which only the pages that are written take up memory.
    positions = np.zeros(highest + 1, np.min_scalar_type(len(answered)))
    codes = np.zeros((1 + len(TRAITS), 1 + len(answered)), np.uint8)
    for position, some in enumerate(answered, 1):
        positions[some.people] = position
        group = _GROUPS.index((some.answers.gender, some.answers.race, True))
        codes[:, position] = group, *(_TRAIT_CODES[answer] for answer in some.answers.traits)
    said = positions[people]
    columns = {name: its[said] for name, its in zip(("group", *TRAITS), codes, strict=True) if its.any()}
    return {"group": np.zeros(len(people), np.uint8)} | {
        name: its for name, its in columns.items() if its.any()
    }


def _median(totals: NDArray[np.uint16]) -> Decimal | None:
    if not len(totals):
        return None
    at_or_below = np.cumsum(np.bincount(totals))
    middle = np.searchsorted(at_or_below, [(len(totals) - 1) // 2, len(totals) // 2], side="right")
    return Decimal(int(middle.sum())) / 2


def _decisions(name: str, events: pl.DataFrame, considered: Considered, labels: Mapping[int, str]) -> Stage:
    offered = pl.col("kind").is_in([Kind.SELECTED.value, Kind.OFFER_DECLINED.value])
    decided = events.select("job", "group", "kind", *_traits_in(events))[considered.positions]
    cells = [
        Cell(labels[job], *_GROUPS[group], applications, selected)
        for job, group, applications, selected in _by_job(decided, "group", offered)
    ]
    return Stage(name, cells, considered.left_out, groups=list(_trait_cells(decided, offered, labels)))


def _by_job(rows: pl.DataFrame, column: str, selected: pl.Expr) -> list[tuple[int, int, int, int]]:
    sums = rows.group_by("job", column).agg(considered=pl.len(), selected=selected.sum())
    return sums.sort("job", column).rows()


def _traits_in(rows: pl.DataFrame) -> list[str]:
    return [trait for trait in TRAITS if trait in rows.columns]


def _trait_cells(rows: pl.DataFrame, selected: pl.Expr, labels: Mapping[int, str]) -> Iterator[GroupCell]:
    for trait in _traits_in(rows):
        for job, code, considered, chosen in _by_job(rows, trait, selected):
            if code:
                yield GroupCell(trait, labels[job], TRAITS[trait][code - 1], considered, chosen)


def _trait_gate_cells(screened: pl.DataFrame, blocking: str) -> Iterator[GroupCell]:
    for trait in _traits_in(screened):
        for component, code, asked, passed, alone in _gate_counts(screened, trait, blocking):
            if code:
                yield GroupCell(trait, "", TRAITS[trait][code - 1], asked, passed, component, alone)


def _gate_counts(
    screened: pl.DataFrame, column: str, blocking: str
) -> Iterator[tuple[str, int, int, int, int]]:
    """For each component and value of the column: asked, passed, and stopped by that component alone."""
    patterns = screened.group_by(column, "asked", blocked=blocking).len("n")
    n, asked, blocked = pl.col("n"), pl.col("asked"), pl.col("blocked")
    for position, component in enumerate(COMPONENTS):
        bit = 1 << position
        rows = (
            patterns.filter((asked & bit) > 0)
            .group_by(column)
            .agg(
                asked=n.sum(),
                passed=n.filter((blocked & bit) == 0).sum(),
                alone=n.filter(blocked == bit).sum(),
            )
            .sort(column)
            .rows()
        )
        yield from ((component, value, n_asked, passed, alone) for value, n_asked, passed, alone in rows)


def _score_cells(screened: pl.DataFrame) -> list[ScoreCell]:
    steps = (screened["total"].to_numpy() // _SCORE_STEP).astype(np.intp)
    sizes = np.bincount(steps * len(_GROUPS) + screened["group"].to_numpy())
    cells = []
    for key in map(int, np.flatnonzero(sizes)):
        step, group = divmod(key, len(_GROUPS))
        cells.append(ScoreCell(Decimal(step * _SCORE_STEP).scaleb(-2), *_GROUPS[group][:2], int(sizes[key])))
    return cells
