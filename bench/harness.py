"""Measuring, and the table of results. A topic is a module with `measure(quick: bool) -> Iterable[Row]`."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

MEGABYTE = 10**6

# A child's peak memory starts at its parent's, so a command is run from a process that holds next to none.
_LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True, slots=True)
class Sample:
    """Repeated measurements of one thing, and the most memory that it took, in bytes."""

    values: Sequence[float]
    peak: int | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.values)


@dataclass(frozen=True, slots=True)
class Row:
    """A path beside its baseline.

    With the `unit` "s" the samples are times, and `must` is a ceiling on their ratio. With any other, such as
    "calls/s", they are rates, and it is a floor. A row with no `must` is for information.
    """

    path: str
    measured: Sample
    baseline_name: str
    baseline: Sample
    unit: str = "s"
    must: float | None = None
    aim: float | None = None
    memory_limit: int | None = None  # The measured peak must be under this.

    @property
    def ratio(self) -> float:
        return self.measured.median / self.baseline.median

    @property
    def met(self) -> bool:
        peak = self.measured.peak
        fits = self.memory_limit is None or (peak is not None and peak < self.memory_limit)
        return fits and (self.must is None or self.reaches(self.must))

    def reaches(self, target: float) -> bool:
        return self.ratio <= target if self.unit == "s" else self.ratio >= target


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def alternate(*trials: Callable[[], float], repeats: int) -> list[list[float]]:
    """Run each trial once to warm it, then all in turn, so that the machine's drift falls on each alike."""
    rounds = [[trial() for trial in trials] for _ in range(1 + repeats)]
    return [list(values) for values in zip(*rounds[1:], strict=True)]


def run_process(
    command: Sequence[str | Path], environment: Mapping[str, str] | None = None, status: int = 0
) -> tuple[float, int]:
    """Run `command` whole. Return its seconds, and the peak memory of the largest process in it."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    # A warming run may cache bytecode, as an installed program has it, or each run times the compiler.
    caching = {**(os.environ if environment is None else environment), "PYTHONDONTWRITEBYTECODE": ""}
    done = subprocess.run(launcher, env=caching, capture_output=True, text=True, check=True)
    seconds, peak, found = done.stdout.split()
    if int(found) != status:
        raise RuntimeError(f"{command[0]} exited with {found}, not {status}:\n{done.stderr}")
    return float(seconds), int(peak) * _MAXRSS_UNIT


def in_home(home: str | Path, *arguments: str | Path) -> list[str | Path]:
    """A `missionmatch` command whose only setting is its home, so that several homes can take turns."""
    unset = [f"-u{name}" for name in os.environ if name.startswith("MISSIONMATCH_")]
    return [
        "env",
        *unset,
        f"MISSIONMATCH_HOME={home}",
        Path(sys.executable).with_name("missionmatch"),
        *arguments,
    ]


def compare_processes(
    *commands: Sequence[str | Path], repeats: int, environment: Mapping[str, str] | None = None
) -> list[Sample]:
    """Time whole commands in turn, after one run of each to warm the disk's cache."""
    rounds = [[run_process(command, environment) for command in commands] for _ in range(1 + repeats)]
    return [
        Sample([seconds for seconds, _ in runs], max(peak for _, peak in runs))
        for runs in zip(*rounds[1:], strict=True)
    ]


def peak_memory(pid: int | None = None) -> int:
    """The most that a running process, or this one, has held. Off Linux, what another holds now."""
    if pid is None:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _MAXRSS_UNIT
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return psutil.Process(pid).memory_info().rss
    return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])


def table(rows: Iterable[Row]) -> str:
    """Markdown. A measurement is its median, then its lowest and highest."""
    lines = [
        ["Path", "Measured", "Baseline", "Baseline's figure", "Ratio", "Must", "Aim", "Peak memory", "Result"]
    ]
    lines += [["---"] * len(lines[0]), *map(_cells, rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _cells(row: Row) -> list[str]:
    sign = "≤" if row.unit == "s" else "≥"
    must, aim = ("" if target is None else f"{sign} {target:g}×" for target in (row.must, row.aim))
    memory = "" if row.measured.peak is None else f"{row.measured.peak / MEGABYTE:,.0f} MB"
    memory += "" if row.baseline.peak is None else f" (baseline {row.baseline.peak / MEGABYTE:,.0f} MB)"
    if not row.met:
        result = "MISSED"
    elif row.aim is not None and row.reaches(row.aim):
        result = "aim met"
    else:
        result = "" if row.must is None else "met"
    figures = _figure(row.measured, row.unit), row.baseline_name, _figure(row.baseline, row.unit)
    return [row.path, *figures, f"{row.ratio:.2f}×", must, aim, memory, result]


def _figure(sample: Sample, unit: str) -> str:
    scale, unit = (1000, "ms") if unit == "s" and sample.median < 1 else (1, unit)
    median, low, high = (value * scale for value in (sample.median, min(sample.values), max(sample.values)))
    places = 0 if median >= 100 else 1 if median >= 10 else 2
    spread = f" ({low:,.{places}f} to {high:,.{places}f})" if len(sample.values) > 1 else ""
    return f"{median:,.{places}f} {unit}{spread}"
