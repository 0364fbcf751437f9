"""One person as the page shows them. On a blind page, all of their text passes through one blindfold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from missionmatch.reading.documents import Evidence
from missionmatch.scoring.v1 import types_pb2 as pb
from missionmatch_cli.inputs.roster.headers import is_name
from missionmatch_cli.inputs.sources import Source
from missionmatch_cli.results import unknown_entries
from missionmatch_cli.results.page.blind import Blindfold
from missionmatch_cli.results.page.criteria import Criterion
from missionmatch_cli.results.page.outcomes import Mark, Quote, outcomes, quote
from missionmatch_cli.results.page.questions import questions
from missionmatch_cli.results.rankings import Result
from missionmatch_cli.results.score_text import band_name
from missionmatch_cli.wording import some

# Their lines also hold an address, a school and a year, or a life story, which a blind page does without.
_ONLY_THE_WORDS = ("location", "degree", "clearance")


class Row(NamedTuple):
    criterion: Criterion
    mark: Mark
    detail: str
    quotes: list[Quote]


@dataclass(frozen=True, slots=True)
class Person:
    """`place` is "3=" for each of those who tie for third. `if_confirmed` is a band, or empty."""

    place: str
    name: str
    about: list[str]
    band: str
    total: str
    reasons: list[str]
    arithmetic: str
    rows: list[Row]
    to_confirm: list[str]
    to_raise: list[str]
    if_confirmed: str
    hidden: Quote | None
    notes: list[str]
    cells: list[str]


def person(
    result: Result, place: str, asked: Sequence[Criterion], shown: Sequence[str], alias: str
) -> Person:
    """`shown` are the extra columns asked for. With an `alias`, the person is known by that alone."""
    score, source = result.score, result.source or Source("")
    names = [text for header, text in result.extra.items() if is_name(header) and text != source.file]
    name = " ".join(" ".join(names).split()) or source.name
    veil: Callable[[str], str] = str
    if alias:
        own_id = score.candidate_id * (score.candidate_id != alias.removeprefix("Candidate "))
        veil = Blindfold([name, source.name, own_id, *_named_in_file(source)])

    def quoted(evidence: Evidence) -> Quote:
        text = (
            evidence.words or evidence.value
            if alias and evidence.field in _ONLY_THE_WORDS
            else evidence.quote
        )
        return quote(veil(text), veil(evidence.words), evidence.page, veil(evidence.note))

    met = outcomes(score, asked, source.evidence)
    is_complete = all(each.mark is Mark.MET for each in met if each.criterion.is_required)
    notes = list(source.warnings)
    if entries := unknown_entries.costly(score):
        notes.append(f"Not understood, so it earned nothing: {some(entries, 5)}.")
    about = [score.candidate_id * bool(name or source.file), source.file * bool(name)]
    return Person(
        place=place,
        name=alias or name or source.file or score.candidate_id,
        about=[] if alias else [each for each in about if each],
        band=band_name(score.band),
        total=score.total,
        reasons=[veil(text) for text in _reasons(score)]
        or ["Meets every scored requirement." if is_complete else "Has no gap."],
        arithmetic=f"{score.points} points. {score.summary}" * (score.points != score.total),
        rows=[
            Row(each.criterion, each.mark, veil(each.detail), [quoted(one) for one in each.quotes])
            for each in met
        ],
        to_confirm=questions(score, confirming=True),
        to_raise=questions(score, confirming=False),
        if_confirmed=band_name(score.band_if_confirmed) if score.band_if_confirmed else "",
        hidden=quote(veil(" ".join(source.hidden)[:2000]), "") if source.hidden else None,
        notes=[
            veil(text.replace(source.file, "this file") if alias and source.file else text) for text in notes
        ],
        cells=[veil(result.extra.get(header, "")) for header in shown],
    )


def _named_in_file(source: Source) -> list[str]:
    """A file is often named after its person, who may go by another name inside. Skills are left."""
    terms = {word for each in source.evidence for word in each.value.lower().split()}
    words = re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}", PurePath(source.file).stem)
    return [word for word in words if word.lower() not in terms]


def _reasons(score: pb.Score) -> list[str]:
    """The advice at the end of a gap's sentence is left to the questions."""
    gaps = sorted(score.gaps, key=lambda gap: -gap.gate)
    return [re.sub(r"; (?:ask|confirm) .*", ".", gap.message) for gap in gaps]
