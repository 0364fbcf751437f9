"""`eeo audit` on a large CSV, in turn with the fastest of the other open tools."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from bench.harness import Row, Sample, compare_processes, in_home, peak_memory
from bench.peers import applicant_file, fastest_peer
from tests.harness import Stack


def measure(quick: bool) -> Iterator[Row]:
    rows, repeats = (10_000, 1) if quick else (1_000_000, 9)
    path = f"`eeo audit`, {rows:,}-row CSV"
    with (
        applicant_file(rows) as file,
        TemporaryDirectory() as empty,
        TemporaryDirectory() as home,
        Stack(home, replicas=1) as stack,
    ):

        def with_the_service(command: Sample) -> Sample:
            return Sample(command.values, (command.peak or 0) + peak_memory(stack.daemon("eeo").pid))

        name, theirs = fastest_peer(file)
        ours = in_home(home, "eeo", "audit", file)
        peer, served, alone = compare_processes(
            theirs, ours, in_home(empty, "eeo", "audit", file), repeats=repeats
        )
        served = with_the_service(served)
        yield Row(f"{path}, stack up", served, name, peer, must=0.7, aim=0.33, memory_limit=peer.peak)
        yield Row(f"{path}, nothing running", alone, name, peer, must=0.8, aim=0.5)
        with applicant_file(10 * rows) as larger:
            once, tenfold = compare_processes(
                ours, in_home(home, "eeo", "audit", larger), repeats=min(repeats, 3)
            )
        yield Row(
            f"`eeo audit`, {10 * rows:,} rows, stack up",
            with_the_service(tenfold),
            f"{rows:,} rows",
            Sample(once.values, served.peak),
            must=10,
            memory_limit=10 * (served.peak or 0),
        )
