"""One file that crashes, hangs or eats memory is unreadable, and the next is read."""

import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from missionmatch import MissionMatchError
from missionmatch.documents import UnreadableDocument
from missionmatch.documents.workers import Caps, Workers
from tests.documents import misbehaviour
from tests.harness import ROOT, eventually


@pytest.fixture(scope="module")
def workers():
    running = Workers(misbehaviour.nothing, Caps(seconds=0.2, memory=400 << 20))
    yield running
    running.close()


@pytest.mark.parametrize(
    ("task", "problem"),
    [
        (misbehaviour.crash, "crashed"),
        (misbehaviour.spin, "time limit of 0.2 seconds"),
        (misbehaviour.stall, "time limit"),
        pytest.param(
            misbehaviour.eat,
            "memory limit of 400 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory"),
        ),
        (misbehaviour.fail, r"failed on it \(ValueError\)"),
    ],
)
def test_a_bad_file_is_named_and_the_next_is_read(workers, task, problem):
    with pytest.raises(UnreadableDocument, match=rf"^bad\.pdf: .*{problem}") as refusal:
        workers.run(task, "bad.pdf")
    assert "Jo Example" not in str(refusal.value)
    assert workers.run(misbehaviour.process_id, "good.pdf")


def test_files_in_turn_share_one_process_which_closing_ends(workers):
    (only,) = {workers.run(misbehaviour.process_id, "good.pdf") for _ in range(5)}
    workers.close()
    assert not psutil.pid_exists(only)


def test_a_worker_that_cannot_start_is_not_blamed_on_the_file():
    with pytest.raises(MissionMatchError, match="did not start") as failure:
        Workers(misbehaviour.crash).run(misbehaviour.process_id, "good.pdf")
    assert not isinstance(failure.value, UnreadableDocument)


def test_a_worker_that_replaces_another_knows_nothing_of_its_files():
    with closing(Workers(list)) as workers:
        assert [workers.run(misbehaviour.remember, "good.pdf") for _ in range(2)] == [1, 2]
        template = workers.run(misbehaviour.parent_id, "good.pdf")
        with pytest.raises(UnreadableDocument):
            workers.run(misbehaviour.crash, "bad.pdf")
        assert workers.run(misbehaviour.remember, "good.pdf") == 1
        assert workers.run(misbehaviour.parent_id, "good.pdf") == template


def test_processes_that_were_killed_while_idle_are_not_blamed_on_the_next_file(workers):
    for task in (misbehaviour.parent_id, misbehaviour.process_id):
        process = psutil.Process(workers.run(task, "good.pdf"))
        process.kill()
        _wait_until_gone(process)
    assert workers.run(misbehaviour.process_id, "good.pdf") != process.pid


def test_a_busy_worker_ends_with_a_caller_that_is_killed():
    script = (
        "from missionmatch.documents.workers import Workers; from tests.documents import misbehaviour as m\n"
        "Workers(m.nothing).run(m.stall, 'slow.pdf')"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as caller:
        try:
            eventually(lambda: len(psutil.Process(caller.pid).children(recursive=True)) == 2)
            started = psutil.Process(caller.pid).children(recursive=True)
            time.sleep(0.1)  # For the file to reach the worker.
        finally:
            caller.kill()
    for process in started:
        _wait_until_gone(process)


def _wait_until_gone(process):
    def is_gone():
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(is_gone, seconds=5)
