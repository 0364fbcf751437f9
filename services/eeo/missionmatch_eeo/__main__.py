"""The EEO service's commands: `serve`, and the owner's one-shot jobs `migrate` and `rebuild`.

Imports are inside them, so that a private process that audits one file never loads a database driver.
"""

import gc
import threading
from functools import partial
from importlib import import_module

from missionmatch.settings import Settings
from missionmatch_server import serving
from missionmatch_server.logs import log
from missionmatch_server.serving import Endpoint

INTAKE = "missionmatch.eeo.v1.IntakeService"
COMPLIANCE = "missionmatch.eeo.v1.ComplianceService"
DEMO = "missionmatch.eeo.v1.DemoService"


def serve(settings: Settings) -> None:
    endpoints = _with_databases(settings) if settings.eeo_database else _audits_only(settings)
    serving.serve(settings, endpoints, with_intake=True)


def migrate(settings: Settings) -> None:
    from missionmatch_eeo.store.databases import MIGRATIONS
    from missionmatch_server import migrations

    with migrations.migrate("eeo", settings, MIGRATIONS, service_role="eeo_service"):
        pass


def rebuild(settings: Settings) -> None:
    """Discard the copies of the record, so that a restored record is not taken for a tampered one."""
    from missionmatch_eeo.store import copying
    from missionmatch_eeo.store.databases import MIGRATIONS
    from missionmatch_server import migrations

    with migrations.as_owner("eeo", settings) as connection:
        migrations.check_schema(connection, MIGRATIONS)
        log("info", "copies discarded", organisations=copying.discard_all(connection))


def _audits_only(settings: Settings) -> list[Endpoint]:
    from missionmatch_eeo.rpc.audit import AuditsOnly

    if settings.exit_with_stdin:
        gc.set_threshold(50_000)  # Most of a private process's short life is imports, which leave no garbage.
    threading.Thread(target=import_module, args=["polars"], daemon=True).start()
    return [Endpoint(COMPLIANCE, AuditsOnly(settings))]


def _with_databases(settings: Settings) -> list[Endpoint]:
    from missionmatch_eeo.rpc.compliance import Compliance
    from missionmatch_eeo.rpc.demo import Demo
    from missionmatch_eeo.rpc.intake import Intake
    from missionmatch_eeo.store.databases import MIGRATIONS, Databases
    from missionmatch_eeo.store.follower import Follower
    from missionmatch_eeo.store.restoring import apply_ledger
    from missionmatch_eeo.store.turns import Turns
    from missionmatch_server.database import Database
    from missionmatch_server.ledger import Ledger

    ledger = Ledger(settings.ledger_folder, "eeo")
    ledger.begin()
    no_jit = "SET jit = off"  # Compiling a query takes longer than any of these takes to run.
    databases = Databases(
        Database("eeo", settings, MIGRATIONS, session=no_jit, catch_up=partial(apply_ledger, ledger)),
        Database("outcomes", settings, session=no_jit),
        Turns(most_stuck=max(1, settings.workers // 4)),
        ledger,
    )
    threading.Thread(target=Follower(databases).run, args=[settings.copy_seconds], daemon=True).start()
    both = (databases.eeo, databases.outcomes)
    return [
        Endpoint(INTAKE, Intake(databases, settings), needs=(databases.eeo,)),
        Endpoint(COMPLIANCE, Compliance(databases, settings), needs=both),
        Endpoint(DEMO, Demo(databases, settings), needs=both),
    ]


if __name__ == "__main__":
    serving.run("eeo", serve=serve, migrate=migrate, rebuild=rebuild)
