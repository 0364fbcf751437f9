"""What is found in a text."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    SKILL = auto()
    CERTIFICATION = auto()
    AGENCY = auto()


class Standing(StrEnum):
    """What a text says of a term that it names. Only HELD earns credit."""

    HELD = auto()
    DENIED = auto()
    PLANNED = auto()
    IN_PROGRESS = auto()
    EXPIRED = auto()
    SOMEBODY_ELSES = auto()


class Basis(StrEnum):
    """How the words name the term."""

    SPELLING = auto()  # "risk assessment"
    STEMS = auto()  # "assessed risk"
    IMPLICATION = auto()  # "wrote SSPs and POA&Ms", for the Risk Management Framework


class Mention(NamedTuple):
    """A term of the vocabulary, named by `text[start:end]`."""

    kind: Kind
    name: str  # The vocabulary's.
    start: int
    end: int
    standing: Standing = Standing.HELD
    loose: bool = False  # The words suggest the skill, and do not state it.
    years: Decimal | None = None  # "Python (5 years)"
    expires_on: date | None = None  # The last day held, past or not: "exp. 03/2027" is 2027-03-31.
    basis: Basis = Basis.SPELLING


@dataclass(slots=True)
class Hit:
    """A mention while it is being read. It covers a sentence's tokens from `first` up to `stop`."""

    kind: Kind
    name: str
    first: int
    stop: int
    basis: Basis = Basis.SPELLING
    spelling: str = ""  # The name or alias that the tokens matched.
    loose: bool = False
    needs_trade: bool = False  # An everyday word, such as "Chef", with no other term of its trade beside it.
    standing: Standing = Standing.HELD
    outright: bool = False  # A whole clause gives the work to others, which says more than "the Linux team".
    course_only: bool = False  # A certificate that is denied only because the words name a course for it.
    years: Decimal | None = None
    expires_on: date | None = None
