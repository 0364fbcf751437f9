"""Finds the terms that a piece of work, a job title or a military occupation implies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from missionmatch.reading.r1 import Entry, Table, VocabularyError
from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.phrases import Phrases
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens

_JOINT = re.compile(r" [+>] ")
_MOST_PLACES = 8  # Of one part in one sentence.


class Rule(NamedTuple):
    """One sentence has all of `parts`. A part is a wording, which may offer choices."""

    name: str
    parts: tuple[str, ...]
    has_verb: bool  # The first part is a verb, and the second is its object.
    loose: bool


class Implications:
    def __init__(self, kind: Kind, entries: Iterable[Entry], table: Table, language: Language) -> None:
        self._kind = kind
        self._language = language
        self._exact_words = cache(self._find_exact_words)
        self._rules: dict[str, list[Rule]] = {}  # By their first part.
        parts: dict[str, None] = {}
        for entry in entries:
            if fold(entry.name) not in table:
                raise VocabularyError(
                    f'An implication is for "{entry.name}", which is not the name of an entry.'
                )
            for wordings, loose in ((entry.aliases, False), (entry.either, True)):
                for wording in wordings:
                    rule = Rule(entry.name, tuple(_JOINT.split(wording)), " > " in wording, loose)
                    self._rules.setdefault(rule.parts[0], []).append(rule)
                    parts |= dict.fromkeys(rule.parts)
        phrases: dict[str, list[str]] = {}
        for part in parts:
            for phrase in language.expand(part):
                phrases.setdefault(phrase, []).append(part)
        self._parts = Phrases(((each[0], each) for each in phrases.items()), language.stems_of, by_stems=True)

    def find(self, tokens: Tokens, usable: Sequence[bool]) -> Iterator[Hit]:
        """Only the tokens that are `usable` can imply anything."""
        seen: dict[str, list[range]] = {}
        for first, stop, phrases in self._parts.every(tokens):
            run = range(first, stop)
            for phrase, parts in phrases if all(usable[first:stop]) else ():
                if not self._exact_words(phrase) or self._is_written(phrase, tokens[first:stop]):
                    for part in parts:
                        seen.setdefault(part, []).append(run)
        for part, runs in seen.items():
            for rule in self._rules.get(part, ()):
                if rule.parts[-1] in seen and all(map(seen.__contains__, rule.parts)):
                    hits = (self._apply(rule, tokens, anchor, seen) for anchor in runs[:_MOST_PLACES])
                    if hit := next(filter(None, hits), None):
                        yield hit

    def _is_written(self, phrase: str, tokens: Tokens) -> bool:
        """Only a plain word matches by its stem: a contactor is no contact, and "ACH" is not "ache"."""
        for position, spelt, word in self._exact_words(phrase):
            token = tokens[position]
            if token.word not in (word, f"{word}s", f"{word}es"):
                return False
            if len(tokens) == 1 and (
                (spelt.isupper() and token.text[1:].islower() and token.text[:-1] != spelt)
                or (not spelt.islower() and token.text.islower() and token.text.isalpha())
            ):
                return False
        return True

    def _find_exact_words(self, phrase: str) -> list[tuple[int, str, str]]:
        words = (
            (at, spelt, fold(spelt)) for at, spelt in enumerate(self._language.tokeniser.written(phrase))
        )
        return [
            (at, spelt, word)
            for at, spelt, word in words
            if not spelt.islower() or self._language.is_derived(word)
        ]

    def _apply(self, rule: Rule, tokens: Tokens, anchor: range, seen: dict[str, list[range]]) -> Hit | None:
        reach = self._language.limits["words_between_parts"]
        used = [anchor]
        for count, part in enumerate(rule.parts[1:]):
            first, stop = min(run.start for run in used), max(run.stop for run in used)
            near = [
                run
                for run in seen[part][:_MOST_PLACES]
                if first - reach <= run.stop and run.start <= stop + reach
                if all(run.stop <= other.start or other.stop <= run.start for other in used)
                if count or not rule.has_verb or self._is_object(tokens, anchor, run)
            ]
            if not near:
                return None
            used.append(min(near, key=lambda run: abs(run.start - anchor.start)))
        first, stop = min(run.start for run in used), max(run.stop for run in used)
        if self._kind is Kind.SKILL and any(token.gap is Gap.SEPARATOR for token in tokens[first + 1 : stop]):
            return None
        return Hit(self._kind, rule.name, first, stop, Basis.IMPLICATION, loose=rule.loose)

    def _is_object(self, tokens: Tokens, verb: range, run: range) -> bool:
        """Read "repaired the truck's brakes", "repair of brakes" and "brake repair"."""
        language = self._language
        if run.stop <= verb.start:
            named = language.is_noun_form(tokens[verb.start].word) or tokens[
                verb.start
            ].word in language.words("plain_activities")
            return named and run.stop == verb.start and tokens[verb.start].gap <= Gap.SPACE
        between = tokens[verb.stop : run.start]
        if not (
            language.is_verb(tokens, verb.start) or len(verb) > 1 or (between and between[0].word == "of")
        ):
            return False
        # Verbs that are joined share an object. One that comes after an object has its own.
        has_object = False
        for position, token in enumerate(between, verb.stop):
            joined = token.gap >= Gap.COMMA or tokens[position - 1].word in language.words("before_verbs")
            is_verb = joined and (
                language.is_past(token.word) or token.word in language.words("present_verbs")
            )
            if has_object and is_verb:
                return False
            has_object = has_object or not (joined or token.word in language.function_words)
        return True
