"""`read posting` and `read resume`: documents as the files that `score` reads, for a person to correct."""

from collections.abc import Callable
from pathlib import Path

import click

from missionmatch.settings import Settings
from missionmatch_cli.commands.score import model_option
from missionmatch_cli.connecting import connect
from missionmatch_cli.inputs import warnings
from missionmatch_cli.inputs.cells.vocabulary import Vocabulary
from missionmatch_cli.inputs.documents import files_in
from missionmatch_cli.inputs.requirements.postings import is_posting, read_postings
from missionmatch_cli.inputs.requirements.reading import Position, load_requirements, read_requirements
from missionmatch_cli.inputs.roster.facts import CellReaders
from missionmatch_cli.inputs.roster.options import RosterOptions, read_day
from missionmatch_cli.inputs.roster.reading import read_resumes
from missionmatch_cli.output import json_option, notify
from missionmatch_cli.readings import sheets
from missionmatch_cli.readings.files import FORMS, Output, Reading
from missionmatch_cli.wording import counted
from missionmatch_server.identity import Role


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        click.option(
            "--format", "form", type=click.Choice(FORMS), help="By default, -o's ending says, or YAML."
        ),
        click.option(
            "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to a file."
        ),
        model_option,
        click.argument("files", metavar="FILE...", nargs=-1, required=True),
    ):
        command = option(command)
    return command


@click.group()
def read() -> None:
    """Write out what postings or résumés were taken to say, with the quote behind each fact.

    Correct the file if need be, and give it to `score` or `screen`. The documents stay on this machine.

    \b
    Example:
      missionmatch read posting examples/posting.pdf -o requirements.yaml
    """


@read.command()
@_shared_options
def posting(
    files: tuple[str, ...], model_version: str, output: Path | None, form: str | None, as_json: bool
) -> None:
    """Write postings, or folders of them, as a requirements file.

    \b
    Example:
      missionmatch read posting examples/posting.pdf -o requirements.yaml
    """
    where, settings = Output.of(output, "json" if as_json else form, files), Settings.from_environment()
    with connect(Role.PLATFORM, "scoring", stateless=True) as client:
        positions, unreadable = read_postings(files, Vocabulary(client, settings, model_version))
    notify(f"Read {counted(len(positions), 'posting')}.")
    for warning in (*warnings.document_warnings([], unreadable), *warnings.unknown_terms(positions)):
        notify(warning)
    readings = [Reading(each.requirement, each.source) for each in positions if each.source]
    where.write(readings, sheets.requirement_row, unreadable, {})


@read.command()
@click.option(
    "--for", "job", metavar="POSTING", help="Also look for this posting's, or requirements', own words."
)
@click.option("--as-of", metavar="DATE", help="Count years and judge dates as on DATE. By default, today.")
@_shared_options
def resume(
    files: tuple[str, ...],
    job: str | None,
    as_of: str | None,
    model_version: str,
    output: Path | None,
    form: str | None,
    as_json: bool,
) -> None:
    """Write résumés, or folders of them, as a roster.

    With --for, scoring the roster gives the same results as scoring the résumés. Without it, only the model's
    vocabulary is looked for. Its ids last for this one file, so `screen` and `pool add` need your own.

    \b
    Example:
      missionmatch read resume examples/resumes --for examples/posting.pdf -o roster.xlsx
    """
    others = [job] if job else []
    where, settings = (
        Output.of(output, "json" if as_json else form, [*files, *others]),
        Settings.from_environment(),
    )
    options, paths = RosterOptions(as_of=read_day(as_of)), files_in(files, others)
    with connect(Role.PLATFORM, "scoring", stateless=True) as client:
        readers = CellReaders(options, Vocabulary(client, settings, model_version, options.as_of), settings)
        asked = [each.requirement for each in _positions(job, readers.vocabulary, settings)] if job else []
        with read_resumes(paths, readers, asked) as roster:
            for warning in warnings.roster_warnings(roster, readers):
                notify(warning)
            readings = [Reading(each.profile, roster.sources[each.profile.id]) for each in roster.people]
        readings.sort(key=lambda each: each.source.file)
        where.write(readings, sheets.roster_rows(readers), roster.unreadable, {"as_of": str(options.day)})


def _positions(name: str, vocabulary: Vocabulary, settings: Settings) -> list[Position]:
    if is_posting(name):
        return read_postings([name], vocabulary)[0]
    return read_requirements(load_requirements(name, settings), vocabulary.client, vocabulary)
