"""A newer model is made here by renaming 1.3.0, and served by a replica inside the tests' process."""

import secrets
from dataclasses import replace
from decimal import Decimal

import pytest
from psycopg.errors import InsufficientPrivilege

from missionmatch.exceptions import EmbeddingUnavailable, InvalidInput, NotFound, StateConflict
from missionmatch_scoring.records.commit import Request
from missionmatch_scoring.records.model_setting import OrganisationModels
from missionmatch_scoring.records.queries.replay import replay_record
from missionmatch_scoring.records.schema import register_models
from missionmatch_scoring.records.screener import Scored, Screener
from missionmatch_scoring.records.writer import Writer
from missionmatch_scoring.registry import load_models
from missionmatch_scoring.scorer import Scorers
from tests.records.organisation import APPLIED, Organisation, job, person


class Replica:
    def __init__(self, database, settings, models):
        self.scorers = Scorers(models, settings, self._no_matcher)
        self._writer = Writer(database, most_stuck=1)
        self._models = OrganisationModels(database, self.scorers)
        self._screener = Screener(database, self._writer, self._models)

    def screen(self, org, before_recording=lambda: None, **options):
        def evaluate(scorer):
            before_recording()
            ann = person("ann")
            return [Scored(ann.SerializeToString(), job().SerializeToString(), scorer.score(ann, job()))]

        return self._screener.screen(self._request(org), evaluate, APPLIED, **options).scores[0].model_version

    def move(self, org, version, semantic=None):
        self._writer.write(self._models.move(self._request(org), version, semantic))

    def _request(self, org):
        return Request(org, secrets.token_hex(), b"fingerprint", "a test")

    def _no_matcher(self, model):
        raise EmbeddingUnavailable("There is no embedding model here.")


@pytest.fixture(scope="module")
def models(owner):
    current = load_models()[-1]
    both = [current, replace(current, rules=replace(current.rules, version="99.0.0"), digest="9" * 64)]
    register_models(owner, both)
    return both


@pytest.fixture
def upgraded(database, settings, models):
    return Replica(database, settings, models)


def test_migration_registers_the_models_numbers(acme, owner):
    score = acme.screen("ann").result

    query = "SELECT digest, weights, bands, semantic_threshold FROM aedt_model_versions WHERE version = %s"
    registered, weights, bands, threshold = owner.execute(query, [score.model_version]).fetchone()
    assert (registered, weights["clearance"], Decimal(bands["green"]), threshold) == (
        score.model_digest,
        20,
        80,
        Decimal("0.62"),
    )


def test_a_replica_that_remembers_a_model_takes_what_only_the_new_one_can_score(acme, replicas):
    one, graduate = Organisation(acme.name, replicas[0]), person("bob", degree="DEGREE_MASTER")
    acme.call("SetOrganisationModel", model_version="1.3.0")
    with pytest.raises(InvalidInput, match="This model cannot score it"):
        one.screen(graduate)

    acme.call("SetOrganisationModel", model_version="2.0.0")

    assert one.screen(graduate).result.model_version == "2.0.0"


def test_a_registered_model_cannot_be_rewritten_even_by_the_owner(owner, models):
    for statement in ("UPDATE {} SET weights = '[]'", "DELETE FROM {}", "TRUNCATE {}"):
        with pytest.raises(InsufficientPrivilege, match="frozen"), owner.transaction(force_rollback=True):
            owner.execute(statement.format("aedt_model_versions"))
    with pytest.raises(StateConflict, match="frozen"):
        register_models(owner, [replace(models[0], digest="0" * 64)])


def test_an_upgrade_leaves_an_organisation_on_its_version_until_an_entry_moves_it(
    acme, upgraded, database, models
):
    old = acme.screen("ann").result.model_version
    assert upgraded.screen(acme.name) == old
    assert upgraded.screen(f"{acme.name}-new") == "99.0.0"

    upgraded.move(acme.name, "99.0.0")

    assert upgraded.screen(acme.name) == "99.0.0"
    assert [each["model_version"] for each in acme.payloads("model.set")] == [old, "99.0.0"]
    *_, replayed = replay_record(database, upgraded.scorers, acme.name)
    assert (replayed.agreed, replayed.differed) == (3, 0)


def test_a_replica_without_the_organisations_model_refuses_until_it_is_moved_back(acme, upgraded, replicas):
    acme.platform = replicas[0]
    old = acme.screen("ann").result.model_version
    upgraded.move(acme.name, "99.0.0")
    upgraded.screen(acme.name)

    with pytest.raises(StateConflict, match=r"99\.0\.0"):
        acme.screen("ann")
    assert "does not have" in acme.replay().differences[0].message

    upgraded.move(acme.name, old)
    assert acme.screen("ann").result.model_version == old


def test_a_move_between_scoring_and_recording_has_the_pair_scored_again(acme, upgraded, models):
    upgraded.screen(acme.name)

    def move():
        acme.call("SetOrganisationModel", model_version=models[0].version)

    assert upgraded.screen(acme.name, before_recording=move) == models[0].version


def test_a_stored_profile_that_is_erased_while_it_is_scored_is_not_recorded_again(acme, upgraded):
    acme.pool("ann")
    attempts = iter([lambda: acme.erase("ann"), lambda: acme.slate("nobody")])

    with pytest.raises(NotFound):
        upgraded.screen(acme.name, before_recording=lambda: next(attempts)(), stored_profiles=True)
    assert acme.kinds()[-1] == "candidate.erased"


def test_a_model_that_is_not_in_the_database_screens_nobody(org, database, settings, models):
    with pytest.raises(StateConflict, match="aedt_model_versions"):
        Replica(database, settings, [replace(models[0], digest="8" * 64)]).screen(org)


def test_an_organisation_is_not_moved_to_a_model_that_cannot_score(acme, upgraded):
    acme.screen("ann")

    with pytest.raises(EmbeddingUnavailable):
        upgraded.move(acme.name, "", semantic=True)
    with pytest.raises(NotFound, match="model_version"):
        acme.call("SetOrganisationModel", model_version="0.1")
    assert acme.call("GetOrganisationModel").model.sequence == 1
