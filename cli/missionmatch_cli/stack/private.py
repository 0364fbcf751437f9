"""Private processes: a service with no database, which stores nothing and dies with its caller."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from missionmatch import Credentials, Unavailable
from missionmatch_cli.stack import holders, services
from missionmatch_cli.stack.authority import Authority
from missionmatch_cli.stack.keyring import pem_files
from missionmatch_server.identity import REVOKED_FILE, Role

if TYPE_CHECKING:
    from missionmatch import Client


@contextmanager
def private_service(service: str, role: Role) -> Iterator["Client"]:
    authority = Authority.create()
    with private_processes(service, authority) as address:
        from missionmatch import Client

        addresses: dict[str, Any] = {service: address}
        with Client(authority.issue(*holders.built_in(role)), **addresses) as client:
            yield client


@contextmanager
def private_processes(service: str, authority: Authority) -> Iterator[str]:
    """Start the service, and scoring too if it calls scoring. Yields its address."""
    with ExitStack() as running:
        settings = {}
        if service == "eval":
            settings["scoring_address"] = running.enter_context(private_processes("scoring", authority))
        yield _start(service, authority.issue(*holders.built_in(service)), running, settings)


def _start(service: str, credentials: Credentials, running: ExitStack, settings: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory(
        prefix="missionmatch-"
    ) as folder:  # Gone as soon as the service has read it.
        for name, content in {**pem_files(credentials), REVOKED_FILE: b""}.items():
            Path(folder, name).write_bytes(content)
        environment = services.environment(
            credentials=folder, listen="127.0.0.1:0", exit_with_stdin=True, log_level="error", **settings
        )
        process = subprocess.Popen(
            services.command(service),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            text=True,
            start_new_session=True,  # Ctrl-C is for the caller.
        )
        running.enter_context(process)
        running.callback(process.kill)
        import_module("missionmatch.client")  # While the service loads gRPC too.
        address = process.stdout.readline().strip() if process.stdout else ""
    if not address:
        raise Unavailable(f"{service} did not start. Its reason is above.")
    return address
