"""Reads profiles into a segment, and a segment's facts back into the engine's values."""

import json
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from missionmatch_scoring.engine.holdings import Holdings
from missionmatch_scoring.engine.inputs import Candidate, Degree, HeldClearance, Level, Polygraph, Status
from missionmatch_scoring.engine.model import Model
from missionmatch_scoring.engine.revision import revision_of
from missionmatch_scoring.ranking.index.columns import (
    Amounts,
    Column,
    Postings,
    Texts,
    keys_of,
    narrowed,
    numbered,
)
from missionmatch_scoring.ranking.index.segment import Fact, Measure, Segment, Terms


class Change(NamedTuple):
    sequence: int
    replaces: int | None  # The entry that brought the person's row until now.
    candidate: Candidate | None  # None if the person left, or that revision was erased.


def read_changes(after: int, changes: Sequence[Change], model: Model) -> Segment:
    replaced = {change.replaces for change in changes if change.replaces}
    people = [(each.candidate, each.sequence) for each in changes if each.candidate]
    people = [(candidate, sequence) for candidate, sequence in people if sequence not in replaced]
    people.sort(key=lambda person: person[0].id)
    rows = _Rows(model)
    for candidate, _ in people:
        rows.add(candidate)
    return Segment(
        after,
        changes[-1].sequence,
        len(changes),
        np.array([candidate.id.encode() for candidate, _ in people], np.bytes_),
        narrowed([sequence for _, sequence in people]),
        narrowed(sorted(each for each in replaced if each <= after)),
        {name: _column(values) for name, values in rows.facts.items()},
        {name: _postings(held, len(people)) for name, held in rows.terms.items()},
        {name: _texts(written) for name, written in rows.stems.items()},
        {name: _amounts(measured) for name, measured in rows.measures.items()},
    )


def read_fact(name: Fact, text: bytes) -> Any:
    return _READERS[name](json.loads(text))


class _Rows:
    def __init__(self, model: Model) -> None:
        self._model, self._read, self._row = model, revision_of(model).read_profile, 0
        self.facts: dict[Fact, list[Hashable]] = {name: [] for name in Fact}
        self.terms: dict[Terms, list[tuple[str, int]]] = {name: [] for name in Terms}
        self.stems: dict[Terms, dict[int, bytes]] = {name: {} for name in Terms}
        self.measures: dict[Measure, list[tuple[str, int, float]]] = {name: [] for name in Measure}

    def add(self, candidate: Candidate) -> None:
        profile, row = self._read(candidate, self._model), self._row
        home = self._model.vocabulary.places.read(candidate.location) if candidate.location else None
        self.facts[Fact.CLEARANCE].append(candidate.clearance)
        self.facts[Fact.CAREER].append((candidate.years_experience, candidate.degree))
        self.facts[Fact.START].append(candidate.available_on or candidate.available_in_days)
        self.facts[Fact.HOME].append((home.areas if home else None, candidate.will_relocate))
        self.facts[Fact.HAS_AGENCY].append(bool(profile.agencies.claims))
        self._hold(Terms.SKILLS, profile.skills)
        self._hold(Terms.LOOSE_SKILLS, profile.loose_skills)
        self._hold(Terms.CERTIFICATIONS, profile.certifications, but_for=profile.expiries)
        self._hold(Terms.AGENCIES, profile.agencies)
        if home and not home.areas:
            self.terms[Terms.HOME_IN_NO_AREA].append((home.key, row))
        for phrase in profile.phrases:
            self.terms[Terms.PHRASES].append((phrase, row))
        for key, years in profile.skill_years.items():
            self.measures[Measure.SKILL_YEARS].append((key, row, float(years)))
        for key, last_day in profile.expiries.items():
            self.measures[Measure.LAST_DAYS].append((key, row, last_day.toordinal()))
        self._row += 1

    def _hold(self, name: Terms, held: Holdings, but_for: Container[str] = ()) -> None:
        row = self._row
        if held.claims:
            self.terms[name] += [(key, row) for key, _, _ in held.claims if key not in but_for]
        if held.stems:
            self.stems[name][row] = "".join(f"{stems}\n" for stems, _ in held.stems).encode()


def _column(values: Sequence[Hashable]) -> Column:
    distinct, codes = numbered(values)
    return Column(np.array([_spell(value).encode() for value in distinct], np.bytes_), codes)


def _postings(held: Sequence[tuple[str, int]], size: int) -> Postings:
    texts, numbers = numbered([text for text, _ in held])
    return Postings.of(keys_of(texts), numbers, narrowed([row for _, row in held]), size)


def _texts(written: Mapping[int, bytes]) -> Texts:
    buffer = np.frombuffer(b"".join(written.values()), np.uint8)
    return Texts(buffer, narrowed(np.cumsum([len(each) for each in written.values()])), narrowed([*written]))


def _amounts(measured: Sequence[tuple[str, int, float]]) -> Amounts:
    texts, rows, amounts = zip(*measured, strict=True) if measured else ((), (), ())
    return Amounts.of(keys_of(texts), np.array(amounts, np.float64), narrowed(rows))


def _clearance(fields: list[Any]) -> HeldClearance:
    level, polygraph, status, stated, tier, last_day = fields
    return HeldClearance(
        Level(level),
        Polygraph(polygraph),
        status and Status(status),
        stated,
        tier,
        last_day and date.fromisoformat(last_day),
    )


_spell = json.JSONEncoder(default=str, separators=(",", ":")).encode  # Decimals and dates become text.
_READERS: Mapping[Fact, Callable[[Any], Hashable]] = {
    Fact.CLEARANCE: _clearance,
    Fact.CAREER: lambda pair: (pair[0] and Decimal(pair[0]), pair[1] and Degree(pair[1])),
    Fact.START: lambda start: date.fromisoformat(start) if isinstance(start, str) else start,
    Fact.HOME: lambda pair: (None if pair[0] is None else tuple(pair[0]), pair[1]),
    Fact.HAS_AGENCY: bool,
}
