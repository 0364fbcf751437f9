"""People from résumés: a pile of files, or the files that a roster's Resume column names."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from missionmatch.scoring.v1 import types_pb2
from missionmatch_cli.inputs import documents
from missionmatch_cli.inputs.cells.roles import Role
from missionmatch_cli.inputs.cells.values import Unreadable
from missionmatch_cli.inputs.files import FILE
from missionmatch_cli.inputs.roster.columns import Layout
from missionmatch_cli.inputs.roster.facts import CellReaders
from missionmatch_cli.inputs.roster.pile import why_not_a_resume
from missionmatch_cli.inputs.roster.profiles import Reading
from missionmatch_cli.inputs.roster.sample import Sample
from missionmatch_cli.inputs.sources import Source, UnreadableFile
from missionmatch_cli.wording import quoted

_MOST_LOOKED_AT = 20_000
_PILE_ID = re.compile(r"P([0-9]{1,9})")
# A cell that gives a role replaces these of the résumé's fields too, which qualify the fact that it replaces.
_ALSO_REPLACED = {
    Role.CLEARANCE: ("clearance",),
    Role.STATUS: ("clearance.expires_on",),
    Role.SKILLS: ("loose_skills",),
    Role.CERTIFICATIONS: ("certification_details",),
    Role.AVAILABLE: ("available_on",),
}


class Resume(NamedTuple):
    profile: types_pb2.Candidate
    source: Source


def read_files(
    files: Mapping[str, Path], readers: CellReaders, asked: Sequence[types_pb2.Requirement]
) -> tuple[list[Resume], list[UnreadableFile]]:
    read = documents.read_resumes(files, readers.vocabulary, asked, readers.options.day)
    found, unreadable = [], []
    for each in read:
        if isinstance(each, UnreadableFile):
            unreadable.append(each)
        elif cause := why_not_a_resume(*each):
            unreadable.append(UnreadableFile(each[1].file, cause))
        else:
            found.append(Resume(*each))
    return found, unreadable


def numbered(found: Sequence[Resume]) -> Iterator[Resume]:
    """Ids go in the order of what is sent, so that not even the order of the files' names reaches scoring."""
    ordered = sorted(found, key=lambda each: each.profile.SerializeToString(deterministic=True))
    for number, each in enumerate(ordered, 1):
        each.profile.id = f"P{number:0{len(str(len(found)))}}"
        yield each


def has_pile_ids(layout: Layout, rows: int) -> bool:
    """Whether a roster has the columns that `read resume` writes, and still has ids that `numbered` gave.

    Rows may have been deleted since. A high number, such as P20417, is taken for the employer's own.
    """
    written = layout.read.keys() & {Role.LOOSE_SKILLS, Role.SKILL_YEARS}
    if not written or not any(column.header == FILE for column in layout.extra):
        return False
    matches = map(_PILE_ID.fullmatch, layout.read[Role.ID][0].sample)
    return any(match and int(match[1]) <= max(rows, 999) for match in matches)


def of_column(
    samples: Sequence[Sample],
    layouts: Sequence[Layout],
    readers: CellReaders,
    asked: Sequence[types_pb2.Requirement],
) -> dict[str, Resume | UnreadableFile]:
    """Every file that a Resume column names, by that name. They are read together, on every core."""
    names: set[str] = set()
    for sample, layout in zip(samples, layouts, strict=True):
        for column in layout.read.get(Role.RESUME, ()):
            read = readers.reader(Role.RESUME, column)
            for _, cells in sample.sheet.rows():
                with suppress(Unreadable):  # It is reported with its row.
                    names.add(read(cells[column.position]) or "")
    files = {name: samples[0].folder / name.replace("\\", "/") for name in sorted(names - {""})}
    read_all = documents.read_resumes(files, readers.vocabulary, asked, readers.options.day) if files else []
    found = (each if isinstance(each, UnreadableFile) else Resume(*each) for each in read_all)
    # Unlike Path.exists, this raises nothing for a cell that is too long to be a name.
    lost = [name for name, path in files.items() if not os.path.exists(path)]  # noqa: PTH110
    return dict(zip(files, found, strict=True)) | _not_found(lost, samples[0].folder)


def stated(profile: types_pb2.Candidate) -> list[Role]:
    given = {field.name for field, _ in profile.ListFields()}
    given |= {"available_in_days"} if profile.available_on else set()
    if profile.clearance.level != types_pb2.CLEARANCE_LEVEL_NOT_STATED:
        given |= {f"clearance.{field.name}" for field, _ in profile.clearance.ListFields()}
    return [role for role in Role if role.field in given and role not in (Role.ID, Role.STATE)]


def filled(row: Reading, resume: Resume) -> tuple[Reading, Source]:
    """The row's own cells win over its résumé, and the résumé over --assume."""
    profile = types_pb2.Candidate()
    profile.CopyFrom(resume.profile)
    own = types_pb2.Candidate()
    own.CopyFrom(row.profile)
    written = [role for role in row.stated if role is not Role.STATE]
    if own.clearance.level == profile.clearance.level and Role.CLEARANCE in written:
        written.remove(Role.CLEARANCE)  # It agrees, and so leaves the résumé's polygraph and status.
    replaced = [path for role in written for path in (role.field, *_ALSO_REPLACED.get(role, ()))]
    for path in replaced:
        _clear(profile, path)
    from_resume = stated(profile)
    for role in set(row.assumed).intersection(from_resume):
        _clear(own, role.field)
    if own.clearance.level == types_pb2.CLEARANCE_LEVEL_NOT_STATED:
        own.clearance.ClearField("level")
    profile.MergeFrom(own)
    evidence = tuple(each for each in resume.source.evidence if each.field not in replaced)
    return (
        row._replace(
            profile=profile,
            stated=tuple(dict.fromkeys((*row.stated, *from_resume))),
            assumed=tuple(role for role in row.assumed if role not in from_resume),
        ),
        replace(resume.source, evidence=evidence),
    )


def _not_found(names: Sequence[str], folder: Path) -> dict[str, UnreadableFile]:
    """A near name is offered and never taken, since it could be somebody else's file."""
    nearby = islice(chain(folder.glob("*"), folder.glob("*/*")), _MOST_LOOKED_AT if names else 0)
    by_stem = {path.stem.casefold(): path.relative_to(folder) for path in sorted(nearby) if path.suffix}
    found = {}
    for name in names:
        near = by_stem.get(PureWindowsPath(name).stem.casefold())
        remedy = f"Did you mean {quoted(str(near))}?" if near else "Write its path from the roster's folder."
        if "://" in name:
            remedy = "No link is followed, so save the file and write its name."
        found[name] = UnreadableFile(name, f"There is no such file. {remedy}")
    return found


def _clear(profile: Any, path: str) -> None:
    parent, _, field = path.rpartition(".")
    (getattr(profile, parent) if parent else profile).ClearField(field)
