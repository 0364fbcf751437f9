"""Which model an organisation screens with. Only a model.set entry changes it."""

from missionmatch.exceptions import NotFound, StateConflict
from missionmatch.record.chain import Kind
from missionmatch_scoring.records.commit import Request, Write
from missionmatch_scoring.records.draft import Draft
from missionmatch_scoring.records.state import ModelSetting, read_state
from missionmatch_scoring.scorer import Scorer, Scorers
from missionmatch_server.database import Database

_REGISTERED = "SELECT 1 FROM aedt_model_versions WHERE version = %s AND digest = %s"


class OrganisationModels:
    """Remembers settings to save a query. Every screening is checked against the chain under its lock."""

    def __init__(self, database: Database, scorers: Scorers) -> None:
        self._database = database
        self._scorers = scorers
        self._settings: dict[str, ModelSetting] = {}
        self._agreed: set[tuple[str, str]] = set()

    def setting(self, organisation: str, *, fresh: bool = False) -> ModelSetting:
        """The setting in force, or the one that a first screening would pin."""
        setting = None if fresh else self._settings.get(organisation)
        if setting is None:
            with self._database.connection() as connection:
                setting = read_state(connection, organisation).model
            if setting is None:
                newest = self._scorers.newest
                return ModelSetting(newest.version, newest.digest, semantic=False)
            self._settings[organisation] = setting
        return setting

    def scorer(self, setting: ModelSetting) -> Scorer:
        """Refuses a model unless the chain, this service and aedt_model_versions agree on its digest."""
        if (setting.version, setting.digest) not in self._agreed:
            self._check(setting.version, setting.digest)
            self._agreed.add((setting.version, setting.digest))
        return self._scorers.get(setting.version, setting.semantic)

    def changed(self, current: ModelSetting, version: str, semantic: bool | None) -> ModelSetting:
        """What is left unsaid is kept."""
        digests = {model.version: model.digest for model in self._scorers.models}
        if version and version not in digests:
            raise NotFound(f"is not a known model. Use one of {', '.join(digests)}.", field="model_version")
        return ModelSetting(
            version or current.version,
            digests[version] if version else current.digest,
            current.semantic if semantic is None else semantic,
        )

    def move(self, request: Request, version: str, semantic: bool | None) -> Write:
        """The entry is appended even if nothing changes."""
        current = self.setting(request.organisation, fresh=True)
        wanted = self.changed(current, version, semantic)
        self.scorer(wanted)  # An organisation is never moved to a model that cannot score.

        def apply(draft: Draft) -> None:
            if draft.state.model not in (None, current, wanted):
                raise StateConflict(
                    "Someone else has just moved this organisation. Check its model, and retry."
                )
            set_model(draft, wanted)

        return Write(request, apply)

    def _check(self, version: str, digest: str) -> None:
        if (version, digest) not in ((model.version, model.digest) for model in self._scorers.models):
            raise StateConflict(
                f"This organisation screens with model {version} ({digest[:12]}), which this service "
                "does not have. Run a release that has it, or move the organisation to another."
            )
        with self._database.connection() as connection:
            if not connection.execute(_REGISTERED, (version, digest)).fetchone():
                raise StateConflict(
                    f"Model {version} is not in aedt_model_versions with this service's digest. "
                    "Run the records database's migration."
                )


def set_model(draft: Draft, setting: ModelSetting) -> None:
    facts = {"model_version": setting.version, "model_digest": setting.digest, "semantic": setting.semantic}
    draft.append(Kind.MODEL_SET, facts)
    draft.state.model = ModelSetting.of(draft.facts[-1])
