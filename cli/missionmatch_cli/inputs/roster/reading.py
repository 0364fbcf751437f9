"""Reading a whole roster. Either every row is understood, or the user hears of every one that is not."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from missionmatch import InvalidInput, Violation
from missionmatch.scoring.v1 import types_pb2
from missionmatch.settings import Settings
from missionmatch_cli.inputs.cells.roles import Role
from missionmatch_cli.inputs.cells.values import plain_spelling
from missionmatch_cli.inputs.files import FILE, NAME, is_document, open_input
from missionmatch_cli.inputs.roster import headers, pile, resumes
from missionmatch_cli.inputs.roster.columns import Layout, assign_columns
from missionmatch_cli.inputs.roster.facts import CellReaders
from missionmatch_cli.inputs.roster.options import RosterOptions
from missionmatch_cli.inputs.roster.people import People, Person
from missionmatch_cli.inputs.roster.problems import Problems, place
from missionmatch_cli.inputs.roster.profiles import ProfileReader
from missionmatch_cli.inputs.roster.sample import Sample, sample_sheets
from missionmatch_cli.inputs.roster.sheets import Sheet, open_sheets, text_of
from missionmatch_cli.inputs.sources import Source, UnreadableFile, none_read
from missionmatch_cli.output import progress
from missionmatch_cli.scratch import scratch_database
from missionmatch_cli.wording import quoted, some
from missionmatch_tables import Limits
from missionmatch_tables.folding import fold
from missionmatch_tables.table import UNCALCULATED, UNCALCULATED_ADVICE


@dataclass(slots=True)
class Roster:
    """`stated` has the roles that the file gives for anyone, and `assumed` counts the people filled in.

    `skipped` has (sheet, row) pairs, and `sparse` each sheet's rows that may not be people.
    `continued` has each sheet's rows that, with no id to tell, may belong to the person above.
    `sources` has, by id, the people who were read from a résumé. A roster of résumés alone has no sheets.
    `copies` has the files that were not read again, each with the name of the one that was.
    `without_resume` has the people whose cell in a Resume column is empty.
    """

    people: People
    sheets: Sequence[Sheet]
    layouts: Sequence[Layout]
    problems: Problems
    stated: set[Role] = field(default_factory=set)
    assumed: Counter[Role] = field(default_factory=Counter)
    skipped: set[tuple[int, int]] = field(default_factory=set)
    skipped_ids: set[str] = field(default_factory=set)
    sparse: dict[int, list[int]] = field(default_factory=dict)
    continued: dict[int, list[int]] = field(default_factory=dict)
    repeats: int = 0
    without_status: int = 0  # People with a clearance, and no word on whether it is active.
    sources: dict[str, Source] = field(default_factory=dict)
    unreadable: list[UnreadableFile] = field(default_factory=list)
    copies: dict[str, str] = field(default_factory=dict)
    without_resume: list[str] = field(default_factory=list)

    @property
    def numbered(self) -> bool:
        return bool(self.layouts) and Role.ID not in self.layouts[0].read

    @property
    def column_fields(self) -> set[str]:
        """The Candidate's fields that have a column, even an empty one."""
        return {
            role.field for each in self.layouts for role in each.read if role not in (Role.ID, Role.RESUME)
        }

    @property
    def extra_headers(self) -> list[str]:
        own = [header for layout in self.layouts for header in _extra_positions(layout)]
        named = [NAME] if self.sources and not any(map(headers.is_name, own)) else []
        return list(dict.fromkeys([*named, *(own if self.layouts else [FILE])]))

    def find(self, typed: str) -> str | None:
        """The id of the person meant by an id, a résumé's file or a name."""
        if typed in self.people:
            return typed
        by_file = {source.file: own_id for own_id, source in self.sources.items() if not self.sheets}
        for file in (typed, Path(typed).name):
            if own_id := by_file.get(self.copies.get(file, file)):
                return own_id
        columns = [header for header in self.extra_headers if headers.is_name(header)]
        words = sorted(fold(typed).split())
        named = [
            own_id
            for own_id, extra in (self.people.extras() if columns and words else ())
            if sorted(fold(" ".join(extra.get(header, "") for header in columns)).split()) == words
        ]
        if len(named) > 1:
            raise InvalidInput(f"{quoted(typed)} is the name of {some(named)}. Give the id.")
        return named[0] if named else None

    def place(self, person: Person, field: str) -> str:
        """Where a field of `person`'s Candidate, such as "skills[2]", came from."""
        if not self.sheets:
            return self.sources[person.profile.id].file
        sheet, read = self.sheets[person.sheet], self.layouts[person.sheet].read
        named = (columns[0].header for role, columns in read.items() if field.startswith(role.field))
        return place(sheet.title, sheet.noun, [person.row], next(named, ""))


