from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from missionmatch import MissionMatchError, Overloaded, Unavailable
from missionmatch.scoring.v1.screening_pb2 import PreviewOrganisationModelRequest, ScreenCandidateRequest
from missionmatch_server.calls import LARGEST_SHORTCUT
from tests.harness import eventually

SCREEN = "/missionmatch.scoring.v1.ScreeningService/ScreenCandidate"
BY_SHORTCUT, BY_WORKER = -1, 1


def encoded(script):
    return ScreenCandidateRequest(organisation="acme", candidate={"id": script}).SerializeToString()


def test_a_shortcut_gets_only_small_requests_from_callers_who_are_allowed(start):
    server = start()
    assert server.call("quick").sequence == BY_SHORTCUT
    assert server.call("quick" + " " * LARGEST_SHORTCUT).sequence == BY_WORKER
    with pytest.raises(grpc.RpcError, match="PERMISSION_DENIED"):
        server.channel("eval").unary_unary(SCREEN)(encoded("quick"), timeout=30)


def test_calls_that_are_answered_later_hold_a_place_but_no_worker(start):
    server = start(workers=1, max_calls=3)
    send, held = server.channel().unary_unary(SCREEN), []

    def hold():
        held.append(send.future(encoded("later 600")))
        eventually(lambda: server.log.read_text().count("holding") == len(held))

    hold()
    hold()
    assert server.call("ok", timeout=30).sequence == BY_WORKER
    hold()
    with pytest.raises(Overloaded):
        server.call("quick", timeout=30)


def test_a_call_that_is_answered_later_finishes_after_sigterm(start):
    server = start(shutdown_seconds=600)
    with pytest.raises(MissionMatchError):
        server.call("crash and-linger")  # Its traceback may keep the call alive, which must not delay a stop.
    with ThreadPoolExecutor() as pool:
        call = pool.submit(server.call, "later 0.5")
        eventually(lambda: "holding" in server.log.read_text())
        server.process.terminate()
        assert call.result().sequence == BY_SHORTCUT
    assert server.process.wait(30) == 0


def test_a_backlog_behind_a_shortcut_is_shed(start):
    server = start(max_calls=4)
    send = server.channel().unary_unary(SCREEN)
    slow = send.future(encoded("quick sleep 1"), timeout=60)
    eventually(lambda: "sleeping" in server.log.read_text())
    calls = [send.future(encoded("quick"), timeout=60) for _ in range(40)]
    assert {call.code().name for call in (slow, *calls)} == {"OK", "RESOURCE_EXHAUSTED"}


@pytest.mark.parametrize("ending", ["deadline", "cancel"])
def test_work_is_not_begun_for_a_caller_who_has_stopped_waiting(start, ending):
    server = start(workers=1)
    send = server.channel().unary_unary(SCREEN)
    slow = send.future(encoded("sleep 1"), timeout=60)
    eventually(lambda: "sleeping" in server.log.read_text())
    if ending == "deadline":
        with pytest.raises(Unavailable):
            server.call("sleep 0", timeout=0.2)
    else:
        waiting = send.future(encoded("sleep 0"))
        send(encoded("quick"), timeout=30)  # The one before it has now been handed to the workers.
        waiting.cancel()
    slow.result()
    assert server.call("ok", timeout=30).sequence == BY_WORKER
    assert server.log.read_text().count("sleeping") == 1


def test_a_callback_that_is_added_after_its_call_has_ended_still_runs(start):
    server = start()
    server.call("quick")
    with pytest.raises(Unavailable):
        server.call("outlive", timeout=0.5)
    eventually(lambda: "ended" in server.log.read_text())


def test_a_call_that_goes_wrong_is_answered_and_gives_back_its_place(start):
    server = start(workers=1, max_calls=1)
    channel = server.channel()
    with pytest.raises(grpc.RpcError, match="UNIMPLEMENTED"):
        channel.unary_unary(SCREEN + "s")(b"", timeout=30)
    with pytest.raises(grpc.RpcError, match="exactly one request"):
        channel.stream_unary(SCREEN)(iter(()), timeout=30)
    with pytest.raises(MissionMatchError, match="The service failed"):
        server.call("panic", timeout=30)
    assert server.call("quick", timeout=30).sequence == BY_SHORTCUT


def test_a_stream_that_panics_gives_back_its_share(start):
    server, request = start(workers=2), PreviewOrganisationModelRequest(organisation="acme")
    for _ in range(2):
        with pytest.raises(MissionMatchError, match="The service failed"):
            list(server.client.screening.PreviewOrganisationModel(request, timeout=30))
