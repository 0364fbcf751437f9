"""Reads the years beside a skill, and the date of expiry beside a certificate."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from missionmatch.reading.r2.mentions.dates import find_dates
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, word_at

_MOST_YEARS = 60
_RANGE = re.compile(r"\s*(?:[-–—]|to)\s*")
_RUN_TOGETHER = re.compile(r"([0-9]{1,2})(?:yrs?|years?)")


def find_years(tokens: Tokens, language: Language) -> Iterator[tuple[Decimal, range]]:
    """Yield each count of years, such as "5+ years", "2.5 yrs" or "twenty-two years", with its tokens."""
    year_words = language.words("year_words")
    for position, token in enumerate(tokens):
        if "y" in token.word and (together := _RUN_TOGETHER.fullmatch(token.word)):
            yield Decimal(together[1]), range(position, position + 1)
        if token.word not in year_words:
            continue
        last = position - 1 - (word_at(tokens, position - 1) == "plus")
        if (years := _number(word_at(tokens, last), language)) is None:
            continue
        first = last
        earlier = _number(word_at(tokens, last - 1), language)
        if earlier is not None and tokens[last].gap is Gap.JOINED:
            first -= 1
            if not tokens[last].word.isdigit():
                years += earlier
            else:  # "2.5", or the least of "3-5".
                years = earlier + Decimal("0.5") * (years == 5 and earlier not in (3, 4))
        if 0 < years <= _MOST_YEARS and word_at(tokens, position + 1) not in language.words("not_experience"):
            yield years, range(first, position + 1)


def add_years(tokens: Tokens, hits: Sequence[Hit], language: Language) -> None:
    """Give "5 years of Python and Java" to both, and "Python (5 years)" to the one before."""
    skills = [hit for hit in hits if hit.kind is Kind.SKILL and hit.basis is not Basis.IMPLICATION]
    passed = language.words("years_padding")
    for years, run in find_years(tokens, language) if skills else ():
        following: list[Hit] = []
        position = run.stop
        while gap_before(tokens, position) <= (Gap.COMMA if following else Gap.SPACE):
            if here := [hit for hit in skills if hit.first == position]:
                following += here
                position = max(hit.stop for hit in here)
            elif tokens[position].word in (language.conjunctions if following else passed):
                position += 1
            else:
                break
        position = run.start
        while word_at(tokens, position - 1) in passed:
            position -= 1
        for hit in following or [hit for hit in skills if hit.stop == position]:
            hit.years = hit.years or years


def add_expiry(text: str, tokens: Tokens, hits: Sequence[Hit], language: Language) -> None:
    """Give each certificate the date after "expires" or "valid through", or the end of "2019-2022"."""
    certificates = [hit for hit in hits if hit.kind is Kind.CERTIFICATION]
    if not certificates:
        return
    offset = tokens[0].start
    dates = find_dates(text[offset : tokens[-1].end])
    cues = [tokens[stop - 1].end - offset for _, stop, _ in language.phrases("expiry_words").longest(tokens)]
    for hit in certificates:
        begins = tokens[hit.stop - 1].end - offset
        others = (other for other in certificates if other.first >= hit.stop and other.name != hit.name)
        ends = min((tokens[other.first].start - offset for other in others), default=len(text))
        near = [period for period in dates if begins <= period.start < ends]
        for previous, period in zip([None, *near], near, strict=False):
            cued = any(0 <= period.start - cue <= len(" on: ") for cue in cues)
            if cued or (previous and _RANGE.fullmatch(text, offset + previous.end, offset + period.start)):
                hit.expires_on = max(period.last, hit.expires_on or period.last)


def _number(word: str, language: Language) -> Decimal | None:
    if word.isascii() and word.isdigit() and len(word) <= 2:
        return Decimal(word)
    return Decimal(language.numbers[word]) if word in language.numbers else None
