"""One run of `score`, `screen` or `staff`: both sides read and checked, and then sent in batches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from missionmatch import Client, InvalidInput
from missionmatch.scoring.v1 import scoring_pb2, types_pb2
from missionmatch.settings import Settings
from missionmatch_cli.connecting import connect
from missionmatch_cli.inputs import warnings
from missionmatch_cli.inputs.cells.vocabulary import Vocabulary, organisation_model
from missionmatch_cli.inputs.documents import files_in, start_reader
from missionmatch_cli.inputs.requirements.postings import is_posting, read_postings
from missionmatch_cli.inputs.requirements.reading import (
    Position,
    chosen,
    load_requirements,
    read_requirements,
)
from missionmatch_cli.inputs.roster.facts import CellReaders
from missionmatch_cli.inputs.roster.kind import are_resumes
from missionmatch_cli.inputs.roster.options import RosterOptions
from missionmatch_cli.inputs.roster.reading import Roster, open_roster, read_resumes, read_roster
from missionmatch_cli.inputs.sources import UnreadableFile
from missionmatch_cli.output import notify, progress
from missionmatch_cli.results.destination import Destination
from missionmatch_cli.results.rankings import Ranking, Results
from missionmatch_cli.scratch import scratch_database
from missionmatch_cli.screening.batches import Batch, batches, located, pairs
from missionmatch_cli.wording import some
from missionmatch_server.identity import Role


@dataclass(frozen=True, slots=True)
class Arguments:
    """`requirements` may be postings, and `candidates` résumés."""

    requirements: str
    candidates: Sequence[str]
    options: RosterOptions
    requirement_ids: Sequence[str] = ()
    candidate_ids: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Job:
    """`as_of` goes in each request, and `model` is what the journal knows the organisation's model by."""

    client: Client
    vocabulary: Vocabulary
    options: RosterOptions
    positions: Sequence[Position]
    roster: Roster
    warnings: Sequence[str]
    as_of: str
    model: str

    def run(self, label: str, send: Callable[[Batch], None]) -> None:
        size = Settings.from_environment().max_batch_pairs
        with progress(label, len(self.roster.people) * len(self.positions)) as advance:
            for batch in batches(self.roster.people, self.positions, size):
                with located(self.roster, batch):
                    send(batch)
                advance(len(batch))

    def score(self, keep: Callable[[Sequence[types_pb2.Score]], None], *, semantic: bool = False) -> None:
        """Scores every pair, and records nothing."""

        def send(batch: Batch) -> None:
            request = scoring_pb2.BatchScoreCandidatesRequest(
                pairs=pairs(batch),
                model_version=self.vocabulary.model_version,
                semantic=semantic,
                as_of=self.as_of,
            )
            keep(self.client.scoring.BatchScoreCandidates(request).results)

        self.run("Scoring", send)


@contextmanager
def open_job(given: Arguments, *, org: str | None = None, model_version: str = "") -> Iterator[Job]:
    """With `org` the scores will be recorded, which takes a requirements file and a roster."""
    settings, options, recorded, model = Settings.from_environment(), given.options, org is not None, ""
    from_postings = not recorded and Path(given.requirements).exists() and is_posting(given.requirements)
    written = None if from_postings else load_requirements(given.requirements, settings)
    with ExitStack() as opened:
        if not recorded and are_resumes(given.candidates, options):
            files, samples = files_in(given.candidates, [given.requirements]), None
            _refuse_roster_flags(options)
        else:
            files, samples = {}, opened.enter_context(open_roster(given.candidates[0], options, settings))
        if from_postings or files:
            start_reader(model_version)
        client = opened.enter_context(connect(Role.PLATFORM, "scoring", stateless=not recorded))
        if org is not None:
            own = organisation_model(client, org)
            model_version, model = own.model_version, f"{own.model_digest} {own.semantic}"
        vocabulary = Vocabulary(client, settings, model_version, options.as_of)
        if files:
            vocabulary.warm_up()
        if written:
            positions, unreadable = read_requirements(written, client, vocabulary), list[UnreadableFile]()
        else:
            positions, unreadable = read_postings([given.requirements], vocabulary)
        positions = chosen(positions, given.requirement_ids, given.requirements)
        readers, asked = CellReaders(options, vocabulary, settings), [each.requirement for each in positions]
        roster = opened.enter_context(
            read_roster(samples, readers, recorded=recorded, asked=asked)
            if samples
            else read_resumes(files, readers, asked)
        )
        roster.unreadable[:0] = unreadable
        said = [
            *warnings.roster_warnings(roster, readers),
            *warnings.missing_columns(roster, positions),
            *warnings.unknown_terms(positions),
        ]
        for line in said:
            notify(line)
        _keep_only(roster, given)
        dated = vocabulary.reads_sentences and (options.as_of or roster.sources or from_postings)
        cautions = [line.removeprefix("Warning: ") for line in said if line.startswith("Warning: ")]
        yield Job(
            client, vocabulary, options, positions, roster, cautions, str(options.day) if dated else "", model
        )


@contextmanager
def open_results(
    given: Arguments,
    destination: Destination,
    top: int | None,
    *,
    org: str | None = None,
    model_version: str = "",
) -> Iterator[tuple[Job, Results]]:
    """Reads the files, lets the caller score them, and then writes the results."""
    with (
        destination.opened([given.requirements, *given.candidates]) as file,
        open_job(given, org=org, model_version=model_version) as job,
        scratch_database() as database,
    ):
        people = len(job.roster.people)
        destination.check_room(len(job.positions) * min(people, top or people))
        destination.columns(job.roster)
        rankings = {each.requirement.id: Ranking(each.heading, position=each) for each in job.positions}
        results = Results(database, rankings, job.roster, job.warnings)
        yield job, results
        assumed = {role.value: text for role, text in given.options.assumed.items()}
        destination.write(file, results, top, {"assumed": assumed})


def _refuse_roster_flags(options: RosterOptions) -> None:
    if options != RosterOptions(as_of=options.as_of):
        raise InvalidInput(
            "The flags about columns and values describe a roster, and these are résumés. "
            "`missionmatch read resume` writes a roster that you can correct."
        )


def _keep_only(roster: Roster, given: Arguments) -> None:
    ids = [roster.find(each) or each for each in given.candidate_ids]
    if ids and (absent := roster.people.keep_only(ids)):
        raise InvalidInput(f"{given.candidates[0]} has no {some(absent)}.", field="--candidate")
