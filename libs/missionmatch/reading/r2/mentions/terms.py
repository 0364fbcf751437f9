"""Finds one table's terms in a sentence: as they are spelt, and by the stems of their words."""

from collections.abc import Iterator
from dataclasses import dataclass

from missionmatch.reading.r1 import Table
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before


@dataclass(slots=True)
class Spelling:
    name: str
    text: str
    words: tuple[str, ...]
    stems: tuple[str, ...]  # Without articles.


class Terms:
    """Spellings are keyed by their words run together, so that "PowerBI" and "Power BI" are one."""

    def __init__(self, kind: Kind, table: Table, language: Language) -> None:
        self.kind = kind
        self._language = language
        self._has_stems = kind is Kind.SKILL
        self.spellings: list[Spelling] = []
        self._spelt: dict[str, Spelling] = {}
        self._beginnings: set[str] = set()
        self._stemmed: dict[tuple[str, ...], Spelling] = {}
        self._stem_beginnings: set[tuple[str, ...]] = set()
        for entry in table:
            for text in (entry.name, *entry.aliases):
                self._add(entry.name, text)
        # Most words begin no term, and these tell so at a glance.
        self._whole = {*self._spelt, *(f"{key}s" for key in self._spelt if kind is Kind.SKILL)}
        self._first_stems = {stems[0] for stems in self._stemmed if stems}
        self._pairs = self._whole | self._beginnings

    def spells(self, key: str) -> bool:
        return key in self._spelt

    def find(self, tokens: Tokens) -> Iterator[Hit]:
        """Yield the longest term that begins at each token."""
        whole, pairs, first_stems = self._whole, self._pairs, self._first_stems
        following = [token.word for token in tokens[1:]] + [""]
        for first, token in enumerate(tokens):
            may_be_spelt = token.word in whole or token.word + following[first] in pairs
            spelt = self._spelt_at(tokens, first) if may_be_spelt else None
            stemmed = self._stemmed_at(tokens, first) if token.stem in first_stems else None
            if stemmed and (not spelt or stemmed.stop > spelt.stop):
                yield stemmed
            if spelt:
                yield spelt

    def _add(self, name: str, text: str) -> None:
        split = list(self._language.tokeniser.split(text))
        words, stems = zip(*split, strict=True) if split else ((), ())
        if not self._language.articles.isdisjoint(words):
            stems = tuple([stem for word, stem in split if word not in self._language.articles])
        spelling = Spelling(name, text, words, stems)
        self.spellings.append(spelling)
        key = ""
        for word in words:
            self._beginnings.add(key)
            key += word
        self._spelt.setdefault(key, spelling)
        if self._has_stems and (
            text.islower() and self._language.is_noun_form(text) if len(words) == 1 else len(stems) > 1
        ):
            self._stemmed.setdefault(stems, spelling)
            while stems and stems not in self._stem_beginnings:
                self._stem_beginnings.add(stems)
                stems = stems[:-1]

    def _spelt_at(self, tokens: Tokens, first: int) -> Hit | None:
        key, found = "", None
        for position in range(first, len(tokens)):
            token = tokens[position]
            if position > first and token.gap > Gap.BRACKET:
                break
            key += token.word
            spelling = self._spelt.get(key) or self._other_number(key, token.text)
            if spelling and (position == first or self._fits(spelling, tokens[first : position + 1])):
                found = Hit(self.kind, spelling.name, first, position + 1, spelling=spelling.text)
            if position > first and key not in self._beginnings:
                break
        return found

    def _other_number(self, key: str, written: str) -> Spelling | None:
        """Read "IIRs" and "forklifts". The s of "ECS" is no plural, and nor is that of "Adas"."""
        if written[-1] != "s" or self.kind is not Kind.SKILL:
            return None
        spelling = self._spelt.get(key[:-1])
        if spelling and (written[:-1].isupper() or spelling.text.islower() or len(spelling.words) > 1):
            return spelling
        return None

    def _fits(self, spelling: Spelling, tokens: Tokens) -> bool:
        """Whether words that run together as the spelling are it: "in design" is not InDesign."""
        for token in tokens[1:]:
            if token.gap >= Gap.COMMA and ("," if token.gap is Gap.COMMA else "(") not in spelling.text:
                return False
        if len(tokens) <= len(spelling.words) or all(token.gap is Gap.JOINED for token in tokens[1:]):
            return True
        plain = self._language.function_words.isdisjoint(token.word for token in tokens)
        return plain and (spelling.text.islower() or not tokens[0].text.islower())

    def _stemmed_at(self, tokens: Tokens, first: int) -> Hit | None:
        stems: tuple[str, ...] = ()
        found = None
        for position in range(first, len(tokens)):
            token = tokens[position]
            if position > first and token.gap >= Gap.COMMA:
                break
            if position > first and token.word in self._language.articles:
                continue
            stems += (token.stem,)
            if stems not in self._stem_beginnings:
                break
            spelling = self._stemmed.get(stems)
            if spelling and (position > first or self._is_doing(tokens, first)):
                found = Hit(self.kind, spelling.name, first, position + 1, Basis.STEMS, spelling.text)
        return found

    def _is_doing(self, tokens: Tokens, position: int) -> bool:
        """One stem names an activity in "negotiated" and "negotiator", and not in "the price list"."""
        word = tokens[position].word
        if word in self._language.words("not_activities"):
            return False
        if self._language.is_past(word) or self._language.is_noun_form(word):
            return True
        if word in self._language.words("person_words"):
            return True
        return self._language.is_verb(tokens, position) and gap_before(tokens, position + 1) is Gap.SPACE
