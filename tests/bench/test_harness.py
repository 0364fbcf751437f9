import subprocess
import sys

import pytest

from bench.harness import MEGABYTE, Row, Sample, alternate, in_home, run_process, table


def row(measured, baseline, **targets):
    return Row("path", Sample(measured, peak=5 * MEGABYTE), "baseline", Sample(baseline), **targets)


def test_a_time_must_stay_under_its_target_and_a_rate_over_it():
    assert row([2], [1], must=2).met
    assert not row([3], [1], must=2).met
    assert row([3], [1], must=2, unit="calls/s").met
    assert not row([1], [1], must=2, unit="calls/s").met


def test_a_row_that_is_fast_enough_and_too_large_is_missed():
    assert not row([1], [1], must=2, memory_limit=5 * MEGABYTE).met


def test_the_table_gives_the_median_the_spread_and_the_verdict():
    line = table([row([0.01, 0.02, 0.9], [0.01], must=10, aim=3)]).splitlines()[-1]
    assert (
        line
        == "| path | 20.0 ms (10.0 to 900.0) | baseline | 10.0 ms | 2.00× | ≤ 10× | ≤ 3× | 5 MB | aim met |"
    )


def test_trials_take_turns_and_the_first_round_is_dropped():
    clock = iter(range(6))
    assert alternate(clock.__next__, clock.__next__, repeats=2) == [[2, 4], [3, 5]]


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(RuntimeError, match="exited with 3"):
        run_process([sys.executable, "-S", "-c", "raise SystemExit(3)"])


def test_a_timed_command_may_cache_its_bytecode(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    run_process([sys.executable, "-S", "-c", "import sys; sys.exit(sys.dont_write_bytecode)"])


def test_a_command_in_a_home_has_no_other_setting(monkeypatch, tmp_path):
    monkeypatch.setenv("MISSIONMATCH_EEO_ADDRESS", "set")
    shown = subprocess.check_output(in_home(tmp_path)[:-1], text=True).splitlines()
    assert [line for line in shown if line.startswith("MISSIONMATCH_")] == [f"MISSIONMATCH_HOME={tmp_path}"]
