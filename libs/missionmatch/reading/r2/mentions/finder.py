"""Takes the steps of reading in order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from missionmatch.reading.r1 import Table
from missionmatch.reading.r1.files import data_files
from missionmatch.reading.r2.mentions.courses import deny_courses
from missionmatch.reading.r2.mentions.cues import Cues
from missionmatch.reading.r2.mentions.details import add_expiry, add_years
from missionmatch.reading.r2.mentions.families import list_skills
from missionmatch.reading.r2.mentions.implications import Implications
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind, Mention, Standing
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.senses import Senses
from missionmatch.reading.r2.mentions.terms import Terms
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens
from missionmatch.reading.r2.mentions.turns import Reorderings, Turns


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence, as read. `claimed` and `hedged` have a value for each token."""

    tokens: Tokens
    hits: list[Hit]
    claimed: list[bool]  # The writer claims the word: no cue governs it, and it is in no other sense.
    hedged: list[bool]  # As in "coursework in statistics".
    ruled_out: list[Hit]  # Terms that the sentence uses in another sense.

    def mention(self, hit: Hit) -> Mention:
        start, end = self.tokens[hit.first].start, self.tokens[hit.stop - 1].end
        loose = hit.kind is Kind.SKILL and (hit.loose or hit.needs_trade)
        return Mention(
            hit.kind, hit.name, start, end, hit.standing, loose, hit.years, hit.expires_on, hit.basis
        )


