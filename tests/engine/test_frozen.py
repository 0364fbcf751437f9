"""The model is frozen. If a test here fails, do not edit it: register a new version."""

import hashlib
import json
from decimal import Decimal
from pathlib import Path

import pytest

from missionmatch_scoring.registry import code_digest, load_models, read_registry
from tests.engine.cases import GOLDEN, ListedMatcher, candidate, model, requirement, scored, scorer
from tests.engine.strategies import PLACEMENTS

# Written by `make register`, which refuses to change the digests of a released version's data and code.
DIGESTS = {
    "1.3.0": (
        "35fc78b9f0ac7017aa48751ec7b87408c23301b82eabef58f1bf6fe306a15e1e",
        "a122b8c3f0fdb82aa5b0d5b1643fc337bf9cc8470f7e29d565f37c264203cecd",
    ),
    "2.0.0": (
        "dd8b2116db8306c495ea8fab8eef5ff8ed164a0e96764b5acded80978fa9bbfe",
        "ba5a0039868f19834ad88e6154fbbb29b0c6c435428e1e678f90b2fe117c10ca",
    ),
}


def test_every_released_model_has_its_pinned_data_and_code():
    released = [model for model in load_models() if read_registry()[model.version].released]
    assert {
        each.version: (each.digest, code_digest(each.rules.rules_revision)) for each in released
    } == DIGESTS


def test_the_weights_bands_and_threshold_are_as_first_registered():
    assert model().summary() == {
        "weights": {
            "clearance": 20,
            "mandatory_skills": 30,
            "preferred": 10,
            "preferred_alone": 40,
            "certifications": 15,
            "experience": 10,
            "agency": 5,
            "location": 5,
            "availability": 5,
        },
        "bands": {"green": "80.00", "yellow": "60.00"},
        "threshold": "0.62",
    }


def test_the_caps_and_the_embedding_are_as_first_registered():
    gates, semantic = model().rules.gates, model().rules.semantic
    assert (gates.stop_cap, gates.gap_cap, gates.gaps_per_stop) == (Decimal("59.99"), Decimal("79.99"), 4)
    assert (semantic.margin, semantic.credit) == (Decimal("0.10"), Decimal("0.5"))
    assert semantic.embedding_revision == "751bff37182d3f1213fa05d7196b954e230abad9"


@pytest.mark.parametrize("expected", GOLDEN, ids=lambda expected: expected[2])
def test_the_golden_scores_hold(expected):
    result = scored(*GOLDEN[expected])
    assert (result["points"], result["total"], result["band"]) == expected


def test_the_reference_inputs_give_the_golden_scores(shared):
    cases = json.loads((shared / "cases" / "golden.json").read_text(encoding="utf-8"))
    results = [scored(case["requirement"], case["candidate"]) for case in cases]
    assert [(result["points"], result["total"], result["band"]) for result in results] == list(GOLDEN)


@pytest.mark.parametrize("mode", ["plain", "semantic"])
def test_the_rules_code_gives_the_same_scores_in_the_same_words(mode):
    """The digest covers data alone. This grid reaches every gap, and replay compares the sentences too."""
    frozen = json.loads(Path(__file__).with_name("frozen-1.3.0.json").read_text(encoding="utf-8"))
    figures, explanations = outcomes(frozen["requirements"], frozen["candidates"], mode)
    assert figures == frozen[mode]
    assert explanations == frozen[f"{mode}_explanations_sha256"]


def outcomes(requirements, candidates, mode):
    scoring = scorer(ListedMatcher(PLACEMENTS) if mode == "semantic" else None)
    people = [candidate(**held) for held in candidates]
    figures, explanations = {}, hashlib.sha256()
    for asked in (requirement(**each) for each in requirements):
        results = [scoring.score(person, asked) for person in people]
        figures[asked.id] = [f"{result.points} {result.total}" for result in results]
        for result in results:
            result.ClearField("model_digest")
            explanations.update(result.SerializeToString(deterministic=True))
    return figures, explanations.hexdigest()
