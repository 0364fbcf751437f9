import hashlib
import json
import shutil
import tomllib
from collections import Counter

import pytest

from missionmatch.eval.v1 import eval_pb2 as pb
from missionmatch.exceptions import InvalidInput
from missionmatch.jsonform import to_dict
from missionmatch_cli.accuracy.benchmark_text import render_benchmark_briefly
from missionmatch_cli.accuracy.rates import rate_text
from missionmatch_cli.output import console
from missionmatch_eval.built_in import TESTDATA, load_sets


@pytest.fixture(scope="module", params=["1.3.0", "2.0.0"])
def runs(request, evaluator):
    """Without and with the semantic matcher."""
    return [
        evaluator.RunBenchmark(
            pb.RunBenchmarkRequest(model_version=request.param, semantic=semantic, allow_documented=True)
        )
        for semantic in (False, True)
    ]


def test_every_fixture_agrees_or_is_documented_no_total_has_drifted_and_the_floors_hold(runs):
    for run in runs:
        assert [fixture.id for fixture in run.fixtures if not fixture.passed] == []
        assert [sentence for report in run.sets for sentence in report.shortfalls] == []
        assert run.passed


def test_no_profile_that_is_expected_red_is_scored_green(runs):
    assert {report.red_scored_green.count for run in runs for report in run.sets[:3]} == {0}


def test_no_divergence_outlives_what_it_documents(runs):
    used = {(each.id, each.divergence) for run in runs for each in run.fixtures if each.divergence}
    documented = {
        (fixture_id, divergence.reason)
        for each in load_sets()
        for fixture_id, divergences in each.divergences.items()
        for divergence in divergences
        if divergence.model_version == runs[0].model_version
    }
    assert documented == used


def test_the_first_three_sets_have_the_inputs_and_labels_that_they_were_released_with():
    fixtures = [json.loads(path.read_bytes()) for path in sorted(TESTDATA.glob("v1.3.0*/*/fixtures.json"))]
    assert (
        hashlib.sha256(json.dumps(fixtures).encode()).hexdigest()
        == "950c74dedc271af6d8e605d57597666893e7eeb4c0d8aead379b0d84559fbde0"
    )


def test_each_lane_has_all_three_bands_and_each_label_a_rationale():
    for lane in (lane for each in load_sets() if not each.has_documents for lane in each.fixtures.lanes):
        assert len(Counter(fixture.expected.band for fixture in lane.fixtures)) == 3
        assert all(fixture.expected.rationale for fixture in lane.fixtures)


def test_the_sets_of_documents_have_the_inputs_and_labels_that_they_were_released_with():
    piles = [tomllib.loads(path.read_text("utf-8")) for path in sorted(TESTDATA.glob("v2.0.0-*/*.toml"))]
    assert (
        hashlib.sha256(json.dumps(piles, default=str).encode()).hexdigest()
        == "098749965109a7d569afd2521bc9bd2419643fd385a75d4cd9ca83fee6a2827c"
    )


def test_the_headline_figures_are_the_frozen_models_own(evaluator):
    first = json.loads((TESTDATA / "v2.0.0-unseen" / "first-score.json").read_bytes())
    run = evaluator.RunBenchmark(
        pb.RunBenchmarkRequest(selection={"sets": ["unseen"]}, model_version="2.0.0")
    )
    assert run.model_digest == first["model_digest"]
    assert to_dict(run.sets[0])["matrix"] == first["report"]["matrix"]


def test_a_sealed_set_is_not_loaded(tmp_path):
    folder = shutil.copytree(TESTDATA / "v2.0.0-unseen", tmp_path / "next")
    assert len(load_sets(tmp_path)) == 1
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"sealed": True}))
    assert load_sets(tmp_path) == []


def test_the_first_model_is_not_measured_on_documents(evaluator):
    with pytest.raises(InvalidInput, match=r"need model 2\.0\.0"):
        evaluator.RunBenchmark(
            pb.RunBenchmarkRequest(selection={"sets": ["documents"]}, model_version="1.3.0")
        )


def test_a_fixture_cannot_be_dropped_unnoticed(tmp_path):
    shutil.copytree(TESTDATA, tmp_path, dirs_exist_ok=True)
    lane = tmp_path / "v1.3.0" / "general_labor" / "fixtures.json"
    lane.write_text(json.dumps(json.loads(lane.read_bytes())[1:]))
    with pytest.raises(InvalidInput, match=r"manifest\.json"):
        load_sets(tmp_path)


def test_the_brief_report_gives_every_sets_agreement_on_one_screen(runs, capsys):
    console().print(render_benchmark_briefly(runs[0]))
    shown = capsys.readouterr().out
    assert all(rate_text(report.agreement) in shown for report in runs[0].sets)
    assert shown.count("\n") < 48
