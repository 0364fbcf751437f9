"""ScoreCandidate, beside an empty call with the same messages.

One scoring process with its default settings, logs included, and four callers in one client process. No
candidate or sentence is sent twice, and they take turns among fifty requirements.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from bench import people, sentences
from bench.harness import Row, Sample, alternate, peak_memory, timed
from missionmatch import Client
from missionmatch.scoring.v1.scoring_pb2 import ScoreCandidateRequest
from missionmatch.scoring.v1.types_pb2 import Candidate
from missionmatch_cli.stack import holders, services
from missionmatch_cli.stack.authority import Authority
from missionmatch_cli.stack.keyring import pem_files
from missionmatch_server.identity import REVOKED_FILE, Role

CALLERS = 4


def measure(quick: bool) -> Iterator[Row]:
    yield _row("`ScoreCandidate`, model 1.3.0", "1.3.0", people.candidates, quick)
    yield _row("`ScoreCandidate`, model 2.0.0, with sentences", "2.0.0", sentences.candidates, quick)


def _row(path: str, model: str, candidates: Callable[[int, int], Iterator[Candidate]], quick: bool) -> Row:
    def requests(seed: int) -> Iterator[ScoreCandidateRequest]:
        for candidate, requirement in zip(candidates(10**9, seed), cycle(people.requirements(50))):
            yield ScoreCandidateRequest(candidate=candidate, requirement=requirement, model_version=model)

    calls, repeats = (400, 2) if quick else (4_000, 9)
    authority = Authority.create()
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        files = pem_files(authority.issue(*holders.built_in("scoring"))) | {REVOKED_FILE: b""}
        for name, content in files.items():
            (folder / name).write_bytes(content)

        def start(command: Sequence[str]) -> tuple[Client, int]:
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=running.enter_context((folder / "log").open("ab")),
                env=services.environment(credentials=folder, listen="127.0.0.1:0", exit_with_stdin=True),
                text=True,
            )
            running.enter_context(process)
            assert process.stdout
            platform = authority.issue(*holders.built_in(Role.PLATFORM))
            return running.enter_context(
                Client(platform, scoring=process.stdout.readline().strip())
            ), process.pid

        ours, our_pid = start(services.command("scoring"))
        replies = [ours.scoring.ScoreCandidate(each).SerializeToString() for each in islice(requests(0), 101)]
        (folder / "reply.bin").write_bytes(sorted(replies, key=len)[len(replies) // 2])
        empty, empty_pid = start([sys.executable, "-m", "bench.empty_server", str(folder)])

        trials = (_trial(client, requests(1), calls) for client in (ours, empty))
        measured, baseline = alternate(*trials, repeats=repeats)
        return Row(
            path,
            Sample(measured, peak_memory(our_pid)),
            "an empty call with the same messages",
            Sample(baseline, peak_memory(empty_pid)),
            unit="calls/s",
            must=0.5,
            aim=0.8,
        )


def _trial(client: Client, requests: Iterator[ScoreCandidateRequest], calls: int) -> Callable[[], float]:
    def call_each(share: list[ScoreCandidateRequest]) -> None:
        for request in share:
            client.scoring.ScoreCandidate(request)

    def trial() -> float:
        shares = [list(islice(requests, calls // CALLERS)) for _ in range(CALLERS)]
        with ThreadPoolExecutor(CALLERS) as callers:
            return calls / timed(lambda: list(callers.map(call_each, shares)))

    return trial
