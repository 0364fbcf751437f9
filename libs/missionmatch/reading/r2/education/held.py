"""The highest degree that a person has completed, from a roster's cell or a résumé."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from missionmatch.reading.documents import Evidence, Line
from missionmatch.reading.r1.folding import words
from missionmatch.reading.r2.education.degrees import Named, find_degrees
from missionmatch.reading.r2.mentions.dates import find_dates
from missionmatch.scoring.v1.types_pb2 import (
    DEGREE_BACHELOR,
    DEGREE_HIGH_SCHOOL,
    DEGREE_MASTER,
    DEGREE_NONE,
    DEGREE_UNSPECIFIED,
    Degree,
)

_LONGEST = 1500  # characters of a line
_NOT_STATED = ("", "not stated", "unknown", "n a", "na", "tbd", "not provided", "not specified")
_NONE = ("none", "no", "no degree", "no diploma", "less than high school", "some high school")
_BEGUN_BEFORE = re.compile(
    r"\b(?:pursuing|towards?|working on|studying|enrolled|completing|finishing|candidate for|"
    r"coursework (?:in|for)|plan(?:ning|s)? to|intend|accepted (?:to|into)|admitted|applying|earning|"
    r"expected|anticipated|in progress|began|started|some|no|without|not|incomplete|unfinished|partial|"
    r"seeking|studied for)\b:?(?: [\w'’]+){0,4} $",
    re.IGNORECASE,
)
_BEGUN_AFTER = re.compile(
    r"\b(?:expected|expect|anticipated|projected|in[ -]progress|in process|ongoing|pending|candidate|"
    r"candidacy|student|enrolled|pursuing|incomplete|unfinished|not (?:yet )?(?:completed?|finished|"
    r"conferred|awarded|earned)|did not|no degree|withdrew|left (?:before|after|to)|on hold|abd|all but|"
    r"present|currently|to be completed|exp|est|(?:\d+ of \d+|\d+) (?:semester |credit )?(?:credits|hours)|"
    r"(?:classes|courses|credits|semesters?) short|paused|never (?:finished|completed|graduated)|"
    r"\d+% complete|(?<!relevant )(?<!related )course ?work(?! ?[:i])|remaining)\b",
    re.IGNORECASE,
)
_NOT_FINISHED = re.compile(
    r"\b(?:present|expected|anticipated|projected|progress|not|no degree|incomplete|unfinished|withdrew|"
    r"left|credits|hours)\b",
    re.IGNORECASE,
)
_CONFERRED = re.compile(
    r"(?<!no degree )(?<!not )(?<!not yet )\b(?:graduated|conferred|awarded|cum laude)\b", re.IGNORECASE
)
_GIVEN_UP = re.compile(
    r"\b(?:no degree|degree (?:was )?not|did not (?:graduate|finish|complete)|\d+ of \d+ (?:\w+ )?"
    r"(?:credits|hours)|withdrew|left (?:before|without) (?:graduat|finish|complet|a degree))",
    re.IGNORECASE,
)
_ANOTHER_ENTRY = re.compile(
    r"\b(?i:universit|college|institute|academy|polytechnic|graduate (?:stud|course)|master|doctor|"
    r"bachelor|associate)|\b(?:[MB]\.?[AS]|MBA|Ph\.?D)\b"
)
_SOMEBODY_ELSES = re.compile(
    r"\b(?:recruit\w*|mentor\w*|supervis\w+|advis\w+|taught|tutor\w*|hir(?:ed|ing)|team of|"
    r"requir\w+)\b(?: [\w'’-]+){0,5} $",
    re.IGNORECASE,
)
_EDUCATION = re.compile(r"\W*(?:[\w,]+ ){0,3}(?:education|academic|degrees?|schooling)\b", re.IGNORECASE)
_OTHER_SECTION = re.compile(
    r"\W*(?:\w+ ){0,2}(?:experience|employment|history|skills|summary|profile|projects|awards|publications|"
    r"certifications|volunteer\w*|activities|references)\W*",
    re.IGNORECASE,
)
_SCHOOL = re.compile(r"\b(?:universit|college|institute|academy|polytechnic)", re.IGNORECASE)
_ANOTHER_SUBJECT = re.compile(
    r";| and (?:currently|am|now)\b|(?<=[a-z\d]{3})\. (?!Expected|Anticipated|In progress|No degree|Did not)"
)
_SOME_COLLEGE = re.compile(
    r"\b(?:some college|(?:semester|credit) hours|credits|coursework)\b", re.IGNORECASE
)


class UnreadableDegree(ValueError):
    """The text names no one degree. The message says what to write instead."""


@dataclass(frozen=True, slots=True)
class FoundDegree:
    degree: Degree.ValueType = DEGREE_UNSPECIFIED
    evidence: tuple[Evidence, ...] = ()


class _Seen(NamedTuple):
    degree: Degree.ValueType
    line: Line
    words: str
    begun: bool  # It is not completed.
    placed: bool  # Its school or its date is given.


def read_degree(text: str) -> Degree.ValueType:
    """Read one cell, or raise `UnreadableDegree`. A blank is not stated. The highest of several counts."""
    plain = " ".join(words(text))
    if plain in _NOT_STATED or plain in _NONE:
        return DEGREE_NONE if plain in _NONE else DEGREE_UNSPECIFIED
    if plain.startswith("some college"):
        return DEGREE_HIGH_SCHOOL
    spelt = text.upper() if len(plain) <= len("m b a") else text.replace("_", " ")[:_LONGEST]
    named = list(_judged(spelt, "", date.max))
    if done := [each.degree for each, begun in named if not begun]:
        return max(done)
    reason = "names a degree that is not completed" if named else "names no degree"
    raise UnreadableDegree(
        f'"{text}" {reason}. Write the highest that is completed: none, high school, associate, bachelor, '
        "master or doctorate. Leave it blank if that is not known."
    )


def find_degree(lines: Sequence[Line], as_of: date) -> FoundDegree:
    """The highest completed degree. One that is only begun shows what it takes to begin it, and no more."""
    seen = list(_seen(lines, as_of))
    begun = [each for each in seen if each.begun]
    # A headline's "Bachelor of Science" does not outrank the entry that says it is still to come.
    done = [
        each
        for each in seen
        if not each.begun and (each.placed or all(each.degree != other.degree for other in begun))
    ]
    implied = [
        each._replace(degree=DEGREE_BACHELOR if each.degree >= DEGREE_MASTER else DEGREE_HIGH_SCHOOL)
        for each in begun
        if each.degree > DEGREE_HIGH_SCHOOL
    ]
    best = max(done + implied, key=lambda each: each.degree, default=None)
    if best is None:
        return FoundDegree()
    name = Degree.Name(best.degree).removeprefix("DEGREE_").lower()
    counted = Evidence("degree", name, best.line.text, best.words, best.line.page)
    uncounted = (
        Evidence("degree", "", each.line.text, each.words, each.line.page, "It is not completed.")
        for each in begun
        if each.degree > best.degree
    )
    return FoundDegree(best.degree, (counted, *uncounted))


def _seen(lines: Sequence[Line], as_of: date) -> Iterator[_Seen]:
    in_section = False
    for position, line in enumerate(lines):
        text = line.text[:_LONGEST]
        labelled = bool(_EDUCATION.match(text)) and not line.bullet
        if len(text) < 50 and (labelled or _OTHER_SECTION.fullmatch(text)):
            in_section = labelled
        following = lines[position + 1].text if position + 1 < len(lines) else ""
        for named, begun in _judged(text, following, as_of):
            placed = bool(in_section or labelled or _SCHOOL.search(text) or find_dates(text))
            theirs = not in_section and _SOMEBODY_ELSES.search(text[max(named.start - 80, 0) : named.start])
            if not theirs and (named.sure or _is_a_degree_here(named, text, in_section or labelled)):
                yield _Seen(named.degree, line, text[named.start : named.end], begun, placed)
        college = _SOME_COLLEGE.search(text)
        if college and _SCHOOL.search(text) and re.search(r"(?i)no degree|some college", text):
            yield _Seen(DEGREE_HIGH_SCHOOL, line, college[0], False, True)


def _is_a_degree_here(named: Named, text: str, in_section: bool) -> bool:
    """Whether a bare "MS", "Master" or "High School" is one."""
    words = text[named.start : named.end]
    if named.degree == DEGREE_HIGH_SCHOOL:
        dated = words.istitle() and len(text) < 90 and find_dates(text)
        return in_section or bool(dated or re.search(r"(?i)diploma|graduated", text[: named.end + 60]))
    if words.casefold() in ("master", "associate", "associates", "doctoral"):
        return in_section and not named.start
    opens = not text[: named.start].strip() or text[: named.start].rstrip().endswith(
        (".", ";", ":", "|", "\t")
    )
    return in_section or bool(
        _SCHOOL.search(text) or (opens and words.isupper() and find_dates(text[named.end :][:80]))
    )


def _judged(text: str, following: str, as_of: date) -> Iterator[tuple[Named, bool]]:
    """Each degree in a line, and whether it is unfinished."""
    named, start = find_degrees(text), 0
    for position, each in enumerate(named):
        later = next((other.start for other in named[position + 1 :] if other.degree != each.degree), None)
        after = _said_after(text[each.end : later], following if later is None else None)
        # A year alone that is this year may be past.
        future = any(period.first > as_of for period in find_dates(after))
        begun = _BEGUN_AFTER.search(_up_to_its_date(after)) and not _CONFERRED.search(after)
        begun = begun or (later is None and _disowns(following))
        yield (
            each,
            bool(future or begun or _BEGUN_BEFORE.search(text[max(start, each.start - 80) : each.start])),
        )
        start = each.start if later is None or named[position + 1].degree == each.degree else each.end


def _disowns(following: str) -> bool:
    """Whether the next line says that the degree was not finished, and is not an entry of its own."""
    return bool(_GIVEN_UP.search(following[:200])) and not (
        _ANOTHER_ENTRY.search(following[:200]) or find_dates(following[:12])
    )


def _up_to_its_date(after: str) -> str:
    """What follows a degree's one date is about something else, as "2018, student president" is."""
    periods = find_dates(after)
    if len(periods) != 1 or _NOT_FINISHED.search(after, periods[0].end):
        return after
    return after[: periods[0].end]


def _said_after(rest: str, following: str | None) -> str:
    """The words after a degree that are about it. A short next line may give its school and date."""
    if following is None:  # What stands just before the next degree is that one's.
        rest = rest[: max(rest.rfind(mark) for mark in ";,.|") + 1]
    rest = _ANOTHER_SUBJECT.split(rest)[0][:200]
    if not following or len(following) > 90 or len(rest) > 100 or find_degrees(following) or find_dates(rest):
        return rest
    dated = any(not period.start for period in find_dates(following))
    goes_on = dated or _SCHOOL.search(following) or _BEGUN_AFTER.match(following.lstrip("( "))
    return f"{rest} {following}" if goes_on else rest
