"""A model's data files: fetched from scoring once, and kept under the model's digest.

Format 1 of the cache is `<digest>.v1`: the SHA-256 of the rest of the file, then a `GetModelDataResponse`.
A file that is anything else is fetched again, so the folder can be deleted at any time.
"""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from missionmatch.exceptions import StateConflict
from missionmatch.scoring.v1.scoring_pb2 import GetModelDataRequest, GetModelDataResponse, ListModelsRequest
from missionmatch.settings import Settings

if TYPE_CHECKING:
    from missionmatch.client import Client

READING_REVISION = 2
_FORMAT = 1
_CHECKSUM_BYTES = 32


def fetch(client: "Client", version: str, folder: Path | None) -> GetModelDataResponse:
    """The model's files. Raises `StateConflict` unless this client has its rules for reading documents."""
    folder = folder or _usual_folder()
    listed = client.scoring.ListModels(ListModelsRequest()).models
    model = next((each for each in reversed(listed) if version in ("", each.version)), None)
    data = _cached(_path(folder, model.digest), model.digest) if model else None
    is_new = data is None
    data = data or client.scoring.GetModelData(GetModelDataRequest(model_version=version))
    if data.model.rules_revision < READING_REVISION:
        raise StateConflict(
            f"Model {data.model.version} does not read documents. Use model 2.0.0 or later, or give a roster "
            "and a requirements file."
        )
    if data.model.rules_revision > READING_REVISION:
        raise StateConflict(
            f"Model {data.model.version} reads documents by rules that this version of MissionMatch lacks. "
            "Upgrade MissionMatch, or name an older model."
        )
    if is_new:
        _keep(_path(folder, data.model.digest), data)
    return data


def last_fetched(folder: Path, version: str) -> GetModelDataResponse | None:
    """The newest in the cache that this client can read by, of this version if one is named."""
    with suppress(OSError):
        for path in sorted(folder.glob(f"*.v{_FORMAT}"), key=lambda path: -path.stat().st_mtime):
            data = _cached(path, path.stem)
            if data and version in ("", data.model.version) and data.model.rules_revision == READING_REVISION:
                return data
    return None


def _usual_folder() -> Path:
    if home := Settings.from_environment().home:
        return home / "models"
    from platformdirs import user_cache_path

    return user_cache_path("missionmatch") / "models"


def _path(folder: Path, digest: str) -> Path:
    return folder / f"{bytes.fromhex(digest).hex()}.v{_FORMAT}"


def _cached(path: Path, digest: str) -> GetModelDataResponse | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    data = GetModelDataResponse.FromString(content) if hashlib.sha256(content).digest() == checksum else None
    return data if data and data.model.digest == digest else None


def _keep(path: Path, data: GetModelDataResponse) -> None:
    """A cache that cannot be written only costs a call the next time."""
    content = data.SerializeToString()
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(hashlib.sha256(content).digest() + content)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
