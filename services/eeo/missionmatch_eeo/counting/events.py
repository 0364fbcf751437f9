"""The entries that a report looks at, as narrow columns of integers.

The columns and their codes are stored, as format 2 of `eeo.outcome_blocks`. Format 1 had eight components,
and its last three columns were a byte wide.
"""

from collections.abc import Iterable, Mapping
from datetime import UTC
from enum import IntEnum
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from missionmatch_eeo import outcomes
from missionmatch_eeo.outcomes import Outcome


class Kind(IntEnum):
    APPLIED = 0
    SOURCED = 1
    VOIDED = 2
    SLATED = 3
    SELECTED = 4
    OFFER_DECLINED = 5
    NOT_SELECTED = 6
    WITHDRAWN = 7


class Band(IntEnum):
    GREEN = 0
    YELLOW = 1
    RED = 2


SCHEMA = pl.Schema(
    {
        "kind": pl.UInt8,
        "sequence": pl.Int64,  # For a void, that of the evaluation which it voids.
        "day": pl.Int32,  # The UTC date's ordinal.
        "person": pl.UInt32,
        "job": pl.UInt32,  # A label.
        # The rest are 0 but in evaluations.
        "model_version": pl.UInt32,  # A label.
        "band": pl.UInt8,
        "total": pl.UInt16,  # In hundredths.
        # Bit i of each stands for outcomes.COMPONENTS[i].
        "asked": pl.UInt16,
        "capped": pl.UInt16,  # Any gate, which keeps an application from Green.
        "stopped": pl.UInt16,  # A stop, which makes it Red.
    }
)

_NO_SCORE = (0, 0, 0, 0, 0, 0)


def to_events(
    entries: Iterable[Outcome], people: Mapping[str, int], labels: Mapping[str, int]
) -> pl.DataFrame:
    """The events among these entries, in order. `labels` numbers requirement ids and model versions."""
    rows = [event for entry in entries if (event := _event(entry, people, labels))]
    return pl.DataFrame(rows, SCHEMA, orient="row")


def application_keys(events: pl.DataFrame) -> NDArray[np.uint64]:
    """For each event, a number that is the same only for the same job and person. A void's is 0."""
    keys: NDArray[np.uint64] = events["job"].to_numpy().astype(np.uint64) << np.uint64(32)
    keys |= events["person"].to_numpy()
    return keys


def _event(entry: Outcome, people: Mapping[str, int], labels: Mapping[str, int]) -> tuple[int, ...] | None:
    day = entry.occurred_at.astimezone(UTC).toordinal()
    if entry.kind == outcomes.VOIDED:
        return (Kind.VOIDED.value, entry.voided_sequence or 0, day, 0, 0, *_NO_SCORE)
    if entry.kind not in (outcomes.SCORED, outcomes.SLATED, outcomes.DECIDED):
        return None
    about = (entry.sequence, day, people[str(entry.candidate_id)], labels[str(entry.requirement_id)])
    if entry.kind == outcomes.SLATED:
        return (Kind.SLATED.value, *about, *_NO_SCORE)
    if entry.kind == outcomes.DECIDED:
        return (Kind[str(entry.decision).upper()].value, *about, *_NO_SCORE)
    return (
        Kind[str(entry.origin).upper()].value,
        *about,
        labels[str(entry.model_version)],
        Band[str(entry.band).upper()].value,
        int((entry.total or 0) * 100),
        *_gate_bits(entry.gates),
    )


@lru_cache(maxsize=4096)
def _gate_bits(gates: tuple[str | None, ...]) -> tuple[int, int, int]:
    asked = sum(1 << bit for bit, gate in enumerate(gates) if gate is not None)
    capped = sum(1 << bit for bit, gate in enumerate(gates) if gate not in (None, "none"))
    stopped = sum(1 << bit for bit, gate in enumerate(gates) if gate == "stop")
    return asked, capped, stopped
