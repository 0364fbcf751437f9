"""Finds the dated jobs, counts their years, and blanks out employers, whose names show no skill."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from missionmatch.reading.r2.mentions.dates import find_dates
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Token, Tokens
from missionmatch.reading.r2.resume.sections import CONTACT, Row, Section
from missionmatch.reading.r2.resume.spans import find_spans

_LONGEST_OPENING = 300  # characters
_LONGEST_TITLE = 4  # words
_MOST_SPANS = 3  # Of dates in one line.
_LONGEST_HEADER = 16  # words
_LINES_OF_A_HEADER = 2  # Before the dates, and after them.
_DAYS_A_YEAR = 365.25
_SINCE_ALONE = re.compile(r"(?:^|, |\()since ", re.IGNORECASE)
_HAS_WORKED_SINCE = re.compile(r"I have (?:been (?:the|an?)|worked) [^.]{0,80} since ")
_HEADLINE = frozenset({"experience", "experienced", "years"})
_NOT_WORK = (Section.EDUCATION, Section.TRAINING, Section.CERTIFICATES, Section.PRIVATE)


class Job(NamedTuple):
    first: date
    last: date
    number: int  # As rows have it. A job that was held twice has two spans and one number.
    row: Row
    words: str  # The dates, as written.
    counted: bool = True  # False for schooling, volunteering and breaks that are listed among jobs.


def find_jobs(rows: Sequence[Row], language: Language, as_of: date) -> list[Job]:
    """Also tell each row its job. A job outside the work section takes the lines under it there too."""
    jobs: list[Job] = []
    has_work_section = any(row.section is Section.WORK for row in rows)
    current, resumed = None, None
    for position, row in enumerate(rows):
        if row.is_heading:
            within_job = row.section in (Section.OTHER, Section.SKILLS) and row.text.endswith(":")
            current, resumed = current if within_job else None, None
            continue
        listed_as_work = row.section is Section.WORK
        if resumed is row.section:
            row.section = Section.WORK
        periods = find_dates(row.text)
        header = _header(rows, position, language) if periods else []
        spans = list(
            find_spans(
                row.text,
                periods,
                as_of,
                among_jobs=bool(periods) and _is_among_jobs(row, bool(header), listed_as_work),
            )
        )
        words = (
            {word for each in header or [row] for word in language.words_of(each.text[:_LONGEST_OPENING])}
            if spans
            else set()
        )
        if spans and _is_job(row, bool(header), words, language, has_work_section):
            counted = _is_paid(header, words, language, listed_as_work)
            current = jobs[-1].number + 1 if jobs else 0
            jobs += [
                Job(first, last, current, row, row.line.text[start:end], counted)
                for first, last, start, end in spans[: _MOST_SPANS if header else 1]
            ]
            if header and row.section is not Section.WORK:
                resumed = row.section
            for each in header:
                each.job, each.names_job, each.section = current, True, Section.WORK
        if row.section not in _NOT_WORK and not row.names_job:
            row.job = current
    for row in rows:
        if row.section is Section.WORK and not row.is_heading and _is_header(row, language):
            row.names_job = row.names_job or _names_employer(row, language)
    return jobs


def blank_employer(row: Row, language: Language) -> None:
    """Keep, of a line that names a job, only its title and any sentences that follow."""
    tokens = next(language.tokeniser.sentences(row.text), [])
    for segment in _segments(tokens):
        prose = (
            sum(token.text.islower() and token.word not in language.function_words for token in segment) > 2
        )
        if not (prose or _is_title(segment, language) or (segment[0].depth and _is_code(segment))):
            row.blank(segment[0].start, segment[-1].end)


def years_of(jobs: Iterable[Job]) -> float:
    """Overlaps count once. The result is rounded down to a tenth."""
    days, reached = 0, date.min
    for job in sorted((job for job in jobs if job.counted), key=lambda job: job.first):
        days += max((job.last - max(job.first, reached)).days + (job.first > reached), 0)
        reached = max(reached, job.last)
    return int((days + 2) / _DAYS_A_YEAR * 10) / 10


def heads_roles(job: Job, below: Sequence[Job], left_out: Sequence[Job]) -> bool:
    """Whether the dates are an employer's, over several roles of which one is left out."""
    roles = list(
        takewhile(lambda role: job.first.year <= role.first.year <= role.last.year <= job.last.year, below)
    )
    return len(roles) > 1 and any(role in left_out for role in roles)


def _is_among_jobs(row: Row, has_header: bool, listed_as_work: bool) -> bool:
    """Whether one date can be a job's, as in "Welder, Acme, since 2019"."""
    if has_header:
        return listed_as_work or bool(_SINCE_ALONE.search(row.text))
    return bool(_HAS_WORKED_SINCE.match(row.text))


