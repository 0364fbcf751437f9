"""The local stack: two PostgreSQL servers and the four services, on loopback."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any

from missionmatch import Credentials, StateConflict, Unavailable, __version__
from missionmatch.settings import Settings, variable
from missionmatch_cli.stack import daemons, holders, ports, postgres, services
from missionmatch_cli.stack.cluster import Cluster
from missionmatch_cli.stack.daemons import Daemon
from missionmatch_cli.stack.home import Home
from missionmatch_server.identity import Role

if TYPE_CHECKING:
    from missionmatch import Client

_START_SECONDS = 180.0  # Enough for PostgreSQL to replay its log after a crash.


class LocalStack:
    """Its members are records-db, eeo-db, scoring-1 and further replicas, eval, sampler and eeo."""

    def __init__(self, home: Home, settings: Settings) -> None:
        self.home = home
        self._settings = settings
        self._ports_file = home.run("ports.json")
        self._release_file = home.run("release")  # Written last: the stack came up whole, under this release.
        self._limits_file = home.run("limits.json")  # Those that the running services were started with.
        self.clusters = {f"{name}-db": Cluster(home, name) for name in holders.DATABASES}

    def is_running(self) -> bool:
        try:
            release = self._release_file.read_text("utf-8")
        except FileNotFoundError:
            return False
        members = self.ports()
        return (
            release == __version__
            and bool(members)
            and all(self.daemon(name).is_running() for name in members)
        )

    def raised_limits(self) -> list[str]:
        """The variables that are set, and allow more than the running services do."""
        try:
            running = json.loads(self._limits_file.read_text("utf-8"))
        except (FileNotFoundError, ValueError):
            return []
        raised = (
            name for name, limit in self._limits().items() if limit > running.get(variable(name), limit)
        )
        return [variable(name) for name in raised if os.environ.get(variable(name))]

    def is_down(self) -> bool:
        return not any(self.daemon(name).is_running() for name in self.ports())

    def up(self, first: str = "") -> bool:
        """Start whatever is not running, and return once all is healthy. False if all was running.

        The service named `first` is healthy before the others start.
        """
        with self.home.locked():
            if self.is_running() and self.raised_limits():
                self.stop()
            if self.is_running() and list(self.ports()) == self._members():
                self._start_services()
                return False
            was_down = self.is_down()
            try:
                self.prepare()
                self.start_databases()
                with ThreadPoolExecutor() as pool:
                    list(pool.map(partial(self.run_job, job="migrate"), holders.DATABASES))
                self._start_services(first)
            except BaseException:
                if was_down:
                    self.stop()
                raise
            if was_down:
                limits = {variable(name): limit for name, limit in self._limits().items()}
                self._limits_file.write_text(json.dumps(limits), "utf-8")
            self._release_file.write_text(__version__, "utf-8")
            return True

    def down(self) -> bool:
        """Stop every process and keep the data. False if nothing was running."""
        if not self.home.path.exists():
            return False
        with self.home.locked():
            return self.stop()

    def ports(self) -> dict[str, int]:
        return ports.load(self._ports_file)

    def daemon(self, member: str) -> Daemon:
        if member in self.clusters:
            return self.clusters[member].daemon
        return Daemon(member, self.home.run(member), self.home.run(f"{member}.pid"), self.home.log(member))

    def health(self, member: str) -> str:
        from missionmatch_server.health import health_of

        if not self.daemon(member).is_running():
            return "stopped"
        if member in self.clusters:
            return "serving" if self.clusters[member].is_ready() else "not_serving"
        service = _service(member)
        return health_of(service, f"127.0.0.1:{self.ports()[member]}", self.credentials(service))

    def addresses(self) -> dict[str, Any]:
        members = self.ports().items()
        return {
            service: ",".join(
                f"127.0.0.1:{port}"
                for name, port in members
                if name not in self.clusters and _service(name) == service
            )
            for service in holders.SERVICES
        }

    def database_url(self, database: str, role: str) -> str:
        return f"postgresql://{role}@127.0.0.1:{self.ports()[f'{database}-db']}/{database}?sslmode=disable"

    def credentials(self, holder: str) -> Credentials:
        return Credentials.from_folder(self.home.secrets / holder)

    def client(self, role: Role) -> "Client":
        from missionmatch import Client

        return Client(self.credentials(role), **self.addresses())

    # The steps below expect the home's lock to be held.

    def prepare(self) -> None:
        """Make the secrets, renew our own certificates, and give each member a free port."""
        from missionmatch_cli.stack.keyring import Keyring, ends_soon

        for cluster in self.clusters.values():
            if cluster.data.exists() and not cluster.daemon.is_running():
                self.programs(cluster)  # Refuses another major version's data before anything is touched.
        keyring = Keyring(self.home.secrets, self.home.ledger("keyring"))
        keyring.complete(holders.PEOPLE)
        built_in = (*holders.SERVICES, *holders.PEOPLE)
        ending = [
            each
            for each in keyring.standing()
            if each.identity.holder in built_in and ends_soon(each.expires)
        ]
        for each in ending:
            keyring.renew(each.identity.holder)
        old, members = self.ports(), self._members()
        taken = any(not self.daemon(name).is_running() and not ports.is_free(old[name]) for name in old)
        upgraded = self._release_file.exists() and self._release_file.read_text("utf-8") != __version__
        if ending or taken or upgraded or list(old) != members:
            self.stop()
        if taken or list(old) != members:
            ports.choose(self._ports_file, members)
        self._release_file.unlink(missing_ok=True)

    def programs(self, cluster: Cluster) -> postgres.Postgres:
        return postgres.find(self._settings, cluster.data if cluster.data.exists() else None)

    def start_databases(self) -> None:
        def start(member: str) -> None:
            cluster = self.clusters[member]
            programs = self.programs(cluster)
            if not cluster.data.exists():
                cluster.create(programs)
            cluster.start(programs, self.ports()[member])

        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda member: self._bring_up([member], start), self.clusters))

    def run_job(self, database: str, job: str) -> None:
        """Run a one-shot job as the database's owner."""
        environment = services.environment(
            credentials=self.home.secrets / f"{database}-job",
            **{f"{database}_database": self.database_url(database, f"{database}_owner")},
        )
        command = services.command(holders.DATABASES[database], job)
        result = subprocess.run(command, env=environment, capture_output=True, text=True)
        if result.returncode:
            error = StateConflict if result.returncode == 2 else Unavailable
            raise error(f"The {database} database's {job} job failed: {_reason(result.stderr)}")

    def stop(self, *, keep_databases: bool = False) -> bool:
        self._release_file.unlink(missing_ok=True)
        others = [
            self.daemon(file.stem)
            for file in self.home.run("").glob("*.pid")
            if file.stem not in self.clusters
        ]
        servers = [cluster.daemon for cluster in self.clusters.values()]
        running = any(daemon.is_running() for daemon in (*others, *servers))
        daemons.stop(others)  # First, so that calls in flight can still commit.
        daemons.stop([] if keep_databases else servers)
        return running

    def _limits(self) -> dict[str, int]:
        names = (setting.name for setting in fields(Settings))
        return {name: getattr(self._settings, name) for name in names if name.startswith("max_")}

    def _members(self) -> list[str]:
        running = sum(name.startswith("scoring") for name in self.ports())
        replicas = self._settings.scoring_replicas or running or min(os.cpu_count() or 1, 4)
        return [*self.clusters, *(f"scoring-{n + 1}" for n in range(replicas)), "eval", "sampler", "eeo"]

    def _start_services(self, first: str = "") -> None:
        addresses = self.addresses()
        wiring = {
            "scoring": {"records_database": self.database_url("records", "records_writer")},
            "eval": {"scoring_address": addresses["scoring"]},
            "sampler": {"scoring_address": addresses["scoring"], "eeo_address": addresses["eeo"]},
            "eeo": {
                "eeo_database": self.database_url("eeo", "eeo_service"),
                "outcomes_database": self.database_url("records", "outcomes_reader"),
            },
        }

        def start(member: str) -> None:
            service = _service(member)
            environment = services.environment(
                credentials=self.home.secrets / service,
                listen=f"127.0.0.1:{self.ports()[member]}",
                ledger_folder=self.home.ledger(service).folder,
                **wiring[service],
            )
            environment.setdefault("MISSIONMATCH_ALLOW_DEMOS", "true")
            self.daemon(member).start(lambda _: services.command(service), env=environment)

        members = [name for name in self.ports() if name not in self.clusters]
        self._bring_up([name for name in members if _service(name) == first], start)
        self._bring_up(members, start)

    def _bring_up(self, members: Sequence[str], start: Callable[[str], None]) -> None:
        """A member that was still dying when we came is started once it has gone."""
        started, waiting, deadline = set(), list(members), time.monotonic() + _START_SECONDS
        while True:
            for member in waiting:
                if not self.daemon(member).is_running():
                    if member in started:
                        raise self.daemon(member).failure("did not start")
                    start(member)
                    started.add(member)
            while waiting and self.health(waiting[0]) == "serving":
                del waiting[0]
            if not waiting:
                return
            if time.monotonic() > deadline:
                raise self.daemon(waiting[0]).failure("is not healthy")
            time.sleep(0.03)


def _service(member: str) -> str:
    return member.partition("-")[0]


def _reason(log: str) -> str:
    """The message of a job's last log line."""
    try:
        return str(json.loads(log.splitlines()[-1])["message"])
    except (ValueError, LookupError, TypeError):
        return log.strip()
