"""A candidate's lists, read once whatever the requirement."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from missionmatch.reading.r2.lexicon import Kind, Lexicon, Mention, Standing
from missionmatch_scoring.engine.holdings import Claim, Holdings, Profile
from missionmatch_scoring.engine.inputs import Candidate, CertificationStatus
from missionmatch_scoring.engine.memo import Memo
from missionmatch_scoring.engine.results import Side, TermKind, UnknownTerm

_NOT_HELD = {
    Standing.EXPIRED: CertificationStatus.EXPIRED,
    Standing.IN_PROGRESS: CertificationStatus.IN_PROGRESS,
    Standing.PLANNED: CertificationStatus.PLANNED,
}


class Reading(NamedTuple):
    profile: Profile
    not_held: Mapping[str, tuple[CertificationStatus, str]]  # Certificates by key, with their words.
    unknown_terms: list[UnknownTerm]


class _Entry(NamedTuple):
    """`found` has what the entry holds or speaks of. Without a mention, a claim is the whole of its text.

    Most entries are `plain`: they hold terms of their own list, and say nothing more of them.
    """

    found: Sequence[tuple[Claim, Mention | None]]
    stems: str
    unknown: bool
    plain: Sequence[Claim]


_entries: Memo[tuple[Lexicon, Kind, str], _Entry] = Memo(budget=48 * 2**20)


def read_candidate(candidate: Candidate, lexicon: Lexicon) -> Reading:
    reader = _Reader(lexicon)
    reader.read_details(candidate)
    skills = reader.read(Kind.SKILL, candidate.skills)
    certifications = reader.read(Kind.CERTIFICATION, candidate.certifications)
    agencies = reader.read(Kind.AGENCY, candidate.agencies)
    phrases = [
        term.text for term in reader.unknown if term.kind is TermKind.SKILL and _is_claimed(term, lexicon)
    ]
    for text in candidate.loose_skills:
        reader.read_loose(text)
    for text, years in candidate.skill_years:
        for claim, _ in _held(Kind.SKILL, text, lexicon):
            reader.note_years(claim.key, years)
    loose = Holdings(reader.loose, reader.loose_stems)
    profile = Profile(skills, certifications, agencies, phrases, loose, reader.years, reader.expiries)
    return Reading(profile, reader.not_held, list(reader.unknown))


class _Reader:
    """Gathers one person's entries. Nothing here depends on their order."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._detailed: set[str] = set()
        self.claims: dict[Kind, list[Claim]] = {Kind.SKILL: [], Kind.CERTIFICATION: [], Kind.AGENCY: []}
        self.loose: list[Claim] = []
        self.loose_stems: list[tuple[str, str]] = []
        self.years: dict[str, Decimal] = {}
        self.expiries: dict[str, date] = {}
        self.not_held: dict[str, tuple[CertificationStatus, str]] = {}
        self.unknown: dict[UnknownTerm, None] = {}

    def read_details(self, candidate: Candidate) -> None:
        for name, status, expires_on in candidate.certification_details:
            for claim, _ in _held(Kind.CERTIFICATION, name, self._lexicon):
                if status is not CertificationStatus.HELD:
                    self._note_not_held(claim, status)
                    continue
                self.claims[Kind.CERTIFICATION].append(claim)
                if expires_on:
                    self._note_expiry(claim.key, expires_on)
                    self._detailed.add(claim.key)

    def read(self, kind: Kind, texts: Sequence[str]) -> Holdings:
        lexicon, claims, all_stems = self._lexicon, self.claims[kind], []
        for text in texts:
            found, stems, unknown, plain = _entries.get((lexicon, kind, text)) or _entry(kind, text, lexicon)
            if plain:
                claims += plain
                continue
            for claim, mention in found:
                if mention is None:
                    claims.append(claim)
                    if claim.key in self._detailed:
                        stems = ""  # Words have no date, so they would outlast the certificate.
                elif mention.standing is Standing.HELD:
                    self._hold(claim, mention)
                elif mention.kind is Kind.CERTIFICATION and mention.standing in _NOT_HELD:
                    self._note_not_held(claim, _NOT_HELD[mention.standing])
            if stems:
                all_stems.append((stems, text))
            if unknown:
                self.unknown[UnknownTerm(text, TermKind(kind), Side.CANDIDATE)] = None
        return Holdings(claims, all_stems)

    def read_loose(self, text: str) -> None:
        self.loose += [claim for claim, _ in _held(Kind.SKILL, text, self._lexicon)]
        if stems := _entry(Kind.SKILL, text, self._lexicon).stems:
            self.loose_stems.append((stems, text))

    def note_years(self, key: str, years: Decimal) -> None:
        self.years[key] = max(years, self.years.get(key, years))

    def _hold(self, claim: Claim, mention: Mention) -> None:
        if mention.loose:
            self.loose += [claim] * (mention.kind is Kind.SKILL)
            return
        self.claims[mention.kind].append(claim)
        if mention.years and mention.kind is Kind.SKILL:
            self.note_years(claim.key, mention.years)
        if mention.expires_on and mention.kind is Kind.CERTIFICATION:
            self._note_expiry(claim.key, mention.expires_on)

    def _note_expiry(self, key: str, day: date) -> None:
        """Of two dates, the later is a renewal."""
        self.expiries[key] = max(day, self.expiries.get(key, day))

    def _note_not_held(self, claim: Claim, status: CertificationStatus) -> None:
        said = (status, claim.words)
        self.not_held[claim.key] = min(said, self.not_held.get(claim.key, said))


def _is_claimed(term: UnknownTerm, lexicon: Lexicon) -> bool:
    return bool(_entry(Kind.SKILL, term.text, lexicon).stems)


def _held(kind: Kind, text: str, lexicon: Lexicon) -> list[tuple[Claim, Mention | None]]:
    return [
        (claim, mention)
        for claim, mention in _entry(kind, text, lexicon).found
        if mention is None or (mention.kind is kind and mention.standing is Standing.HELD)
    ]


def _entry(kind: Kind, text: str, lexicon: Lexicon) -> _Entry:
    if entry := _entries.get((lexicon, kind, text)):
        return entry
    mentions, claimed = lexicon.read_entry(kind, text)
    found: list[tuple[Claim, Mention | None]] = [
        (Claim(lexicon.table(each.kind).read(each.name).key, text, text[each.start : each.end]), each)
        for each in mentions
    ]
    whole, stems = lexicon.table(kind).read(text), ""
    if not whole.known:
        # The same words always match, whatever else is found in them.
        found.append((Claim(whole.key, text, text), None))
        stems = f" {claimed} " if claimed.strip(" |") else ""
    is_plain = whole.known and all(_says_no_more(mention, kind) for mention in mentions)
    entry = _Entry(found, stems, not mentions, [claim for claim, _ in found] if is_plain else ())
    return _entries.keep((lexicon, kind, text), entry, size=600 + 3 * len(text) + 400 * len(found))


def _says_no_more(mention: Mention, kind: Kind) -> bool:
    held = mention.kind is kind and mention.standing is Standing.HELD
    return held and not (mention.loose or mention.years or mention.expires_on)
