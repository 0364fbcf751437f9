import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from missionmatch import (
    Client,
    Credentials,
)
from missionmatch.channel import open_channel
from missionmatch.scoring.v1.screening_pb2 import ScreenCandidateRequest
from missionmatch_cli.stack import services
from missionmatch_cli.stack.keyring import Keyring
from tests.harness import ROOT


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
