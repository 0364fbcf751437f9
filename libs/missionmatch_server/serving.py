"""A service's process: mutual TLS, health, reflection, load shedding and a clean stop."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import grpc
from google.protobuf import descriptor_pool
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection

from missionmatch import __version__
from missionmatch.channel import MAX_MESSAGE_BYTES
from missionmatch.credentials import Credentials, credentials_folder
from missionmatch.exceptions import InvalidInput, MissionMatchError
from missionmatch.settings import Settings, variable
from missionmatch_server import logs
from missionmatch_server.callers import Callers
from missionmatch_server.calls import GuardedMethod, Observer
from missionmatch_server.identity import Role
from missionmatch_server.shares import Shares

if TYPE_CHECKING:
    from missionmatch_server.database import Database

_MOST_WATCHES = 10_000
_OPTIONS = (
    ("grpc.so_reuseport", 0),  # Otherwise two servers share a port in silence.
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.max_send_message_length", MAX_MESSAGE_BYTES),
    ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
    # A new handshake checks the certificate's dates again, and lets the client find new replicas.
    ("grpc.max_connection_age_ms", 5 * 60_000),
)


@dataclass(frozen=True)
class Endpoint:
    """A gRPC service by its full name, what implements it, and the databases that it cannot do without."""

    name: str
    servicer: object
    needs: Sequence["Database"] = ()


def run(service: str, **commands: Callable[[Settings], None]) -> None:
    """The entry point of `python -m missionmatch_<service> COMMAND`."""
    if len(sys.argv) != 2 or sys.argv[1] not in commands:
        sys.exit(f"usage: python -m missionmatch_{service} {'|'.join(commands)}")
    try:
        logs.configure(service, "info")
        settings = Settings.from_environment()
        logs.configure(service, settings.log_level)
        commands[sys.argv[1]](settings)
    except MissionMatchError as error:
        logs.log("error", "refused", command=sys.argv[1], message=str(error))
        sys.exit(3 if error.code == "UNAVAILABLE" else 2)


def serve(settings: Settings, endpoints: Sequence[Endpoint], *, with_intake: bool = False) -> None:
    """Answer until SIGTERM, then finish the calls in flight. Prints the address once it listens.

    The intake port is the one to publish. It has workers of its own, and refuses every other role everything.
    """
    checks = health.HealthServicer()
    names = [endpoint.name for endpoint in endpoints] + [health.SERVICE_NAME, reflection.SERVICE_NAME]
    standard = [
        Endpoint(health.SERVICE_NAME, checks),
        Endpoint(reflection.SERVICE_NAME, reflection.ReflectionServicer(names)),
    ]
    credentials, served = Credentials.from_folder(credentials_folder(settings)), [*endpoints, *standard]
    observe = _metrics(settings, credentials, endpoints) if settings.metrics_listen else None
    server, address = _listening(settings, "listen", None, served, observe)
    servers = [server]
    if with_intake and settings.intake_listen:
        servers.append(_listening(settings, "intake_listen", Role.INTAKE, served, observe)[0])
    stopping = _stop_signal(settings)
    _report_health(checks, endpoints)
    for server in servers:
        server.start()
    logs.log("info", "serving", address=address, version=__version__)
    print(address, flush=True)
    while not stopping.wait(0.1):
        _report_health(checks, endpoints)
    checks.enter_graceful_shutdown()
    for stopped in [server.stop(settings.shutdown_seconds) for server in servers]:
        stopped.wait()
    logs.log("info", "stopped")
    os._exit(0)  # A handler that outlived the grace period would otherwise hold the process for ever.


def _listening(
    settings: Settings,
    setting: str,
    only: Role | None,
    endpoints: Sequence[Endpoint],
    observe: Observer | None,
) -> tuple[grpc.Server, str]:
    folder, listen = credentials_folder(settings), getattr(settings, setting)
    credentials, callers = Credentials.from_folder(folder), Callers(folder, only)
    server: Any = grpc.server(
        ThreadPoolExecutor(settings.workers), options=_OPTIONS, maximum_concurrent_rpcs=settings.max_calls
    )
    # A quarter of the workers is always left for single calls, health checks among them.
    streams = Shares("streams", each=settings.workers // 2, in_all=settings.workers * 3 // 4)
    watches = Shares("health watches", each=_MOST_WATCHES // 2, in_all=_MOST_WATCHES)
    for endpoint in endpoints:
        handlers = {}
        for method in descriptor_pool.Default().FindServiceByName(endpoint.name).methods:
            is_watch = endpoint.name == health.SERVICE_NAME and method.server_streaming
            shares = watches if is_watch else streams
            guarded = GuardedMethod(method, endpoint.servicer, callers, settings.allow_demos, observe, shares)
            handlers[method.name] = guarded.pushing_handler() if is_watch else guarded.handler()
        server.add_registered_method_handlers(endpoint.name, handlers)
    tls = grpc.ssl_server_credentials(
        [(credentials.key, credentials.certificate)], credentials.authority, require_client_auth=True
    )
    try:
        port = server.add_secure_port(listen, tls)
    except RuntimeError:
        raise InvalidInput(
            f"cannot listen on {listen}. Free the port or choose another, and check the certificate.",
            field=variable(setting),
        ) from None
    return server, f"{listen.rpartition(':')[0]}:{port}"


def _metrics(settings: Settings, credentials: Credentials, endpoints: Sequence[Endpoint]) -> Observer:
    from missionmatch_server import metrics

    databases = {database for endpoint in endpoints for database in endpoint.needs}
    try:
        metrics.expose(settings.metrics_listen, credentials.certificate, databases)
    except OSError as error:
        raise InvalidInput(
            f"{error.strerror}. Choose another port.", field=variable("metrics_listen")
        ) from None
    return metrics.observe


def _report_health(checks: health.HealthServicer, endpoints: Sequence[Endpoint]) -> None:
    """Each gRPC service is healthy while its databases answer, and the process ("") while all of them are."""
    healthy = {endpoint.name: all(database.is_up() for database in endpoint.needs) for endpoint in endpoints}
    answer = health_pb2.HealthCheckResponse
    for name, up in {**healthy, "": all(healthy.values())}.items():
        status = answer.SERVING if up else answer.NOT_SERVING
        if _reported.get(name) != status:  # Each `set` wakes every watcher.
            _reported[name] = status
            checks.set(name, status)


_reported: dict[str, int] = {}


def _stop_signal(settings: Settings) -> threading.Event:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Set from another thread: the handler may interrupt this one while it holds the event's lock.
        signal.signal(number, lambda *_: threading.Thread(target=stopping.set).start())
    if settings.exit_with_stdin:
        threading.Thread(target=_exit_at_end_of_input, daemon=True).start()
    return stopping


def _exit_at_end_of_input() -> None:
    while os.read(0, 1024):
        pass
    os._exit(0)
