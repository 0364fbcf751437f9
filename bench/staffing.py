"""`staff` as a whole command, beside `score` of the same pairs, which prints only each category's best."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from google.protobuf.message import Message

from bench.harness import Row, compare_processes
from bench.people import candidates, requirements
from missionmatch.jsonform import to_dict

SEATS_EACH = 5
GROWTH = 10


def measure(quick: bool) -> Iterator[Row]:
    categories, people, repeats = (4, 100, 1) if quick else (40, 2_000, 3)
    with tempfile.TemporaryDirectory() as folder:
        lcats, bench, few = (Path(folder, f"{name}.json") for name in ("lcats", "bench", "few"))
        asked = [
            _stated(each) | {"seats": SEATS_EACH, "key": number % 10 == 0}
            for number, each in enumerate(requirements(categories))
        ]
        lcats.write_text(json.dumps(asked))
        everyone = [_stated(each) for each in candidates(people)]
        bench.write_text(json.dumps(everyone))
        few.write_text(json.dumps(everyone[: people // GROWTH]))
        command = [sys.executable, "-m", "missionmatch_cli"]
        staffed, scored, small = compare_processes(
            [*command, "staff", lcats, bench, "-o", Path(folder, "plan.xlsx")],
            [*command, "score", lcats, bench],
            [*command, "staff", lcats, few, "-o", Path(folder, "small.xlsx")],
            repeats=repeats,
            environment={**os.environ, "MISSIONMATCH_HOME": str(Path(folder, "home"))},
        )
    yield Row(
        f"`staff`, {categories * SEATS_EACH} seats in {categories} categories, {people:,} people",
        staffed,
        "`score` of the same pairs",
        scored,
        must=None if quick else 1.5,
        aim=None if quick else 1.1,
    )
    assert small.peak
    yield Row(
        f"`staff`, {people:,} people",
        staffed,
        f"the same seats, {people // GROWTH:,} people",
        small,
        must=GROWTH,
        memory_limit=GROWTH * small.peak,
    )


def _stated(message: Message) -> dict[str, object]:
    return {name: value for name, value in to_dict(message).items() if value not in (None, "", [])}
