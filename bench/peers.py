"""Other open tools auditing the same file, each as a whole process in an environment of its own."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from platformdirs import user_cache_path

from bench.harness import compare_processes

ENVIRONMENT = user_cache_path("missionmatch") / "bench-peers"  # Shared by every checkout.
PINS = ("aequitas==1.1.0", "holisticai==1.0.14", "aedt-audit==0.3.0", "pandas==2.3.3")

# Each reads the file as its own guide does, and compares rates by gender, by race and by both. None looks for
# repeated applications, splits by job, or tests significance, as `eeo audit` does.
_READ = """
import sys, pandas as pd
data = pd.read_csv(sys.argv[1])
data["selected"] = data["outcome"] == "Hired"
"""
_BOTH = """
data = data[["gender", "race", "selected"]].fillna("unknown")
data["both"] = data["gender"] + ", " + data["race"]
"""
_SCRIPTS = {
    "aedt-audit": _READ
    + """
from aedt_audit import impact_ratios, selection_rates
for by in (["gender"], ["race"], ["gender", "race"]):
    print(impact_ratios(selection_rates(data, by=by, outcome="selected")))
""",
    "holisticai": _READ
    + _BOTH
    + """
from holisticai.bias.metrics import disparate_impact
for by in ("gender", "race", "both"):
    codes, groups = pd.factorize(data[by])
    for code in range(1, len(groups)):
        print(groups[code], disparate_impact(codes == code, codes == 0, data["selected"].to_numpy()))
""",
    "Aequitas": _READ
    + _BOTH
    + """
from aequitas.group import Group
data["score"] = data["label_value"] = data.pop("selected").astype(int)
print(Group().get_crosstabs(data)[0][["attribute_value", "pprev"]])
""",
}
_GENDERS = {"Male": 50, "Female": 41, "Non-binary": 1, "Decline To Self Identify": 4, None: 4}
_RACES = {"White": 45, "Black or African American": 17, "Hispanic or Latino": 16, "Asian": 11, None: 6}
_RACES |= {"Two or More Races": 3, "American Indian or Alaska Native": 1}
_RACES |= {"Native Hawaiian or Other Pacific Islander": 1}


@contextmanager
def applicant_file(rows: int) -> Iterator[Path]:
    """A seeded export with a different id on each row, 20 jobs, and a year of dates."""
    dice = np.random.default_rng(144)

    def drawn(weights: dict[str | None, int]) -> pl.Series:
        shares = np.array(list(weights.values())) / sum(weights.values())
        return pl.Series(list(weights)).gather(dice.choice(len(weights), rows, p=shares))

    columns = {
        "id": "C" + pl.Series(dice.permutation(rows)).cast(pl.String),
        "job": drawn({f"REQ-{job:03}": 1 for job in range(20)}),
        "date": pl.Series(np.datetime64("2026-01-01") + dice.integers(365, size=rows)),
        "gender": drawn(_GENDERS),
        "race": drawn(_RACES),
        "outcome": drawn({"Hired": 1, "Rejected": 4}),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "applicants.csv")
        pl.DataFrame(columns).write_csv(path)
        del columns
        yield path


def fastest_peer(file: Path) -> tuple[str, list[str | Path]]:
    """The name of whichever peer audits the file soonest, and its command, to be timed in turn with ours."""
    python = _installed()
    commands: dict[str, list[str | Path]] = {
        name: [python, "-c", code, file] for name, code in _SCRIPTS.items()
    }
    heats = dict(zip(commands, compare_processes(*commands.values(), repeats=2), strict=True))
    best = {name: min(heat.values) for name, heat in heats.items()}
    print("  " + ", ".join(f"{name} {seconds:.2f} s" for name, seconds in best.items()), file=sys.stderr)
    fastest = min(best, key=best.__getitem__)
    return fastest, commands[fastest]


def _installed() -> Path:
    """Their dependencies come to about 700 MB, and must never mix with ours."""
    python, stamp, uv = ENVIRONMENT / "bin/python", ENVIRONMENT / "pins", Path(sys.executable).with_name("uv")
    if not (python.exists() and stamp.exists()) or stamp.read_text() != " ".join(PINS):
        print(f"  Installing the peers in {ENVIRONMENT}", file=sys.stderr)
        subprocess.run(
            [uv, "venv", "--quiet", "--clear", "--python", sys.executable, ENVIRONMENT], check=True
        )
        subprocess.run(
            [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", python, *PINS], check=True
        )
        stamp.write_text(" ".join(PINS))
    return python
