"""Résumés and postings, read on this machine by `missionmatch.documents`, imported only if needed."""

import errno
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from missionmatch import InvalidInput
from missionmatch.scoring.v1.types_pb2 import Candidate, Requirement
from missionmatch.settings import Settings
from missionmatch_cli.inputs.cells.vocabulary import Vocabulary
from missionmatch_cli.inputs.files import is_table
from missionmatch_cli.inputs.own_files import is_own
from missionmatch_cli.inputs.sources import Source, UnreadableFile
from missionmatch_cli.output import notify, progress
from missionmatch_cli.stack.home import Home
from missionmatch_cli.wording import some

if TYPE_CHECKING:
    from missionmatch.documents import Reader

# What a system or Word leaves beside people's own files.
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_LARGE_PILE = 100  # After more files than this, scoring and the page need the memory that the reader holds.
_READERS: dict[str, "Reader"] = {}  # By the model's digest. Each ends its processes when this one ends.


def files_in(names: Sequence[str], without: Sequence[str | Path] = ()) -> dict[str, Path]:
    """Each file once, with every file below each folder, by the shortest name that tells it from the others.

    A file of an unknown kind is kept, so that it is named as unreadable and nobody goes missing in silence.
    """
    found: dict[Path, Path] = {}
    left_out = {Path(name).resolve() for name in without}
    for given in map(Path, names):
        if not given.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(given))
        for path in _below(given) if given.is_dir() else [given]:
            if path.resolve() not in left_out:
                found.setdefault(path.resolve(), path)
    if own := [path for path in found.values() if is_own(path)]:
        notify(f"Passed over what MissionMatch wrote: {some([_text(path.name) for path in own])}.")
        found = {key: path for key, path in found.items() if path not in own}
    if not found:
        raise InvalidInput(f"{', '.join(names)}: it has no document. Give PDF, Word or text files.")
    uses = Counter(path.name for path in found.values())
    return {_text(path.name if uses[path.name] == 1 else str(path)): path for path in found.values()}


def every_file(names: Sequence[str]) -> list[str]:
    """The files that an output must not replace. An earlier output in a folder is not one of them."""
    below = (path for name in names if Path(name).is_dir() for path in _below(Path(name)))
    return [*names, *(str(path) for path in below if not is_own(path))]


def start_reader(model_version: str) -> None:
    """Call it before connecting, so that the reader and a private scoring service start side by side."""
    from missionmatch.documents.reader import started_early

    if not _READERS and (reader := started_early(_cache(), model_version)):
        _READERS[reader.model_digest] = reader


def read_resumes(
    files: Mapping[str, Path], vocabulary: Vocabulary, asked: Sequence[Requirement], day: date
) -> list[tuple[Candidate, Source] | UnreadableFile]:
    """One for each file, in order. No Candidate has an id yet."""
    from missionmatch.documents import UnreadableDocument

    reader = _reader(vocabulary)
    paths = {str(number): path for number, path in enumerate(files.values()) if not is_table(path)}
    with progress("Reading résumés", len(paths)) as advance:
        readings = reader.resumes(paths, requirements=asked, as_of=day, progress=lambda done: advance(1))
    if len(paths) > _LARGE_PILE:
        reader.close()
    found: list[tuple[Candidate, Source] | UnreadableFile] = []
    for number, name in enumerate(files):
        if (each := readings.get(str(number))) is None:
            cause = "It is a table. Give a roster by itself, or save a résumé as PDF or DOCX."
            found.append(UnreadableFile(name, cause))
        elif isinstance(each, UnreadableDocument):
            found.append(UnreadableFile(name, each.problem))
        else:
            each.candidate.ClearField("id")
            found.append((each.candidate, Source(name, each.name, each.evidence, each.warnings, each.hidden)))
    return found


def read_postings(
    files: Mapping[str, Path], vocabulary: Vocabulary
) -> Iterator[tuple[Requirement, Source] | UnreadableFile]:
    from missionmatch.documents import UnreadableDocument

    reader = _reader(vocabulary)
    with progress("Reading postings", len(files)) as advance:
        for name, path in files.items():
            try:
                each = reader.posting(path, id="posting")
                yield each.requirement, Source(name, "", each.evidence, each.warnings, each.hidden)
            except UnreadableDocument as refusal:
                yield UnreadableFile(name, refusal.problem)
            advance(1)


def _reader(vocabulary: Vocabulary) -> "Reader":
    """One for the postings and the résumés, since starting its processes takes longer than reading does."""
    from missionmatch.documents import Reader

    if not vocabulary.reads_sentences:
        raise InvalidInput(
            f"Model {vocabulary.model.version} has no rules for reading résumés and postings. "
            "Use model 2.0.0 or later, or give a requirements file and a roster."
        )
    if vocabulary.model.digest not in _READERS:
        _READERS[vocabulary.model.digest] = Reader(
            vocabulary.client, vocabulary.model.version, cache=_cache()
        )
    return _READERS[vocabulary.model.digest]


def _cache() -> Path:
    return Home.of(Settings.from_environment()).path / "models"


def _below(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_LITTER):
            continue
        yield from _below(path) if path.is_dir() and not path.is_symlink() else [path]


def _text(name: str) -> str:
    """A file's name can be any bytes."""
    return os.fsencode(name).decode(errors="backslashreplace")
