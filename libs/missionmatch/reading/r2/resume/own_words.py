"""Looks in a résumé for a requirement's own words, where the vocabulary has not found what it asks for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from missionmatch.reading.r2.lexicon import Lexicon
from missionmatch.reading.r2.mentions.kinds import Basis, Kind
from missionmatch.reading.r2.mentions.tokens import Gap
from missionmatch.reading.r2.resume.passages import Sentence

_FEWEST_TO_MISS_ONE = 3  # words


class Found(NamedTuple):
    sentence: Sentence
    first: int
    stop: int
    near_miss: bool


def find_own_words(text: str, kind: Kind, sentences: Sequence[Sentence], lexicon: Lexicon) -> Iterator[Found]:
    """Yield each sentence that claims the phrase's stems close together, in any order, or nearly does."""
    stems = list(dict.fromkeys(lexicon.stems(text).split()))
    term = lexicon.table(kind).read(text)
    if not stems or (term.known and len(stems) == 1):  # The vocabulary has judged that word's sense already.
        return
    language = lexicon.finder.language
    reach = len(stems) + language.limits["words_around_asked_phrase"]
    vague = language.stems("asked_padding")
    acronym = len(stems) == 1 and text.isupper()
    numbered = any(map(str.isdigit, stems))
    for sentence in sentences:
        passage = sentence.passage
        if sentence.for_agencies and kind is not Kind.AGENCY:
            continue
        found = [
            _model(token.word) if numbered and token.stem not in stems else token.stem
            for token in passage.tokens
        ]
        places = [
            position
            for position, token in enumerate(passage.tokens)
            if found[position] in stems
            and passage.claimed[position]
            and not (acronym and token.text.islower())
        ]
        if len(places) < max(len(stems) - 1, 1):
            continue
        if term.known and kind is Kind.SKILL:
            places = [
                place for place in places if not _in_another_trade(sentence, place, term.canonical, lexicon)
            ]
        places = [
            place
            for place in places
            if found[place] != "a" or not language.is_listed(passage.tokens, place, "articles")
        ]
        run = _tightest(found, places)
        shown = {found[position] for position in run}
        if len(shown) == len(stems):
            parted = any(token.gap >= Gap.SEPARATOR for token in passage.tokens[run[0] + 1 : run[-1] + 1])
            doubtful = parted or run[-1] - run[0] >= reach or passage.hedged[run[-1]]
            listed = any(token.gap >= Gap.COMMA for token in passage.tokens[run[0] + 1 : run[-1] + 1])
            if not (term.known and (doubtful or listed)):  # Its usual wordings have been looked for.
                yield Found(sentence, run[0], run[-1] + 1, doubtful)
        elif len(shown) == len(stems) - 1 and run and run[-1] - run[0] < reach and not term.known:
            only_vague_missing = vague.isdisjoint(shown) and vague >= set(stems) - shown
            # Class B is no near miss of Class A, nor Tier 1 of Tier 3.
            graded = any(len(stem) <= 2 or not stem.isalpha() or stem == "iii" for stem in set(stems) - shown)
            if not graded and (len(stems) >= _FEWEST_TO_MISS_ONE or only_vague_missing):
                yield Found(sentence, run[0], run[-1] + 1, near_miss=True)


def _model(word: str) -> str:
    """The "60" of "60M", so that a UH-60M is a UH-60."""
    return word[:-1] if word[:-1].isdigit() else ""


def _tightest(stems: list[str], places: list[int]) -> list[int]:
    """Of the places of some stems, the closest together that has each of those stems once."""
    latest: dict[str, int] = {}
    best: list[int] = []
    for place in places:
        latest[stems[place]] = place
        run = sorted(latest.values())
        if len(run) > len(best) or run[-1] - run[0] < best[-1] - best[0]:
            best = run
    return best


def _in_another_trade(sentence: Sentence, position: int, skill: str, lexicon: Lexicon) -> bool:
    """Whether the word belongs to a longer term of another trade, as "warehouse" does in "data warehouse"."""
    trade = lexicon.finder.senses.trade
    return any(
        hit.first <= position < hit.stop and hit.stop - hit.first > 1 and trade(hit.name) != trade(skill)
        for hit in sentence.passage.hits
        if hit.kind is Kind.SKILL and hit.basis is Basis.SPELLING
    )
