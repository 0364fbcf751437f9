"""Where a command finds its services: at set addresses, on the local stack, or in private processes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from missionmatch import LimitExceeded
from missionmatch.settings import PREFIX, Settings
from missionmatch_cli.output import notify
from missionmatch_cli.stack.home import Home
from missionmatch_cli.stack.local import LocalStack
from missionmatch_server.identity import Role

if TYPE_CHECKING:  # gRPC is loaded late, so that a private service starts meanwhile.
    from missionmatch import Client


def is_remote(settings: Settings) -> bool:
    """One address is enough: a command must never fall back to a local stack that its user did not mean."""
    return bool(
        settings.scoring_address or settings.eval_address or settings.sampler_address or settings.eeo_address
    )


@contextmanager
def connect(role: Role, service: str, *, stateless: bool = False) -> Iterator["Client"]:
    """A client that reaches `service`. A `stateless` command needs no database, so it starts none."""
    settings = Settings.from_environment()
    if is_remote(settings):
        from missionmatch import Client

        with Client.from_environment() as client:
            try:
                yield client
            except LimitExceeded as error:
                if PREFIX in str(error):
                    notify(
                        "A service keeps the limits that it started with. Set it there too, and restart it."
                    )
                raise
        return
    stack = LocalStack(Home.of(settings), settings)
    if stateless and not stack.is_running():
        from missionmatch_cli.stack.private import private_service

        with private_service(service, role) as client:
            yield client
        return
    if not stack.is_running() and stack.up():
        notify("Started the local stack, and left it running. `missionmatch down` stops it.")
    elif raised := stack.raised_limits():
        stack.up()
        notify(f"Restarted the local stack, to raise {' and '.join(raised)}.")
    with stack.client(role) as client:
        yield client
