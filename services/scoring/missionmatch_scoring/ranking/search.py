"""The top of a pool, equal to scoring everyone and sorting."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from missionmatch_scoring.engine.inputs import Candidate
from missionmatch_scoring.engine.r1.prepared import PreparedRequirement
from missionmatch_scoring.engine.results import Score
from missionmatch_scoring.ranking.bounds import LimitingCondition, Standing, bound
from missionmatch_scoring.ranking.effects import merit
from missionmatch_scoring.ranking.index.pool import PoolIndex

_LARGEST_ROUND = 4_096  # People fetched and scored at a time.


class Ranking(NamedTuple):
    scores: list[Score]
    pool_size: int
    green_count: int
    limiting_condition: LimitingCondition | None


def rank(
    index: PoolIndex,
    prepared: PreparedRequirement,
    top: int,
    fetch: Callable[[Sequence[str]], Mapping[str, Candidate]],
) -> Ranking:
    """Score people in order of their bounds, until no one left could take a place from the best so far."""
    best: list[Score] = []
    seen: set[str] = set()
    score = index.revision.score
    bounds, size = bound(index, prepared), top
    waiting = bounds.leaders(size + 1)
    while waiting and (len(best) < top or waiting[0] < _standing(best[-1])):
        ids = [standing.candidate_id for standing in waiting[:size]]
        candidates = fetch(ids).values()
        seen.update(ids)
        best = heapq.nsmallest(top, best + [score(each, prepared) for each in candidates], key=_standing)
        waiting = waiting[size:]
        if prepared.matcher:
            index.place_phrases(candidates, prepared.matcher)
        if waiting and waiting[0] < _standing(best[-1]):
            # A phrase counts at its best until it is placed, so placing some has lowered their bounds.
            bounds, size = bound(index, prepared), max(top, min(2 * size, _LARGEST_ROUND))
            leaders = bounds.leaders(len(seen) + size + 1)
            waiting = [standing for standing in leaders if standing.candidate_id not in seen][: size + 1]
    greens = bounds.green_count()
    return Ranking(best, len(index), greens, bounds.limiting_condition() if greens < top else None)


def _standing(result: Score) -> Standing:
    return Standing(-merit(result.verdict), result.candidate_id)