class Finder:
    """Each index is built when it is first needed."""

    def __init__(self, files: Mapping[str, str], tables: Mapping[Kind, Table]) -> None:
        self._files = files
        self._tables = tables
        self._terms: dict[Kind, Terms] = {}
        self._implications: dict[Kind, Implications] = {}

    @cached_property
    def language(self) -> Language:
        return Language(self._files)

    @cached_property
    def senses(self) -> Senses:
        return Senses(self.language, self._tables[Kind.SKILL], list_skills(self._files, self.language))

    def read(self, text: str, kinds: Collection[Kind], listed: Kind | None = None) -> Iterator[Passage]:
        """Read each sentence. `listed` is the kind of thing that the text is known to be a list of."""
        held = Standing.HELD
        for tokens in self.language.tokeniser.sentences(text):
            other_senses = self.senses.other_senses(tokens)
            names = self.senses.names(tokens)
            hits = []
            if Kind.SKILL in kinds:
                hits += self._skills(tokens, [*other_senses, *names])
            if Kind.CERTIFICATION in kinds:
                hits += self._certificates(tokens, other_senses, listed=listed is Kind.CERTIFICATION)
            if Kind.AGENCY in kinds:
                # "VBA" is a language, and "NIST SP 800-53" a standard.
                spelt = [
                    range(hit.first, hit.stop)
                    for hit in hits
                    if hit.kind is Kind.SKILL
                    and hit.basis is Basis.SPELLING
                    and hit.spelling[:3].isupper()
                    and not hit.needs_trade
                ]
                found = _outside(
                    _longest(list(self._index(Kind.AGENCY).find(tokens))), [*other_senses, *spelt]
                )
                hits += self.senses.settle_agencies(tokens, found, listed=listed is Kind.AGENCY)
            marks = self._cues.mark(tokens, hits, all_certificates=listed is Kind.CERTIFICATION)
            claimed = [standing is held for standing in marks.standings]
            for run in (*other_senses, *names):
                if not any(
                    hit.first <= run.start and run.stop <= hit.stop for hit in hits if hit.kind is Kind.SKILL
                ):
                    claimed[run.start : run.stop] = [False] * len(run)
            for kind in (Kind.SKILL, Kind.CERTIFICATION):
                if kind in kinds:
                    named = {hit.name for hit in hits if not hit.loose and not hit.needs_trade}
                    hits += [
                        hit for hit in self._implied(kind).find(tokens, claimed) if hit.name not in named
                    ]
            ruled_out = [hit for hit in hits if self.senses.is_ruled_out(tokens, hit.name)]
            hits = [hit for hit in hits if hit not in ruled_out]
            for hit in hits:
                if hit.basis is not Basis.IMPLICATION:
                    ends = (marks.standings[hit.first], marks.standings[hit.stop - 1])
                    hit.standing = ends[0] if ends[0] is not held else ends[1]
                    hit.outright = marks.outright[hit.stop - 1]
                hit.loose = hit.loose or marks.loose[hit.stop - 1]
            add_years(tokens, hits, self.language)
            add_expiry(text, tokens, hits, self.language)
            deny_courses(tokens, hits, self.language)
            yield Passage(
                tokens, sorted(hits, key=lambda hit: (hit.first, -hit.stop)), claimed, marks.loose, ruled_out
            )

    def has_cue(self, text: str) -> bool:
        return any(map(self._cues.phrases.every, self.language.tokeniser.sentences(text)))

    def judge_phrase(self, kind: Kind, name: str, text: str, passage: Passage, first: int, stop: int) -> Hit:
        """Give a term that the vocabulary lacks, found at these tokens, its standing and its expiry."""
        hit = Hit(kind, name, first, stop)
        hits = [*(other for other in passage.hits if other.stop <= first or stop <= other.first), hit]
        hit.standing = self._cues.mark(passage.tokens, hits, all_certificates=False).standings[stop - 1]
        add_expiry(text, passage.tokens, hits, self.language)
        return hit

    def _skills(self, tokens: Tokens, not_terms: Sequence[range]) -> list[Hit]:
        adjacent = _outside(list(self._index(Kind.SKILL).find(tokens)), not_terms)
        hits = self.senses.settle_skills(tokens, adjacent)
        hits = [hit for hit in hits if not any(self._swallows(other, hit) for other in hits)]
        named = {hit.name for hit in hits if not hit.loose}
        for hit in self._turns.find(tokens):
            ends = (hit.first, hit.stop - 1)
            if hit.name not in named and not any(end in run for run in not_terms for end in ends):
                # In "managed the data warehouse", the warehouse is not one with shelves.
                parted = (
                    other.first < hit.stop - 1 < other.stop and self._differ(other, hit)
                    for other in hits
                    if other.basis is Basis.SPELLING and other.first > hit.first
                )
                hit.loose = (
                    hit.loose or any(parted) or tokens[hit.stop - 1].word in self.language.words("doers")
                )
                hits.append(hit)
        return hits

    def _swallows(self, longer: Hit, hit: Hit) -> bool:
        """Whether `hit` is only a piece of a longer term, like "access control" in its physical kind."""
        if longer is hit or longer.stop <= hit.first or hit.stop <= longer.first:
            return False
        if longer.basis is not Basis.SPELLING and hit.basis is Basis.SPELLING:
            return False
        if longer.first <= hit.first and hit.stop <= longer.stop:
            if (longer.first, longer.stop) == (hit.first, hit.stop):
                return longer.basis is Basis.SPELLING and hit.basis is not Basis.SPELLING
            return True
        return longer.first < hit.first and longer.basis is Basis.SPELLING and self._differ(longer, hit)

    def _differ(self, one: Hit, other: Hit) -> bool:
        return self.senses.trade(one.name) != self.senses.trade(other.name)

    def _certificates(self, tokens: Tokens, not_terms: Sequence[range], *, listed: bool) -> list[Hit]:
        def is_other_term(key: str) -> bool:
            return self._index(Kind.SKILL).spells(key) or self._index(Kind.AGENCY).spells(key)

        spelt = list(self._index(Kind.CERTIFICATION).find(tokens))
        # "CCNA, Security+" is two certificates, though its first words reorder to one.
        reordered = [
            hit
            for hit in self._reorderings.find(tokens)
            if not any(hit.first < other.first < hit.stop < other.stop for other in spelt)
            and (
                not hit.spelling.islower()
                or all(token.gap < Gap.COMMA for token in tokens[hit.first + 1 : hit.stop])
            )
        ]
        hits = _outside(_longest([*spelt, *reordered]), not_terms)
        return self.senses.settle_certificates(tokens, hits, is_other_term, listed=listed)

    def _index(self, kind: Kind) -> Terms:
        if kind not in self._terms:
            self._terms[kind] = Terms(kind, self._tables[kind], self.language)
        return self._terms[kind]

    def _implied(self, kind: Kind) -> Implications:
        if kind not in self._implications:
            files = data_files(self._files, f"implications/{kind}s")
            entries = (entry for file in files for entry in file.entries())
            self._implications[kind] = Implications(kind, entries, self._tables[kind], self.language)
        return self._implications[kind]

    @cached_property
    def _turns(self) -> Turns:
        return Turns(self._index(Kind.SKILL).spellings, self.language)

    @cached_property
    def _reorderings(self) -> Reorderings:
        return Reorderings(self._index(Kind.CERTIFICATION).spellings, self.language)

    @cached_property
    def _cues(self) -> Cues:
        return Cues(self.language, self.senses.trade)


def _longest(hits: list[Hit]) -> list[Hit]:
    """Leave out each hit that lies inside another."""
    kept: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: (hit.first, -hit.stop)):
        if not kept or hit.stop > kept[-1].stop:
            kept.append(hit)
    return kept


def _outside(hits: list[Hit], runs: Sequence[range]) -> list[Hit]:
    """Leave out each hit that touches a run, unless it takes in the whole run."""
    if not runs:
        return hits
    return [
        hit
        for hit in hits
        if not any(
            run.start < hit.stop
            and hit.first < run.stop
            and not (hit.first <= run.start and run.stop <= hit.stop and len(run) < hit.stop - hit.first)
            for run in runs
        )
    ]
