"""`score` of a posting and a folder of PDF résumés, as a whole command with nothing running."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from bench.harness import MEGABYTE, Row, Sample, compare_processes
from bench.resume_files import resumes

EXAMPLES = Path(__file__).parent.parent / "examples"
FEW = 20

_BARE_EXTRACTION = """
import pathlib, sys, pypdfium2
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    document = pypdfium2.PdfDocument(path)
    text = [page.get_textpage().get_text_range() for page in document]
    document.close()
"""
_SAMPLE_SECONDS = 0.02

Command = Sequence[str | Path]


def measure(quick: bool) -> Iterator[Row]:
    many, repeats = (40, 1) if quick else (2_000, 3)
    tenth, score = many // 10, [Path(sys.executable).with_name("missionmatch"), "score"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {
            "MISSIONMATCH_HOME": str(folder / "home"),
            # An installed package has its bytecode, so no process should spend its time compiling.
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        }
        _write_piles(folder, (FEW, tenth, many))

        def to_page(count: int) -> Command:
            return [*score, EXAMPLES / "posting.pdf", folder / str(count), "-o", folder / "page.html"]

        large, bare, small = compare_processes(
            to_page(many),
            [sys.executable, "-c", _BARE_EXTRACTION, folder / str(many)],
            to_page(tenth),
            repeats=repeats,
            environment=environment,
        )
        large_peak, small_peak = (_peak_of_all(to_page(count), environment) for count in (many, tenth))
        few, roster = compare_processes(
            [*score, EXAMPLES / "posting.pdf", folder / str(FEW)],
            [*score, "--model", "1.3.0", EXAMPLES / "requirements.yaml", EXAMPLES / "roster.csv"],
            repeats=1 if quick else 11,
            environment=environment,
        )
    large = Sample(large.values, large_peak)
    yield Row(
        f"`score`, {many:,} two-page PDF résumés to the page",
        large,
        "Bare text extraction with pypdfium2",
        bare,
        must=8,
        aim=3,
        memory_limit=500 * MEGABYTE,
    )
    yield Row(
        f"`score`, {many:,} résumés: ten times the size",
        large,
        f"{tenth:,} résumés",
        Sample(small.values, small_peak),
        must=10,
        memory_limit=10 * small_peak,
    )
    yield Row(
        f"`score`, a posting and {FEW} résumés, nothing running",
        Sample(few.values),
        "`score --model 1.3.0` of the example roster",
        Sample(roster.values),
        must=2,
        aim=1.2,
    )


def _write_piles(folder: Path, counts: Sequence[int]) -> None:
    """A folder for each count, named after it."""
    for number, pdf in enumerate(resumes(max(counts))):
        for pile in (folder / str(count) for count in counts if number < count):
            pile.mkdir(exist_ok=True)
            (pile / f"{number:04}.pdf").write_bytes(pdf)


def _peak_of_all(command: Command, environment: Mapping[str, str]) -> int:
    """The most that all of a command's processes held at once. Sampling takes time, so the run is untimed."""
    peak = 0
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(
                    peak, sum(each.memory_info().rss for each in (root, *root.children(recursive=True)))
                )
            time.sleep(_SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
