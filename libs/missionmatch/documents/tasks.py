"""What a worker does with one file. Only workers import the rules, since only they apply them."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from missionmatch.documents.opening import open_document
from missionmatch.reading.documents import Document, Line, PostingReading, ResumeReading
from missionmatch.scoring.v1.types_pb2 import Requirement

if TYPE_CHECKING:
    from missionmatch.reading.r2.lexicon import Lexicon

Reading = TypeVar("Reading", PostingReading, ResumeReading)

_REHEARSAL = (
    "Jo Example",
    "Reston, VA | jo@example.com",
    "Experience",
    "Welder, Example Corporation, May 2020 - Present",
    "Built and repaired frames for NASA with a team, and have no experience in painting.",
)


def prepare(files: Mapping[str, str]) -> "Lexicon":
    """Do once, before any worker is forked, what each would otherwise do for its first file."""
    from missionmatch.reading.r2.lexicon import Lexicon

    lexicon = Lexicon.from_files(files)
    if sys.platform == "linux":  # On macOS, PDFium uses system libraries that do not survive a fork.
        import_module("missionmatch.documents.formats.pdf")
    resume(Document("", tuple(map(Line, _REHEARSAL))), "", (), date(2025, 1, 1), lexicon)
    return lexicon


def posting(source: Path | bytes | Document, id: str, lexicon: "Lexicon") -> PostingReading:
    from missionmatch.reading.r2.posting import read_posting

    document = _opened(source)
    return _with_caveats(read_posting(document, lexicon, requirement_id=id), document)


def resume(
    source: Path | bytes | Document, id: str, asked: Sequence[Requirement], as_of: date, lexicon: "Lexicon"
) -> ResumeReading:
    from missionmatch.documents import allow_list
    from missionmatch.reading.r2.resume import read_resume

    document = _opened(source)
    reading = read_resume(document, lexicon, candidate_id=id, as_of=as_of, requirements=asked)
    allow_list.check(reading.candidate, id, lexicon, asked)
    return _with_caveats(reading, document)


def _opened(source: Path | bytes | Document) -> Document:
    return source if isinstance(source, Document) else open_document(source)


def _with_caveats(reading: Reading, document: Document) -> Reading:
    warnings = tuple(dict.fromkeys((*document.warnings, *reading.warnings)))
    return replace(reading, hidden=document.hidden, warnings=warnings)
