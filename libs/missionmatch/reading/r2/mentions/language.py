"""A model's English: its named lists of words, its stemmer, and the little grammar that reading needs."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from missionmatch.reading.r1 import VocabularyError
from missionmatch.reading.r1.files import DataFile, data_file
from missionmatch.reading.r2.mentions.phrases import Phrases
from missionmatch.reading.r2.mentions.stems import Stemmer
from missionmatch.reading.r2.mentions.tokens import Gap, Tokeniser, Tokens, gap_before, word_at

_CHOICE = re.compile(r"\$([a-z_]+)|\(([^()]*\|[^()]*)\)")
_LISTS = "reading/words/"


class Language:
    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        self._lists: dict[str, list[str]] = {}
        for path in sorted(path for path in files if path.startswith(_LISTS)):
            for entry in DataFile(path, files[path]).entries():
                self._lists.setdefault(entry.name, []).extend(entry.aliases)
        states = data_file(files, "places/states").entries()
        self._lists["states"] = [name for state in states for name in (state.name, *state.aliases)]
        self.state_codes = {state.name for state in states}
        self.tokeniser = Tokeniser(self._stemmer().stem, frozenset(self._lists["abbreviations"]))
        self.words = cache(self._words)
        self.stems = cache(self._stems)
        self.phrases = cache(self._phrases)
        self.limits: Mapping[str, int] = self.settings("limits")
        self.numbers = {word: value for value, word in enumerate(self._lists["numbers_to_twenty"], 1)}
        self.numbers |= {word: 10 * value for value, word in enumerate(self._lists["tens"], 1)}
        self._activity_endings = tuple(self._lists["activity_endings"])
        self._derived_endings = tuple(self._lists["derived_endings"])
        self.articles = self.words("articles")
        self.conjunctions = self.words("conjunctions")
        self.prepositions = self.words("prepositions")
        self.function_words = self.words("function_words")

    @cached_property
    def occupations(self) -> Phrases[frozenset[str]]:
        """Job titles, each with the trades whose skills its holder is taken to have if they name them."""
        listed = (
            (title, trades)
            for occupation in self.settings("occupations")["occupation"]
            for trades in [frozenset(self.expand(occupation["trades"]))]
            for title in self.expand(occupation["titles"])
        )
        return Phrases(listed, self.words_of)

    def settings(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self._files[f"reading/{name}.toml"])

    def expand(self, wordings: str) -> list[str]:
        """Spell out "no (prior|) $experience; never used": a list's name or a bracket offers a choice."""
        phrases = (phrase.strip() for wording in wordings.split(";") for phrase in self._spelt_out(wording))
        return list(filter(None, phrases))

    def words_of(self, phrase: str) -> list[str]:
        return [word for word, _ in self.tokeniser.split(phrase)]

    def stems_of(self, phrase: str) -> list[str]:
        return [stem for _, stem in self.tokeniser.split(phrase)]

    def compile(self, wordings: str, *, by_stems: bool = False) -> Phrases[str]:
        split = self.stems_of if by_stems else self.words_of
        return Phrases(((phrase, phrase) for phrase in self.expand(wordings)), split, by_stems=by_stems)

    def is_past(self, word: str) -> bool:
        return word in self.words("past_verbs") or (len(word) > 4 and word[-2:] == "ed" and word[-3] != "e")

    def is_verb(self, tokens: Tokens, position: int) -> bool:
        """Whether this word could take an object, as "manage" can in "I manage budgets"."""
        token = tokens[position]
        if self.is_past(token.word):
            return not (token.gap <= Gap.SPACE and word_at(tokens, position - 1) in self.articles)
        if gap_before(tokens, position + 1) not in (Gap.SPACE, Gap.SLASH, Gap.COMMA):
            return False
        if token.word.endswith("ing"):
            return token.gap >= Gap.COMMA or word_at(tokens, position - 1) in self.function_words
        leads = token.gap >= Gap.COMMA or word_at(tokens, position - 1) in self.words("before_verbs")
        return leads and not self.is_noun_form(token.word)

    def is_noun_form(self, word: str) -> bool:
        """Whether the word ends as the name of an activity does: "welding", "negotiation"."""
        return word.removesuffix("s").endswith(self._activity_endings)

    def is_listed(self, tokens: Tokens, position: int, name: str) -> bool:
        """Whether the word is in a list of small words. The "A" of "Class A" never is."""
        is_class = tokens[position].word == "a" and word_at(tokens, position - 1) in self.words("grade_words")
        return tokens[position].word in self.words(name) and not (
            is_class and tokens[position].gap <= Gap.SPACE
        )

    def is_derived(self, word: str) -> bool:
        """Whether the word is more than a plain noun or verb, as "analysts" and "drafter" are."""
        return word.endswith(self._derived_endings) and word not in self.words("plain_verbs")

    def _spelt_out(self, wording: str) -> list[str]:
        if not (choice := _CHOICE.search(wording)):
            return [wording]
        if choice[1] and choice[1] not in self._lists:
            raise VocabularyError(f'"{wording.strip()}" names a list that is not in {_LISTS}. Add it there.')
        options = self._lists[choice[1]] if choice[1] else choice[2].split("|")
        before, after = wording[: choice.start()], wording[choice.end() :]
        if "(" in before:  # The choice is inside another.
            return [phrase for option in options for phrase in self._spelt_out(before + option + after)]
        endings = self._spelt_out(after)
        return [
            before + each + end for option in options for each in self._spelt_out(option) for end in endings
        ]

    def _words(self, name: str) -> frozenset[str]:
        """A list's phrases, each folded to one word."""
        return frozenset("".join(self.words_of(phrase)) for phrase in self.expand(f"${name}"))

    def _stems(self, name: str) -> frozenset[str]:
        return frozenset("".join(self.stems_of(phrase)) for phrase in self.expand(f"${name}"))

    def _phrases(self, name: str) -> Phrases[str]:
        return self.compile(f"${name}")

    def _stemmer(self) -> Stemmer:
        data = self.settings("stems")
        rounds = [[tuple(rule.split(">")) for rule in rules.split()] for rules in data["rounds"]]
        forms = {
            variant.lower(): entry.name.lower()
            for entry in data_file(self._files, "respellings").entries()
            for variant in entry.aliases
        }
        forms |= {form: word for word, listed in data["forms"].items() for form in listed.split()}
        fixed = {form: stem for stem, listed in data["fixed"].items() for form in (stem, *listed.split())}
        return Stemmer(rounds, {form: forms[form] for form in forms if form not in fixed}, fixed)
