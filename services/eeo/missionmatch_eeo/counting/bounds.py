"""What a block of events lies within. It can show that a block has no bearing on a report, unread."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from missionmatch_eeo.counting.events import Kind


@dataclass(frozen=True, slots=True)
class Bounds:
    """Each pair is the lowest and the highest, or empty. The fields are stored, as JSON, beside the block."""

    days: list[int]
    people: list[int]
    voided: list[int]  # The sequences of the evaluations that it voids.
    jobs: list[int]  # All of them.

    @classmethod
    def of(cls, events: pl.DataFrame) -> Self:
        about = events.select("person", "job").filter(events["kind"] != Kind.VOIDED.value)
        voided = events["sequence"].filter(events["kind"] == Kind.VOIDED.value)
        return cls(_ends(events["day"]), _ends(about["person"]), _ends(voided), sorted(about["job"].unique()))


def _ends(column: pl.Series) -> list[int]:
    values = column.to_numpy()
    return [int(values.min()), int(values.max())] if len(values) else []
