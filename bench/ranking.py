"""RankCandidates on a real stack, recording included: warm, and as a replica's first call."""

import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bench.harness import MEGABYTE, Row, Sample, alternate, peak_memory, timed
from bench.people import DETAILED_REQUIREMENTS, REQUIREMENTS, profiles
from missionmatch import Client
from missionmatch.scoring.v1.screening_pb2 import (
    AddToPoolRequest,
    ListPoolRequest,
    RankCandidatesRequest,
    SetOrganisationModelRequest,
)
from missionmatch.scoring.v1.types_pb2 import Candidate, Requirement
from tests.harness import Stack

TOP = 100
_ORGANISATION = "bench"
_RANKER = "scoring-1"
_PATIENCE = 900
_BATCH = 1_000
_BITSET_WORDS = 5  # 320 skills.


def measure(quick: bool) -> Iterator[Row]:
    large, repeats, restarts = (20_000, 3, 1) if quick else (1_000_000, 15, 5)
    small, people = large // 10, profiles(large)
    with tempfile.TemporaryDirectory() as home, Stack(Path(home), replicas=2) as stack:
        stack.kill("eeo")  # Its copy of each new entry would share the cores.
        _load(stack, islice(people, small))
        tenth = _Pool.measure(stack, small, repeats, restarts)
        _load(stack, people)
        whole = _Pool.measure(stack, large, repeats, restarts)
        move = SetOrganisationModelRequest(organisation=_ORGANISATION, model_version="1.3.0")
        stack.client("platform").screening.SetOrganisationModel(move)
        earlier = _warm(stack, _restart(stack), REQUIREMENTS, large, repeats)

    for version, (times, bitsets), must, aim in (("2.0.0", whole.warm, 5, 2), ("1.3.0", earlier, 10, 3)):
        for name, measured in times.items():
            yield Row(
                f"`rank`, top {TOP} of {large:,}, model {version}, {name}",
                measured,
                "a NumPy pass over as many skill bitsets",
                bitsets,
                must=None if quick else must,  # On a small pool the call is nearly all recording.
                aim=None if quick else aim,
                memory_limit=1_000 * MEGABYTE,
            )
    first = f"A replica's first `rank` of {large:,}"
    yield Row(f"{first}, after a restart", whole.restarted, "a warm one", whole.next_call, must=40, aim=10)
    for path, measured, baseline, must in (
        (f"A warm `rank` of {large:,}", whole.warm[0]["typical"], tenth.warm[0]["typical"], 10),
        (f"{first}, after a restart", whole.restarted, tenth.restarted, 10),
        (f"{first}, with nothing saved", whole.unsaved, tenth.unsaved, 10),
        (f"`pool list`, a page of {large:,}", whole.pages, tenth.pages, None),
    ):
        limit = baseline.peak and 10 * baseline.peak
        yield Row(path, measured, f"the same of {small:,}", baseline, must=must, memory_limit=limit)


class _Pool(NamedTuple):
    """The figures at one size. One replica alone is asked to rank, so that its memory is the index's."""

    unsaved: Sample
    restarted: Sample
    next_call: Sample
    warm: tuple[dict[str, Sample], Sample]
    pages: Sample

    @classmethod
    def measure(cls, stack: Stack, size: int, repeats: int, restarts: int) -> "_Pool":
        with stack.sql("records") as owner:
            owner.execute("VACUUM ANALYZE")  # Or autovacuum would do it during the measurement.
            owner.execute("DELETE FROM pool_segments")
        unsaved = Sample([_rank(_restart(stack), DETAILED_REQUIREMENTS["typical"])], _peak(stack))
        calls = []
        for _ in range(restarts):
            client = _restart(stack)
            calls.append([_rank(client, DETAILED_REQUIREMENTS["typical"]) for _ in range(4)])
        restarted = Sample([first for first, *_ in calls], _peak(stack))
        next_call = Sample([each for _, *later in calls for each in later])
        (pages,) = alternate(partial(timed, partial(_list, client)), repeats=repeats)
        return cls(
            unsaved,
            restarted,
            next_call,
            _warm(stack, client, DETAILED_REQUIREMENTS, size, repeats),
            Sample(pages),
        )


def _warm(
    stack: Stack, client: Client, asked: Mapping[str, Requirement], size: int, repeats: int
) -> tuple[dict[str, Sample], Sample]:
    rankings = [partial(_rank, client, each) for each in asked.values()]
    *times, bitsets = alternate(*rankings, partial(timed, _bitset_pass(size)), repeats=repeats)
    return {name: Sample(each, _peak(stack)) for name, each in zip(asked, times, strict=True)}, Sample(
        bitsets
    )


def _restart(stack: Stack) -> Client:
    """Its client has no connection yet, so the first call includes the handshake."""
    stack.kill(_RANKER)
    stack.up()
    stack.kill("eeo")
    return stack.client("platform", scoring=stack.address(_RANKER))


def _peak(stack: Stack) -> int:
    return peak_memory(stack.daemon(_RANKER).pid)


def _rank(client: Client, requirement: Requirement) -> float:
    request = RankCandidatesRequest(organisation=_ORGANISATION, requirement=requirement, top=TOP)

    def call() -> None:
        assert len(client.screening.RankCandidates(request, timeout=_PATIENCE).results) == TOP

    return timed(call)


def _list(client: Client) -> None:
    assert client.screening.ListPool(ListPoolRequest(organisation=_ORGANISATION)).next_page_token


def _load(stack: Stack, people: Iterator[Candidate]) -> None:
    client = stack.client("platform")

    def load() -> None:
        with ThreadPoolExecutor(3) as callers:
            sent: deque[Future[object]] = deque()
            while batch := list(islice(people, _BATCH)):
                request = AddToPoolRequest(organisation=_ORGANISATION, candidates=batch)
                sent.append(callers.submit(client.screening.AddToPool, request))
                if len(sent) > 3:
                    sent.popleft().result()
            for call in sent:
                call.result()

    print(f"  loaded people into the pool in {timed(load):.0f} s", file=sys.stderr)


def _bitset_pass(people: int) -> Callable[[], object]:
    """Mask each person's skills with a requirement's, count the bits, and take the top."""
    draw = np.random.default_rng(1)

    def sparse(*shape: int) -> Any:
        return np.bitwise_and.reduce([draw.integers(2**64, size=shape, dtype=np.uint64) for _ in range(5)])

    bitsets, wanted = sparse(_BITSET_WORDS, people), sparse(_BITSET_WORDS, 1)

    def one_pass() -> object:
        met = np.bitwise_count(bitsets & wanted).sum(axis=0, dtype=np.int32)
        return np.argpartition(-met, TOP)[:TOP]

    return one_pass
