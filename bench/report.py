"""`eeo report` on a large record that is already copied: beside the fastest open tool on as many rows, a
month beside its year, and both beside a record a tenth of the size."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import psutil

from bench import year
from bench.harness import Row, Sample, compare_processes, in_home, peak_memory, run_process
from bench.peers import applicant_file, fastest_peer
from tests.harness import Stack

MONTH = 6
WHOLE = ("eeo", "report", "--org", year.ORGANISATION)
ONE_MONTH = (*WHOLE, "--from", f"{year.YEAR}-{MONTH:02}-01", "--to", f"{year.YEAR}-{MONTH:02}-30")


def measure(quick: bool) -> Iterator[Row]:
    rows, repeats = (10_000, 1) if quick else (1_000_000, 9)
    with _filled(rows) as large, _filled(rows // 10) as small, applicant_file(rows) as file:
        small.run("log", "verify", "--org", year.ORGANISATION).check_returncode()
        name, audit = fastest_peer(file)
        reports = [(stack, arguments) for stack in (large, small) for arguments in (WHOLE, ONE_MONTH)]
        commands = [in_home(stack.home.path, *arguments) for stack, arguments in reports]
        peer, *times = compare_processes(audit, *commands, repeats=repeats)
        memory = [_memory(*report) for report in reports]
    whole, month, small_whole, small_month = (
        Sample(sample.values, peak - idle) for sample, (idle, peak) in zip(times, memory, strict=True)
    )
    in_all = Sample(whole.values, (times[0].peak or 0) + memory[0][1])
    yield Row(
        f"`eeo report`, {rows:,} stored screenings already copied", in_all, name, peer, must=0.7, aim=0.2
    )
    yield _beside("`eeo report`, one month of those", month, "the whole year", whole, must=0.5, aim=0.2)
    tenth = f"the same of {rows // 10:,}"
    yield _beside(f"`eeo report`, the year of {rows:,}", whole, tenth, small_whole, must=10)
    yield _beside(f"`eeo report`, one month of {rows:,}", month, tenth, small_month, must=10)


def _beside(
    path: str, measured: Sample, name: str, baseline: Sample, must: float, aim: float | None = None
) -> Row:
    """The added memory is held to the same ratio as the time."""
    limit = int(must * (baseline.peak or 0))
    return Row(f"{path}; added memory", measured, name, baseline, must=must, aim=aim, memory_limit=limit)


@contextmanager
def _filled(rows: int) -> Iterator[Stack]:
    with TemporaryDirectory() as home, Stack(home, year.REPLICAS) as stack:
        year.fill(stack, rows)
        for arguments, expected in ((WHOLE, rows), (ONE_MONTH, len(year.screened_in(MONTH, rows)))):
            screening = json.loads(stack.run(*arguments, "--json").stdout)["sections"][0]
            if screening["considered"] != expected or screening["no_demographics"] > expected / 10:
                raise RuntimeError("The report did not count each screening of its period with its answers.")
        yield stack


def _memory(stack: Stack, arguments: Sequence[str]) -> tuple[int, int]:
    """What a new EEO service holds when idle, and its peak over five of these reports."""
    stack.kill("eeo")
    stack.up()
    service = stack.daemon("eeo").pid
    idle = psutil.Process(service).memory_info().rss
    for _ in range(5):
        run_process(in_home(stack.home.path, *arguments))
    return idle, peak_memory(service)
