"""Checks of single fields. Each gathers its faults, so that a caller hears of all of them at once.

No description repeats a caller's text, which could be a person's data or a terminal's escape codes.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import NoReturn, TypeVar

from missionmatch.exceptions import InvalidInput, LimitExceeded, Violation
from missionmatch.reading.r1 import fold
from missionmatch.settings import Settings

MOST_YEARS = 100
MOST_DAYS = 36_500
MOST_ALTERNATIVES = 50
LONGEST_SENTENCE = 1_000

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_CONTROL_BUT_SPACING = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_MOST_VIOLATIONS = 100

_Entry = TypeVar("_Entry")


class Faults(list[Violation]):
    """What is wrong with a request so far."""

    past_limit = False

    def add(self, field: str, description: str) -> None:
        self.append(Violation(field, description))

    def add_limit(self, field: str, found: int, limit: int, unit: str, remedy: str) -> None:
        self.past_limit = True
        self.add(field, f"It has {found:,} {unit}, and the limit is {limit:,}. {remedy}")

    def absorb(self, error: InvalidInput, path: str) -> None:
        """Take the violations of a message that lies at `path` in the request."""
        self.past_limit |= isinstance(error, LimitExceeded)
        for violation in error.violations:
            self.add(".".join(filter(None, (path, violation.field))), violation.description)

    def refuse(self) -> NoReturn:
        error = LimitExceeded if self.past_limit else InvalidInput
        raise error(violations=self[:_MOST_VIOLATIONS]) from None

    def identifier(self, text: str, field: str, limits: Settings) -> None:
        if not text:
            self.add(field, "It is missing. Give an id of your own, such as a number.")
        elif len(text) > limits.max_term_length:
            self.add_limit(field, len(text), limits.max_term_length, "characters", "Use a shorter id.")
        elif not text.isprintable() and _CONTROL.search(text):
            self.add(field, "It has a control character, such as NUL or a line break. Remove it.")
        elif text != text.strip():
            self.add(field, "It begins or ends with a space, which would make it another id. Trim it.")

    def term(self, text: str, field: str, limits: Settings, longest: int = 0) -> None:
        """`longest` raises the limit on its length, for an entry that may be a sentence."""
        if len(text) > (limit := max(longest, limits.max_term_length)):
            remedy = "Cut it into shorter entries." if longest else "Give one short term to an entry."
            self.add_limit(field, len(text), limit, "characters", remedy)
        elif fault := _term_fault(text):
            self.add(field, fault)

    def terms(self, texts: Sequence[str], field: str, most: int, limits: Settings, longest: int = 0) -> None:
        if len(texts) > most:
            self.add_limit(field, len(texts), most, "entries", "Keep those that matter most.")
        elif not are_terms(texts, most, limits, longest):
            for position, text in enumerate(texts):
                self.term(text, f"{field}[{position}]", limits, longest)

    def sentence(self, text: str, field: str) -> None:
        if len(text) > LONGEST_SENTENCE:
            self.add_limit(field, len(text), LONGEST_SENTENCE, "characters", "Shorten it.")
        elif _CONTROL_BUT_SPACING.search(text):
            self.add(field, "It has a control character, such as NUL. Remove it.")

    def amount(self, number: float, field: str, most: int, unit: str) -> None:
        if not 0 <= number <= most:  # NaN fails every comparison, so it is caught too.
            self.add(
                field, f"{number:g} is not from 0 to {most:,}. Give a number of {unit}, or leave it unset."
            )

    def choice(self, number: int, field: str, choices: Mapping[int, Enum]) -> None:
        if number and number not in choices:
            names = ", ".join(choice.name.lower() for choice in choices.values())
            self.add(field, f"{number} is not one of its values. Use one of: {names}.")

    def day(self, text: str, field: str) -> None:
        if text and not read_day(text):
            self.add(field, "It is not a date. Write one as 2027-03-31, or leave it empty.")

    def tier(self, number: int, field: str) -> None:
        if number not in (0, 1, 2, 4):
            self.add(field, f"{number} is not a tier of Public Trust. Use 1, 2 or 4, or leave it unset.")

    def entries(self, listed: Sequence[_Entry], field: str, most: int) -> list[tuple[str, _Entry]]:
        """Each entry with its path, or none if there are too many to look at."""
        if len(listed) > most:
            self.add_limit(field, len(listed), most, "entries", "Keep those that matter most.")
            return []
        return [(f"{field}[{position}]", entry) for position, entry in enumerate(listed)]

    def too_new(self, fields: Iterable[str]) -> None:
        """Revision 1 of the rules would ignore these, and so give a score that looks as if it had not."""
        for field in fields:
            self.add(field, "This model cannot score it. Use model 2.0.0 or later, or leave it out.")

    def batch(self, size: int, field: str, limits: Settings) -> None:
        if not size:
            self.add(field, "It is empty. Give at least one.")
        elif size > limits.max_batch_pairs:
            self.add_limit(field, size, limits.max_batch_pairs, "entries", "Split the batch.")


@lru_cache(4096)
def exact(number: float) -> Decimal:
    """Read a double as the shortest decimal that gives it, so that 0.1 is 0.1. Adding zero unsigns -0."""
    return Decimal(repr(number + 0.0))


def read_day(text: str) -> date | None:
    """None unless `text` is a date, written as 2027-03-31."""
    try:
        return date.fromisoformat(text) if _DATE.fullmatch(text) else None
    except ValueError:
        return None


def are_terms(texts: Sequence[str], most: int, limits: Settings, longest: int = 0) -> bool:
    """Whether a list has no fault. Most have none, and this is quicker than finding where one is."""
    fits = len(texts) <= most and max(map(len, texts), default=0) <= max(longest, limits.max_term_length)
    return fits and not any(map(_term_fault, texts))


def check_id(text: str, field: str, limits: Settings) -> None:
    """Raise InvalidInput unless `text` can be an id."""
    faults = Faults()
    faults.identifier(text, field, limits)
    if faults:
        faults.refuse()


def check_batch(size: int, field: str, limits: Settings) -> None:
    """Raise InvalidInput unless a batch may have `size` entries."""
    faults = Faults()
    faults.batch(size, field, limits)
    if faults:
        faults.refuse()


def check_terms(texts: Iterable[tuple[str, str]], limits: Settings) -> None:
    """Raise InvalidInput unless each `(text, field)` can be a term."""
    faults = Faults()
    for text, field in texts:
        faults.term(text, field, limits)
    if faults:
        faults.refuse()


@lru_cache(32_768)
def _term_fault(text: str) -> str | None:
    if _CONTROL_BUT_SPACING.search(text):
        return "It has a control character, such as NUL. Remove it."
    if not (text.isascii() and text[:1].isalnum()) and not fold(text):
        return "It has no letter or digit. Write a term, or leave it out."
    return None
