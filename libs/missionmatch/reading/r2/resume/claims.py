"""Lists every place where a résumé names a skill, with any reason to doubt it or not to count it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from missionmatch.reading.documents import Evidence
from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.lexicon import Lexicon
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind, Standing
from missionmatch.reading.r2.resume.own_words import find_own_words
from missionmatch.reading.r2.resume.passages import NOT_COUNTED, Sentence

LACKING = (Standing.DENIED, Standing.PLANNED, Standing.IN_PROGRESS)

SUGGESTED = "The words suggest it, and do not state it."
RULED_OUT = "The words are used in another sense."
_STUDIED = "It is named in a course or a certificate, and not in any work."
_NEAR_MISS = "The words are near the posting's, and not the same."


@dataclass(slots=True)
class Claim:
    """It counts in full when it has neither a `doubt`, which makes it loose, nor a `refusal`."""

    sentence: Sentence
    hit: Hit
    trade: str  # Empty for a phrase of a requirement that has no known term in it.
    keys: frozenset[str]  # Of the skills that it meets.
    asked: bool
    doubt: str = ""
    refusal: str = ""

    @property
    def is_full(self) -> bool:
        return not self.doubt and not self.refusal

    @property
    def in_job(self) -> bool:
        return self.sentence.row.job is not None

    def evidence(self) -> Evidence:
        field = "loose_skills" if self.doubt and not self.refusal else "skills"
        hit = self.hit
        return self.sentence.evidence(field, hit.name, hit.first, hit.stop, self.refusal or self.doubt)


def vocabulary_claims(
    sentences: Sequence[Sentence], asked: Collection[str], lexicon: Lexicon
) -> Iterator[Claim]:
    """`asked` has the keys of what the requirements in hand ask for."""
    table, trade = lexicon.table(Kind.SKILL), lexicon.finder.senses.trade
    for each in sentences:
        for hit in each.passage.ruled_out:
            yield Claim(each, hit, trade(hit.name), frozenset(), fold(hit.name) in asked, refusal=RULED_OUT)
        for hit in each.passage.hits:
            if hit.kind is Kind.SKILL:
                keys = table.satisfies(fold(hit.name))
                is_asked = not keys.isdisjoint(asked)
                # Over a whole vocabulary stems are often wrong, and for an asked skill they seldom are.
                suggested = hit.loose or (hit.basis is Basis.STEMS and not is_asked)
                doubt = _STUDIED if each.is_study else SUGGESTED if suggested else ""
                yield Claim(
                    each, hit, trade(hit.name), keys, is_asked, doubt, NOT_COUNTED.get(hit.standing, "")
                )


def own_word_claims(part: str, sentences: Sequence[Sentence], lexicon: Lexicon) -> Iterator[Claim]:
    table = lexicon.table(Kind.SKILL)
    term = table.read(part)
    named = (
        [term.canonical]
        if term.known
        else [each.name for each in lexicon.read_entry(Kind.SKILL, part).mentions if each.kind is Kind.SKILL]
    )
    trade = lexicon.finder.senses.trade(named[0]) if named else ""
    for each, first, stop, near_miss in find_own_words(part, Kind.SKILL, sentences, lexicon):
        if any(lexicon.finder.senses.is_ruled_out(each.passage.tokens, name) for name in named):
            continue
        hit = Hit(Kind.SKILL, term.canonical or part, first, stop, Basis.STEMS, standing=Standing.HELD)
        doubt = _NEAR_MISS if near_miss else _STUDIED if each.is_study else ""
        yield Claim(each, hit, trade, table.satisfies(term.key), asked=True, doubt=doubt)
