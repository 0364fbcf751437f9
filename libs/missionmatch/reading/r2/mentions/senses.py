"""Tells a term from the same word in another sense: Spring from "Spring 2019", and Chef from a cook."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from missionmatch.reading.r1 import Table
from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.mentions.families import Listing
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.phrases import Phrases
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, item_around, word_at

_YEAR = re.compile(r"(?:19|20)\d\d")
_SYLLABLE = re.compile(r"[A-Z][aeiou][a-z]")
_LONGEST_TOWN = 2  # words
_SHORT = 2  # letters. Anything as short as "AD" or "R" has other senses.


class Sense(NamedTuple):
    """A rule of senses.toml, which says what each field means."""

    unless: Phrases[str]
    needs: Phrases[str] | None
    alone: str
    otherwise: str


class Senses:
    def __init__(self, language: Language, skills: Table, listings: Mapping[str, Listing]) -> None:
        self._language = language
        self._skills = skills
        self._listings = listings
        self._by_spelling: dict[str, Sense] = {}
        self._by_skill: dict[str, Sense] = {}
        self._by_parent: dict[str, Sense] = {}
        for rule in language.settings("senses")["sense"]:
            sense = Sense(
                language.compile(rule.get("unless", ""), by_stems=True),
                language.compile(rule["needs"], by_stems=True) if "needs" in rule else None,
                rule.get("alone", "held"),
                rule.get("otherwise", "nothing"),
            )
            self._by_spelling |= {fold(word): sense for word in language.expand(rule.get("words", ""))}
            self._by_skill |= dict.fromkeys(language.expand(rule.get("skills", "")), sense)
            self._by_parent |= {fold(name): sense for name in language.expand(rule.get("under", ""))}

    def other_senses(self, tokens: Tokens) -> list[range]:
        """The runs of tokens that are known to name something else: "Persian Gulf", or "Oracle Corp"."""
        language = self._language
        runs = [range(first, stop) for first, stop, _ in language.phrases("other_senses").every(tokens)]
        seasons = language.words("seasons")
        for position, token in enumerate(tokens):
            if token.word in seasons and _YEAR.fullmatch(word_at(tokens, position + 1)):
                runs.append(range(position, position + 1))
            if (
                token.text in language.state_codes
                and token.gap is Gap.COMMA
                and (gap_before(tokens, position + 1) > Gap.COMMA or word_at(tokens, position + 1).isdigit())
            ):
                town = item_around(tokens, position - 1)[-_LONGEST_TOWN:]
                if all(tokens[at].text.istitle() for at in town):  # "Palo Alto, CA"
                    runs.append(town)
        return runs

    def names(self, tokens: Tokens) -> list[range]:
        """The names of employers, schools and societies, which have capitals and a word that says so."""
        runs, marks = [], self._language.words("organisation_words")
        for position, token in enumerate(tokens):
            if token.word in marks and token.text[0].isupper():
                first, stop = position, position + 1
                while first and self._continues_name(tokens, first - 1, first, suffix=first == position):
                    first -= 1
                while word_at(tokens, position + 1) in ("of", "for") and self._continues_name(
                    tokens, stop, stop
                ):
                    stop += 1
                runs.append(range(first, stop))
            elif token.word == "at" and token.text.islower() and position:
                stop = position + 1
                while self._continues_name(tokens, stop, stop):
                    stop += 1
                if word_at(tokens, position - 1) not in self._language.words("good_at"):
                    runs.append(range(position + 1, stop))
        return runs

    def settle_skills(self, tokens: Tokens, hits: Sequence[Hit]) -> list[Hit]:
        """Drop the hits that are in another sense, and mark those that may be."""
        kept = [hit for hit in hits if self._is_cased_as_spelt(tokens, hit) and self._passes(tokens, hit)]
        kept = [hit for hit in kept if not self._is_somebodys_name(tokens, hit, kept)]
        for hit in kept:
            if self._is_everyday(hit):
                company = (
                    other
                    for other in kept
                    if other.name != hit.name and self.trade(other.name) == self.trade(hit.name)
                )
                hit.needs_trade = not any(
                    not self._is_everyday(other) or not (other.spelling.islower() or hit.spelling.islower())
                    for other in company
                )
                in_capitals = not hit.spelling.islower()
                if in_capitals and self.trade(hit.name) == "office":  # Every trade uses Excel.
                    hit.needs_trade = hit.needs_trade and not hit.first and not self.stands_alone(tokens, hit)
                if in_capitals and word_at(tokens, hit.first - 1) in self._language.words("before_tools"):
                    hit.needs_trade = hit.needs_trade and len(hit.spelling) <= 1
            last = tokens[hit.stop - 1].word
            if last in self._language.words("people") and last not in self._language.words_of(hit.spelling):
                hit.loose = True  # Someone who trained welders may be one.
        return kept

    def settle_certificates(
        self, tokens: Tokens, hits: Sequence[Hit], is_other_term: Callable[[str], bool], *, listed: bool
    ) -> list[Hit]:
        """Keep "forklift" and "AWS" only beside a word like "certified", or alone among certificates."""
        marks = self._language.words("certificate_words")
        kept = []
        for hit in hits:
            own = {token.word for token in tokens[hit.first : hit.stop]}
            key = fold(hit.spelling)
            everyday = key in self._language.words("everyday_certificates") or len(key) <= _SHORT
            alone = listed and self.stands_alone(tokens, hit)
            acronym = hit.spelling.isupper() and hit.spelling.isalpha()
            if (everyday or acronym) and not self._is_cased_as_spelt(tokens, hit, everyday=True):
                continue
            # Without its "Certified", a Certified Reliability Engineer is a job title.
            shortened = not marks.isdisjoint(self._language.words_of(hit.spelling))
            bare = marks.isdisjoint(own) and (
                everyday or shortened or hit.spelling.islower() or is_other_term(key)
            )
            dated = (  # "BLS: current through May"
                everyday
                and word_at(tokens, hit.stop) in self._language.words("certificate_statuses")
                and tokens[hit.stop].gap < Gap.SEPARATOR
            )
            if not bare or alone or dated or self._is_marked(tokens, hit, marks):
                kept.append(hit)
        return kept

    def settle_agencies(self, tokens: Tokens, hits: Sequence[Hit], *, listed: bool) -> list[Hit]:
        def is_clear(hit: Hit) -> bool:
            if fold(hit.spelling) in self._language.words("everyday_agencies"):
                return listed and self.stands_alone(tokens, hit)
            return listed or self._is_cased_as_spelt(tokens, hit, everyday=len(hit.spelling.split()) == 1)

        return list(filter(is_clear, hits))

    def is_ruled_out(self, tokens: Tokens, skill: str) -> bool:
        """Whether the sentence is about something else, however it words the skill."""
        sense = self._by_skill.get(skill)
        return sense is not None and bool(sense.unless.every(tokens))

    def trade(self, skill: str) -> str:
        return self._listings[skill].trade

    def family(self, skill: str) -> str:
        return self._listings[skill].family

    def is_doubtful_alone(self, text: str) -> bool:
        """Whether an entry that is only this word, as "SAP" is, could be either of two things."""
        sense = self._by_spelling.get(fold(text))
        return sense is not None and sense.alone == "loose"

    def stands_alone(self, tokens: Tokens, hit: Hit) -> bool:
        """Whether the hit is a whole item of a list, but for words such as "fluent" or "and"."""
        padding = self._language.words("item_padding")

        def reaches_edge(position: int, step: int) -> bool:
            while gap_before(tokens, position + (step < 0)) < Gap.SLASH:
                word = tokens[position].word
                if word in self._language.conjunctions:
                    return True
                if word not in padding and not word[0].isdigit():
                    return False
                position += step
            return True

        return reaches_edge(hit.first - 1, -1) and reaches_edge(hit.stop, 1)

    def _continues_name(self, tokens: Tokens, position: int, joint: int, *, suffix: bool = False) -> bool:
        if position >= len(tokens) or gap_before(tokens, joint) > (Gap.COMMA if suffix else Gap.SPACE):
            return False
        if tokens[joint].gap is Gap.COMMA and tokens[joint].word not in self._language.words(
            "company_suffixes"
        ):
            return False
        return tokens[position].text[0].isupper() or tokens[position].text in ("&", "of")

    def _is_somebodys_name(self, tokens: Tokens, hit: Hit, hits: Sequence[Hit]) -> bool:
        """Whether "Ruby", or "Wan" for WAN, is beside a capitalised word that is no term and no title."""
        token = tokens[hit.first]
        as_a_word = hit.spelling.isupper() and _SYLLABLE.fullmatch(token.text)
        if hit.stop - hit.first > 1 or not (
            as_a_word or token.word in self._language.words("personal_names")
        ):
            return False
        beside = ((hit.first - 1, hit.first), (hit.stop, hit.stop))
        return any(
            tokens[position].text.istitle()
            and tokens[position].word not in self._language.words("not_surnames")
            and not self._language.is_past(tokens[position].word)
            and not any(other.first <= position < other.stop for other in hits)
            for position, joint in beside
            if gap_before(tokens, joint) is Gap.SPACE and tokens[hit.first].text[0].isupper()
        )

    def _is_everyday(self, hit: Hit) -> bool:
        key = fold(hit.spelling)
        return key in self._language.words("everyday_words") or len(key) <= _SHORT

    def _is_cased_as_spelt(self, tokens: Tokens, hit: Hit, *, everyday: bool = False) -> bool:
        """An everyday word is a name only with its capitals: "SAFe" and "Go", but not "safe" or "go"."""
        if hit.spelling.islower() or not (everyday or self._is_everyday(hit)):
            return True
        written = "".join(token.text for token in tokens[hit.first : hit.stop])
        if len(written) == 1 and Gap.JOINED in (tokens[hit.first].gap, gap_before(tokens, hit.stop)):
            return False  # C-130
        if len(written) == 1 and word_at(tokens, hit.first - 1) in self._language.words("grade_words"):
            return False
        if written == "C" and self._is_a_grade(tokens, hit.first):
            return False
        if self.stands_alone(tokens, hit):
            return True
        if not hit.spelling.istitle() or len(hit.spelling) == 1:
            return written.removesuffix("s") == "".join(hit.spelling.removesuffix("s").split())
        opens_sentence = hit.first == 0 and gap_before(tokens, hit.stop) is Gap.SPACE
        if opens_sentence and hit.kind is Kind.SKILL:  # "React to alarms", and "Ruby has ten years".
            following = tokens[hit.stop].word
            return following not in self._language.function_words and not self._language.is_past(following)
        return written[0].isupper()

    def _is_a_grade(self, tokens: Tokens, position: int) -> bool:
        """A letter set off by itself, as in "Physics (C)", in a sentence that says nothing of programs."""
        set_off = tokens[position].gap in (Gap.BRACKET, Gap.COLON) and (
            gap_before(tokens, position + 1) >= Gap.BRACKET
        )
        return set_off and self._language.stems("programming_words").isdisjoint(each.stem for each in tokens)

    def _passes(self, tokens: Tokens, hit: Hit) -> bool:
        sense = self._by_spelling.get(fold(hit.spelling))
        if sense is None and hit.basis is Basis.SPELLING and hit.stop - hit.first == 1:
            parents = self._by_parent.keys() & self._skills.satisfies(fold(hit.name))
            sense = self._by_parent[min(parents)] if parents else None
        if sense is None:
            return True
        if sense.unless.every(tokens):
            return False
        outside = (
            first < hit.first or stop > hit.stop
            for first, stop, _ in (sense.needs or sense.unless).every(tokens)
        )
        if sense.needs is None or any(outside):
            return True
        outcome = sense.alone if self.stands_alone(tokens, hit) else sense.otherwise
        hit.loose = hit.loose or outcome == "loose"
        return outcome != "nothing"

    def _is_marked(self, tokens: Tokens, hit: Hit, marks: frozenset[str]) -> bool:
        """Whether a word such as "certified" is next to the hit, or to the list that it is in."""
        passed = self._language.words("certificate_padding") | self._language.conjunctions
        item = item_around(tokens, hit.first)
        for side in (range(hit.first - 1, item.start - 1, -1), range(hit.stop, len(tokens))):
            for position in side:
                token = tokens[position]
                if (token.word in marks and token.gap < Gap.SEPARATOR) or (
                    token.word in marks and side.step < 0
                ):
                    return token.gap is not Gap.COMMA or side.step < 0
                shares = side.step > 0 and tokens[position - 1].word in self._language.conjunctions
                if token.word not in passed and not shares:
                    break
        return False