@contextmanager
def open_roster(name: str, options: RosterOptions, limits: Settings) -> Iterator[list[Sample]]:
    """Open a roster, and refuse a demographic one, before anything is connected to."""
    named = {plain_spelling(header) for _, header in options.columns}

    def recognises(header: str) -> bool:
        return bool(headers.role_of(header)) or headers.is_personal(header) or plain_spelling(header) in named

    if is_document(name) and Path(name).exists() and not options.reading.separator:
        raise InvalidInput(
            f"{name}: a roster is needed here, for ids that last. Make one with the columns ID and Resume, "
            "which has the name of each person's file."
        )
    with open_input(name) as file:
        with progress(f"Opening {name}"):
            sheets = open_sheets(file, name, recognises, options.reading, Limits.of(limits))
            samples = sample_sheets(sheets, options)
        yield [replace(sample, folder=Path(name).parent) for sample in samples]


@contextmanager
def read_resumes(
    files: Mapping[str, Path], readers: CellReaders, asked: Sequence[types_pb2.Requirement]
) -> Iterator[Roster]:
    """A roster of these résumés, read for the requirements `asked`, if any."""
    files, copies = pile.without_copies(files)
    found, unreadable = resumes.read_files(files, readers, asked)
    if not found:
        raise none_read(unreadable)
    with scratch_database() as database:
        roster = Roster(People(database), [], [], Problems(), unreadable=unreadable, copies=copies)
        for profile, source in resumes.numbered(found):
            stated = resumes.stated(profile)
            person = Person(profile, 0, 0, (), tuple(role.field for role in stated))
            roster.people.add(person, {NAME: source.name or source.file, FILE: source.file})
            roster.sources[profile.id] = source
        yield roster


@contextmanager
def read_roster(
    samples: Sequence[Sample],
    readers: CellReaders,
    *,
    recorded: bool,
    asked: Sequence[types_pb2.Requirement] = (),
) -> Iterator[Roster]:
    """`recorded` says that the ids will be, so they must be stable and opaque.

    The files of a Resume column are read for the requirements `asked`, if any.
    """
    options, problems = readers.options, Problems()
    layouts = [assign_columns(sample, options, readers.vocabulary, problems) for sample in samples]
    has_ids = any(Role.ID in layout.read for layout in layouts)
    for sample, layout in zip(samples, layouts, strict=True):
        _check_layout(sample, layout, options, problems)
        if recorded or has_ids:
            _check_id_column(sample, layout, recorded, problems)

    with scratch_database() as database:
        roster = Roster(People(database), [sample.sheet for sample in samples], layouts, problems)
        documents = resumes.of_column(samples, layouts, readers, asked)
        with progress("Reading the roster", sum(sample.rows for sample in samples)) as advance:
            for index, layout in enumerate(layouts):
                reader = ProfileReader(layout, readers, recorded=recorded, keyed=samples[index].sheet.keyed)
                before = sum(sample.rows for sample in samples[:index])
                _read_sheet(roster, index, reader, documents, before, options.skip_bad_rows, advance)
        for candidate_id in roster.skipped_ids:
            roster.people.remove(candidate_id)
        if problems and not (options.skip_bad_rows and problems.only_rows and roster.people):
            can_skip = problems.only_rows and not options.skip_bad_rows
            raise problems.refusal(
                "Nothing was scored or recorded." + " --skip-bad-rows leaves these rows out." * can_skip
            )
        if not roster.people and roster.unreadable:
            raise none_read(roster.unreadable)
        if not roster.people:
            raise InvalidInput(f"{samples[0].sheet.title}: it has nobody in it. Give a row for each person.")
        yield roster


def skipped_rows(roster: Roster) -> list[Violation]:
    return roster.problems.violations(most_rows=None)


def _check_layout(sample: Sample, layout: Layout, options: RosterOptions, problems: Problems) -> None:
    if not sample.sheet.keyed and not layout.read.keys() - {Role.ID}:
        found = ", ".join(quoted(column.header) for column in sample.columns[:12])
        problems.add_column(
            sample.sheet,
            "",
            f"none of its columns ({found}) is one that is scored, such as Clearance or Skills. "
            "Name them with --column ROLE=HEADER, or give --header-row.",
        )
    for role in options.assumed:
        for column in layout.read.get(role, ()):
            if column.sample:
                problems.add_column(
                    sample.sheet,
                    column.header,
                    f"it gives {role}, and --assume is for a fact that the whole file leaves out. "
                    "Fill the empty cells, or --ignore the column.",
                )


