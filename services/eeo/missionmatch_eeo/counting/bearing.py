"""The events that bear on a period, gathered a block at a time so that the rest are never held.

An application with no event in the period is in none of its figures. One with any needs its whole story:
a slate in another year makes someone an applicant, and a later decision or void corrects an earlier entry.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from missionmatch_eeo.counting.bounds import Bounds
from missionmatch_eeo.counting.events import SCHEMA, Kind, application_keys

Mask = NDArray[np.bool_]


def bearing_on(
    first_day: date | None,
    last_day: date | None,
    blocks: Mapping[int, Bounds],
    read: Callable[[int], pl.DataFrame],
) -> pl.DataFrame:
    """They count as all of the blocks would, for this period or any part of it."""
    first, last = (first_day or date.min).toordinal(), (last_day or date.max).toordinal()

    def gather(chosen: Iterable[int], keep: Callable[[pl.DataFrame], Mask]) -> pl.DataFrame:
        kept = (events.filter(keep(events)) for events in map(read, chosen))
        return pl.concat([pl.DataFrame(schema=SCHEMA), *kept], rechunk=True)

    def within(events: pl.DataFrame) -> Mask:
        day = events["day"].to_numpy()
        return (first <= day) & (day <= last)

    overlapping = [block for block, its in blocks.items() if its.days[0] <= last and first <= its.days[1]]
    events = gather(overlapping, within)
    others = {block: its for block, its in blocks.items() if its.days[0] < first or last < its.days[1]}
    if not others:
        return events

    about = events.select("person", "job").filter(~_voids(events))
    applications, people = np.sort(application_keys(about)), np.sort(about["person"].to_numpy())
    jobs = set(about["job"].unique())
    stories = gather(
        (block for block, its in others.items() if _meet(its.people, people) and jobs.intersection(its.jobs)),
        lambda some: _among(application_keys(some), applications) & ~within(some),
    )
    if not stories.is_empty():
        events = pl.concat([events, stories]).sort("sequence")

    sequences = np.sort(events["sequence"].to_numpy())
    voids = gather(
        (block for block, its in others.items() if _meet(its.voided, sequences)),
        lambda some: _voids(some) & _among(some["sequence"].to_numpy(), sequences) & ~within(some),
    )
    return events if voids.is_empty() else pl.concat([events, voids], rechunk=True)


def _voids(events: pl.DataFrame) -> Mask:
    found: Mask = events["kind"].to_numpy() == Kind.VOIDED.value
    return found


def _meet(ends: list[int], ordered: NDArray[Any]) -> bool:
    """Whether any of the ordered values lies between the ends."""
    if not ends:
        return False
    lowest, highest = np.array(ends, ordered.dtype)  # Or NumPy would convert every value instead.
    return bool(ordered.searchsorted(lowest) < ordered.searchsorted(highest, "right"))


def _among(values: NDArray[Any], ordered: NDArray[Any]) -> Mask:
    """As `np.isin`, which would sort `ordered` again for each block."""
    found: Mask = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found
