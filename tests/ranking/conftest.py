from dataclasses import replace

import pytest

from missionmatch_scoring.ranking import pools as pools_module
from tests.engine.cases import scorer
from tests.records.conftest import _clients, acme, database, owner, replicas, settings  # noqa: F401
from tests.records.organisation import job


@pytest.fixture
def replica(database, settings):  # noqa: F811
    """Starts one more replica's indexes, empty, in this process."""
    started = []

    def start(**changed):
        started.append(pools_module.Pools(database, replace(settings, **changed)))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def pools(replica):
    return replica()


@pytest.fixture
def reads(monkeypatch):
    """The id of each profile that an index has read from the record."""
    seen, original = [], pools_module.read_changes

    def watched(after, changes, model):
        seen.extend(change.candidate.id for change in changes if change.candidate)
        return original(after, changes, model)

    monkeypatch.setattr(pools_module, "read_changes", watched)
    return seen


def best(pools, organisation, top=10, version="1.3.0"):
    ranked = pools.rank(organisation.name, scorer(None, version).check_requirement(job()).prepared, top)
    return [each.candidate_id for each in ranked.ranking.scores]
