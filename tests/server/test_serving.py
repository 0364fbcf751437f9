import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import grpc
import psutil
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from missionmatch import (
    AccessDenied,
    Client,
    Credentials,
    InvalidInput,
    MissionMatchError,
    Overloaded,
    Unavailable,
)
from missionmatch.channel import open_channel
from missionmatch.scoring.v1.screening_pb2 import PreviewOrganisationModelRequest, ScreenCandidateRequest
from missionmatch_cli.stack import ports, services
from missionmatch_cli.stack.keyring import Keyring
from tests.harness import ROOT, eventually


@pytest.fixture
def start(tmp_path):
    keyring, log = Keyring(tmp_path), tmp_path / "log"
    keyring.complete(["platform"])

    def start(retry_for=0, **settings):
        environment = services.environment(credentials=tmp_path / "scoring", listen="127.0.0.1:0", **settings)
        command = [sys.executable, "-m", "tests.server.scripted", "serve"]
        errors = running.enter_context(log.open("w"))
        process = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        )
        running.enter_context(process)
        running.callback(process.kill)
        address = process.stdout.readline().strip()
        client = Client(Credentials.from_folder(tmp_path / "platform"), scoring=address, retry_for=retry_for)
        running.enter_context(client)

        def channel(holder="platform"):
            credentials = Credentials.from_folder(tmp_path / holder)
            return running.enter_context(open_channel("scoring", address, credentials))

        def call(script, timeout=None, **fields):
            request = ScreenCandidateRequest(organisation="acme", candidate={"id": script}, **fields)
            return client.screening.ScreenCandidate(request, timeout=timeout)

        return SimpleNamespace(
            call=call, process=process, log=log, keyring=keyring, client=client, channel=channel
        )

    with ExitStack() as running:
        yield start


def test_a_faults_text_reaches_neither_the_caller_nor_the_log(start):
    server = start()
    with pytest.raises(MissionMatchError) as failure:
        server.call("crash zq-marked", request_id="r-17")
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert (failure.value.code, "r-17" in str(failure.value)) == ("INTERNAL", True)
    assert [(line["event"], line.get("error")) for line in lines if line.get("request_id") == "r-17"] == [
        ("fault", "KeyError"),
        ("call", None),
    ]
    assert "zq-marked" not in server.log.read_text() + str(failure.value)


def test_a_handler_that_panics_is_answered_and_gives_back_its_share(start):
    server, request = start(workers=2), PreviewOrganisationModelRequest(organisation="acme")
    for _ in range(2):
        with pytest.raises(MissionMatchError, match="The service failed"):
            server.call("panic", timeout=5)
        with pytest.raises(MissionMatchError, match="The service failed"):
            list(server.client.screening.PreviewOrganisationModel(request, timeout=5))


def test_a_long_list_of_problems_keeps_its_status_and_says_how_many_were_cut(start):
    server = start()
    for _ in range(20):  # Between 8 and 16 KB, gRPC refuses trailers only by chance.
        with pytest.raises(InvalidInput) as refusal:
            server.call("refuse 1000")
        *named, rest = refusal.value.violations
        assert (named[0].field, rest.description) == ("skills[0]", f"and {1000 - len(named)} more")


def test_the_client_repeats_a_write_under_one_request_id_and_leaves_the_request_alone(start):
    server = start(retry_for=20)
    request = ScreenCandidateRequest(organisation="acme", candidate={"id": "away 3"})
    assert [server.client.screening.ScreenCandidate(request).sequence for _ in range(2)] == [4, 4]
    assert request.request_id == ""


def test_the_client_gives_up_at_its_deadline(start):
    server = start(retry_for=600)
    for script in ("away 1000000", "sleep 600"):
        with pytest.raises(Unavailable):
            server.call(script, timeout=0.3)


def test_overload_is_shed_and_not_queued(start):
    server = start(workers=1, max_calls=1)
    with ThreadPoolExecutor() as pool, ExitStack() as first:
        first.callback(server.process.kill)  # Or a failure would wait for the sleeper.
        pool.submit(server.call, "sleep 600")
        eventually(lambda: "sleeping" in server.log.read_text())
        with pytest.raises(Overloaded):
            server.call("ok", timeout=30)


def test_health_watches_hold_no_worker_and_hear_of_a_shutdown(start):
    server = start(workers=2, max_calls=8)
    health, watches = HealthStub(server.channel()), []
    for _ in range(40):
        watches.append(health.Watch(HealthCheckRequest(), timeout=60))
        assert next(watches[-1]).status == HealthCheckResponse.SERVING
    assert server.call("ok", timeout=30).sequence == 1
    server.process.terminate()
    assert {next(watch).status for watch in watches} == {HealthCheckResponse.NOT_SERVING}


def test_one_callers_idle_streams_leave_workers_for_others(start):
    server, done = start(workers=4), threading.Event()

    def idle():
        yield b"\x3a\x00"  # It lists the services, and then says no more.
        done.wait()

    def opened(holder):
        stream = server.channel(holder).stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        )
        try:
            streams.append(stream(idle(), timeout=60))
            return bool(next(streams[-1]))
        except grpc.RpcError as error:
            return error.code().name

    streams = []
    try:
        holders = ("platform", "platform", "platform", "eval", "eval")
        assert list(map(opened, holders)) == [True, True, "RESOURCE_EXHAUSTED", True, "RESOURCE_EXHAUSTED"]
        assert server.call("ok", timeout=30).sequence == 1
    finally:
        done.set()
    eventually(lambda: opened("platform") is True)


def test_a_request_that_would_decode_to_gigabytes_is_refused_undecoded(start):
    server = start()
    send = server.channel().unary_unary("/missionmatch.scoring.v1.ScreeningService/AddToPool")
    with pytest.raises(grpc.RpcError, match="past the limit of 500,000 messages"):
        send(b"\x0a\x04acme" + b"\x1a\x00" * 30_000_000, timeout=120)
    assert psutil.Process(server.process.pid).memory_info().rss < 600 << 20


def test_a_call_in_flight_finishes_after_sigterm(start):
    server = start()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(server.call, "sleep 1")
        eventually(lambda: "sleeping" in server.log.read_text())
        server.process.terminate()
        assert call.result().sequence == 1
    assert server.process.wait() == 0


def test_revocation_binds_a_connection_that_is_already_open(start):
    server = start()
    server.call("ok")
    server.keyring.revoke("platform")
    with pytest.raises(AccessDenied, match="revoked"):
        eventually(lambda: server.call("ok") and False)


def test_metrics_count_calls_and_carry_nothing_from_a_request(start, tmp_path):
    ports.choose(tmp_path / "ports", ["metrics"])
    address = f"127.0.0.1:{ports.load(tmp_path / 'ports')['metrics']}"
    start(metrics_listen=address).call("zq-marked")
    page = build_opener(ProxyHandler({})).open(f"http://{address}/metrics").read().decode()
    assert 'missionmatch_calls_total{code="OK",method="ScreeningService/ScreenCandidate"} 1.0' in page
    assert "missionmatch_certificate_expiry_timestamp_seconds" in page
    assert "zq-marked" not in page
    assert "acme" not in page