def _check_id_column(sample: Sample, layout: Layout, recorded: bool, problems: Problems) -> None:
    remedy = "Add a column of opaque ids, headed ID, or name one with --column id=HEADER."
    if Role.ID not in layout.read:
        why = "The record needs one that stays the same" if recorded else "Another sheet has"
        problems.add_column(sample.sheet, "", f"it has no id for each person. {why}. {remedy}")
    elif recorded and headers.is_personal(header := layout.read[Role.ID][0].header):
        cause = "a name, an email address or a phone number cannot be an id, which can never be erased."
        problems.add_column(sample.sheet, header, f"{cause} {remedy}")
    elif recorded and resumes.has_pile_ids(layout, sample.rows):
        problems.add_column(
            sample.sheet,
            layout.read[Role.ID][0].header,
            "these are the ids that `read resume` gives every pile, so the record would take different "
            "people for one. Put in your own, such as your applicant-tracking system's.",
        )


def _read_sheet(
    roster: Roster,
    index: int,
    reader: ProfileReader,
    documents: Mapping[str, resumes.Resume | UnreadableFile],
    before: int,
    skipping: bool,
    advance: Callable[[int], None],
) -> None:
    sheet, layout, problems = roster.sheets[index], roster.layouts[index], roster.problems
    positions = _extra_positions(layout)
    names = [header for header in positions if headers.is_name(header)] if roster.numbered else []
    above: list[str] = []
    for ordinal, (row, cells) in enumerate(sheet.rows(), before + 1):
        reading = reader.read(cells, ordinal)
        extra = {header: text_of(cells[position]) for header, position in positions.items()}
        document = documents.get(reading.resume or "")
        if isinstance(document, UnreadableFile):
            where = place(sheet.title, sheet.noun, [row])
            who = "" if roster.numbered else f"{quoted(reading.profile.id)}, "
            roster.unreadable.append(document._replace(cause=f"{document.cause} Left out: {who}{where}."))
            roster.skipped_ids.add(reading.profile.id)
            continue
        if document:
            reading, roster.sources[reading.profile.id] = resumes.filled(reading, document)
            extra.setdefault(NAME, document.source.name or document.source.file)
        profile, stated, assumed, is_sparse, faults, _ = reading
        if UNCALCULATED in cells:
            read = (column for columns in layout.read.values() for column in columns)
            faults = [
                (it.header, UNCALCULATED_ADVICE) for it in read if cells[it.position] == UNCALCULATED
            ] or faults
        roster.stated.update(stated)
        person = Person(
            profile, index, row, *(tuple(role.field for role in one) for one in (assumed, stated))
        )
        name = [extra[header] for header in names]
        # A bad row still claims its id, or another row with that id would pass for the only one.
        twin = roster.people.add(person, extra) if profile.id else None
        if twin and twin.identical:
            roster.repeats += 1
        elif twin:
            header = layout.read[Role.ID][0].header
            repeated = f"The id {quoted(profile.id)} is given to rows that differ. Give each person one row."
            problems.add_row(roster.sheets[twin.sheet], twin.row, header, repeated)
            roster.skipped.add((twin.sheet, twin.row))
            faults.append((header, repeated))
        elif not faults:
            roster.assumed.update(assumed)
            roster.without_status += _lacks_status(profile)
            if documents and not document:
                roster.without_resume.append(profile.id)
            if is_sparse:
                roster.sparse.setdefault(index, []).append(row)
            elif above and (name == above or not any(name)):
                roster.continued.setdefault(index, []).append(row)
        above = name
        for header, fault in faults:
            problems.add_row(sheet, row, header, fault)
            roster.skipped.add((index, row))
            roster.skipped_ids.add(profile.id)
        if faults and problems.too_many and not skipping:
            return
        if not ordinal % 1000:
            advance(1000)


def _lacks_status(profile: types_pb2.Candidate) -> bool:
    held = profile.clearance
    none = (types_pb2.CLEARANCE_LEVEL_NONE, types_pb2.CLEARANCE_LEVEL_NOT_STATED)
    return bool(held.level and held.level not in none and not held.status)


def _extra_positions(layout: Layout) -> dict[str, int]:
    """Each extra column under a header of its own."""
    positions: dict[str, int] = {}
    for column in layout.extra:
        taken = column.header in positions
        positions[f"{column.header} ({column.position + 1})" if taken else column.header] = column.position
    return positions
