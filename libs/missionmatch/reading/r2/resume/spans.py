"""Reads the dates of a job: "March 2023 - Present", "2015-18" or "January to April 2026"."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from missionmatch.reading.r2.mentions.dates import Period, find_dates

_TO = r"[\s,]{0,9}(?:[-–—―−‐~/>→]{1,3}(?: ?to)?|to|through|thru|until|till|til|end(?: date)?:)[\s:]{0,9}"
_BETWEEN = re.compile(rf"{_TO}(?:(?:early|mid|late)[ -])?", re.IGNORECASE)
_NOW = (
    r"(?:the )?(?:present|current|now|today|ongoing|onwards?|continuing|still (?:employed|there)|"
    r"(?:till |to )?date)"
)
_ONGOING = re.compile(rf"(?:{_TO}|\s{{1,9}}){_NOW}| ?[-–—] ?(?:$|[)|\t])", re.IGNORECASE)
_SINCE = re.compile(r"\b(?:since|from|started|joined)(?: in)?:? $", re.IGNORECASE)
_SHORT_END = re.compile(r"\s?[-–—]\s?(\d\d)(?![\d/])")
_MONTH_BEFORE = re.compile(r"([A-Za-z]{3,9})\.?\s*(?:[-–—]|to)\s*$")
_LOOK_BACK = 16  # characters
_LONGEST_JOB = 55  # years


class Span(NamedTuple):
    """The days that `text[start:end]` runs over."""

    first: date
    last: date
    start: int
    end: int


def find_spans(text: str, periods: Sequence[Period], as_of: date, *, among_jobs: bool) -> Iterator[Span]:
    """None runs past `as_of`. `among_jobs`, "Summer 2021" and "since 2019" are spans too."""
    taken = 0
    for period, following in zip(periods, [*periods[1:], None], strict=False):
        span = _span(text, period, following, as_of) if period.start >= taken else None
        if span is None and among_jobs and len(periods) == 1:
            if _SINCE.search(text[max(period.start - _LOOK_BACK, 0) : period.start]):
                span = Span(_first_day(period), as_of, period.start, period.end)
            elif not period.is_year:
                span = Span(*period)
        if span and span.first <= min(span.last, as_of) and span.last.year - span.first.year <= _LONGEST_JOB:
            taken = span.end
            yield span._replace(last=min(span.last, as_of))


def _first_day(period: Period) -> date:
    """A year alone is taken at its middle, so 2018-2022 is four years."""
    return date(period.first.year, 7, 1) if period.is_year else period.first


def _span(text: str, period: Period, following: Period | None, as_of: date) -> Span | None:
    first = _first_day(period)
    before = text[max(period.start - _LOOK_BACK, 0) : period.start]
    if following and (
        _BETWEEN.fullmatch(text, period.end, following.start)
        or (before.lower().endswith("between ") and text[period.end : following.start] == " and ")
        or (not period.is_year and text[period.end : following.start].isspace())
    ):
        last = date(following.last.year, 6, 30) if following.is_year else following.last
        if following.is_year and last.year == first.year:
            last = max(last, period.last)
        return Span(first, last, period.start, following.end)
    if ongoing := _ONGOING.match(text, period.end):
        return Span(first, as_of, period.start, ongoing.end())
    if period.is_year and (short := _SHORT_END.match(text, period.end)):
        return Span(first, date(first.year // 100 * 100 + int(short[1]), 6, 30), period.start, short.end())
    month = _MONTH_BEFORE.search(before)
    opening = find_dates(f"{month[1]} {first.year}")[0] if month else None
    return (
        Span(opening.first, period.last, period.start, period.end)
        if opening and not opening.is_year
        else None
    )
