"""The scoring service's wiring: `python -m missionmatch_scoring serve`."""

import gc
from functools import partial

from missionmatch.settings import Settings
from missionmatch_scoring.engine.inputs import Candidate
from missionmatch_scoring.engine.matcher import Embedder
from missionmatch_scoring.engine.model import Model
from missionmatch_scoring.registry import load_models
from missionmatch_scoring.rpc.scoring import ScoringService
from missionmatch_scoring.scorer import Scorers
from missionmatch_server import serving
from missionmatch_server.serving import Endpoint


def serve(settings: Settings) -> None:
    scorers = Scorers(load_models(), settings, partial(_load_matcher, settings=settings))
    endpoints = [Endpoint("missionmatch.scoring.v1.ScoringService", ScoringService(scorers))]
    if settings.records_database:
        endpoints += _recording_endpoints(settings, scorers)
    # The vocabulary lives as long as the process, and a batch makes many objects and no cycles. Left to its
    # defaults, the collector would walk both again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    serving.serve(settings, endpoints)


def migrate(settings: Settings) -> None:
    from missionmatch_scoring.records.schema import migrate_records

    migrate_records(settings, load_models())


def _recording_endpoints(settings: Settings, scorers: Scorers) -> list[Endpoint]:
    # A process that only scores starts sooner without the database's driver.
    from missionmatch_scoring.erasures import Caches, watch
    from missionmatch_scoring.records.schema import open_records
    from missionmatch_scoring.records.writer import Writer
    from missionmatch_scoring.rpc.record import RecordService
    from missionmatch_scoring.rpc.screening import ScreeningService

    # A model builds its tables when it first reads a sentence. A replica does so before it is ready.
    newest = scorers.get()
    newest.revision.read_profile(Candidate("", skills=["Wrote Python for a small team"]), newest.model)
    database = open_records(settings)
    writer = Writer(database, most_stuck=max(1, settings.workers // 4))
    endpoints = [
        Endpoint(
            "missionmatch.scoring.v1.ScreeningService",
            ScreeningService(database, writer, scorers),
            [database],
        ),
        Endpoint(
            "missionmatch.scoring.v1.RecordService", RecordService(database, writer, scorers), [database]
        ),
    ]
    watch(Caches(database).forget_if_erased)
    return endpoints


def _load_matcher(model: Model, settings: Settings) -> Embedder:
    # The embedding runtime takes longer to import than the rest of the service takes to start.
    from missionmatch_scoring.semantic.matcher import load_matcher

    return load_matcher(model, settings)


if __name__ == "__main__":
    serving.run("scoring", serve=serve, migrate=migrate)