def _is_job(row: Row, has_header: bool, words: set[str], language: Language, has_work_section: bool) -> bool:
    """Outside the work section, dates are a job's only beside a title or a company."""
    titled = not words.isdisjoint(language.words("titles"))
    if not has_header:  # "From 2015 to 2020 I worked as a welder."
        told = not words.isdisjoint(language.words("working_words")) or (titled and not row.line.bullet)
        return told and (row.section is Section.WORK or not (has_work_section or row.section in _NOT_WORK))
    if row.section is Section.WORK:
        return True
    if row.section in _NOT_WORK:
        studied = not words.isdisjoint(language.words("study_words"))
        if studied or row.line.bullet or row.section is Section.PRIVATE:
            return False
    if row.section is Section.TOP and not has_work_section:
        return titled or words.isdisjoint(language.words("study_words"))
    if row.section in (Section.TOP, Section.SUMMARY) and has_work_section and words & _HEADLINE:
        return False  # "Experienced welder, 2019-2026" sums up the jobs below.
    return titled or not words.isdisjoint(language.words("employer_words"))


def _is_paid(header: Sequence[Row], words: set[str], language: Language, listed_as_work: bool) -> bool:
    openings = [next(language.tokeniser.sentences(row.text), []) for row in header]
    if any(any(language.phrases("not_jobs").every(tokens)) for tokens in openings):
        return False
    if "member" in words and any(any(language.phrases("member_titles").every(each)) for each in openings):
        words = words - {"member"}
    if not listed_as_work and not words.isdisjoint(language.words("pastimes")):
        return False
    at_school = not words.isdisjoint(language.words("school_words"))
    return not (
        at_school and words & language.words("degree_words") and words.isdisjoint(language.words("titles"))
    )


def _header(rows: Sequence[Row], position: int, language: Language) -> list[Row]:
    """The line with the dates, and the lines beside it that give the title and the employer."""
    if not _is_header(rows[position], language, dated=True):
        return []
    header = [rows[position]]
    for step in (-1, 1):
        for other in range(position + step, position + step * (_LINES_OF_A_HEADER + 1), step):
            row = rows[other] if 0 <= other < len(rows) else None
            if not row or row.is_heading or row.names_job or row.section is not header[0].section:
                break
            if not _is_header(row, language) or _has_dates(rows, other) or CONTACT.search(row.text):
                break
            if step > 0 and _has_dates(rows, other + 1):  # It is the next job's.
                break
            header.append(row)
    return header


def _has_dates(rows: Sequence[Row], position: int) -> bool:
    return (
        position < len(rows)
        and not rows[position].line.bullet
        and bool(find_dates(rows[position].text[:_LONGEST_OPENING]))
    )


def _is_header(row: Row, language: Language, *, dated: bool = False) -> bool:
    """Whether the line opens as a title or a name does, and not as a sentence or a labelled list."""
    tokens = next(language.tokeniser.sentences(row.text), [])
    if not tokens or (row.line.bullet and not dated):
        return False
    titled = _is_title(next(_segments(tokens)), language)
    goes_on = len(row.text) - tokens[-1].end > _LONGEST_HEADER or (
        row.text.endswith(".") and len(tokens) > _LONGEST_HEADER // 2
    )
    if not dated and (
        goes_on or len(tokens) > _LONGEST_HEADER * (1 + titled) or (row.text.count(",") > 3 and not titled)
    ):
        return False
    if not dated and any(token.gap is Gap.COLON for token in tokens[1:]):
        return tokens[0].word in language.words("job_labels")
    plain = [
        token
        for token in tokens
        if token.text.isalpha() and token.word not in language.words("header_padding")
    ]
    lower = sum(token.text.islower() for token in plain)
    if plain and language.is_past(plain[0].word) and not titled:
        return dated and not lower
    if lower * 2 <= len(plain) or (titled and len(next(_segments(tokens))) <= _LONGEST_TITLE):
        return True
    return dated and len(plain) <= 10 and not row.line.bullet and all(token.word != "i" for token in tokens)


def _names_employer(row: Row, language: Language) -> bool:
    """Whether an undated line among jobs is an employer's, with its town or its "Inc"."""
    words = language.words_of(row.text)
    return bool(re.search(r", ?[A-Z]{2}\b\W*$", row.text)) or not language.words(
        "organisation_words"
    ).isdisjoint(words)


def _segments(tokens: Tokens) -> Iterator[list[Token]]:
    segment: list[Token] = []
    for token in tokens:
        is_date = len(token.word) == 4 and token.word.isdigit() and token.word[0] in "12"
        if segment and (token.gap >= Gap.COMMA or token.word in ("at", "with", "for") or is_date):
            yield segment
            segment = []
        segment.append(token)
    if segment:
        yield segment


def _is_title(segment: Tokens, language: Language) -> bool:
    """A title ends in a word such as "Analyst", but for its grade: "Welder II", and not "Welder Supply"."""
    words = [token.word for token in segment if not token.word[0].isdigit()]
    heads = [
        word
        for word in words[:1] + list(takewhile(lambda word: word not in ("of", "to", "in"), words[1:]))
        if word not in language.words("after_titles")
    ]
    return (bool(heads) and heads[-1] in language.words("titles")) or _is_code(segment[:1])


def _is_code(segment: Tokens) -> bool:
    """A military occupation, such as 35F or 0231, or an acronym, such as ISSO."""
    return any(
        re.fullmatch(r"\d{1,2}[A-Z][\dA-Z]{0,3}|0\d{3}|[2-7]\d{3}", token.text)
        and not token.word.startswith("20")
        for token in segment
    )
