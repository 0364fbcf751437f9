"""Finds terms whose words are turned round or parted: "hardened 40 servers" is server hardening."""

from collections.abc import Iterable, Iterator

from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.terms import Spelling
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, word_at

_LONGEST_OBJECT = 3  # words
_LONGEST_CERTIFICATE = 9  # words

Heads = dict[tuple[str, ...], dict[str, Spelling]]
"""The rest of a spelling's stems, then its last stem or its verb."""


class Turns:
    """A skill is an object and an activity: "risk" and "assessment", or "budgets" and "managing"."""

    def __init__(self, spellings: Iterable[Spelling], language: Language) -> None:
        self._language = language
        self._reach = language.limits["words_between_verb_and_object"]
        self._heads: Heads = {}
        self._verbs: Heads = {}
        for spelling in spellings:
            stems, words = spelling.stems, spelling.words
            if len(stems) < 2:
                continue
            self._heads.setdefault(stems[:-1], {}).setdefault(stems[-1], spelling)
            if language.is_noun_form(words[-1]) or words[-1] in language.words("plain_activities"):
                self._verbs.setdefault(stems[:-1], {}).setdefault(stems[-1], spelling)
            if words[0] in language.words("leading_verbs"):
                self._verbs.setdefault(stems[1:], {}).setdefault(stems[0], spelling)
        self._first_stems = {stems[0] for stems in (*self._heads, *self._verbs)}

    def find(self, tokens: Tokens) -> Iterator[Hit]:
        stems, reach, comma = tuple([token.stem for token in tokens]), self._reach, Gap.COMMA
        for first in [at for at, stem in enumerate(stems) if stem in self._first_stems]:
            for stop in range(first + 1, min(first + _LONGEST_OBJECT, len(tokens)) + 1):
                if stop > first + 1 and tokens[stop - 1].gap >= comma:
                    break
                verbs, heads = self._verbs.get(run := stems[first:stop]), self._heads.get(run)
                if verbs and not verbs.keys().isdisjoint(stems[max(first - reach - 1, 0) : first]):
                    yield from self._verb_before(tokens, first, stop, verbs)
                if heads and not heads.keys().isdisjoint(stems[stop : stop + reach]):
                    yield from self._head_after(tokens, first, stop, heads)

    def _verb_before(
        self, tokens: Tokens, first: int, stop: int, verbs: dict[str, Spelling]
    ) -> Iterator[Hit]:
        """Read "installed and maintained tactical radios", and "assessment of risk"."""
        language = self._language
        among_verbs = False
        for position in range(first - 1, max(first - self._reach - 2, -1), -1):
            token, after = tokens[position], tokens[position + 1]
            if after.gap > Gap.COMMA:
                return
            is_verb = language.is_verb(tokens, position)
            if (spelling := verbs.get(token.stem)) and (
                after.word == "of" or (is_verb and (among_verbs or after.gap is Gap.SPACE))
            ):
                # In "managed vulnerability scans", what is managed is the scans.
                loose = not self._ends_phrase(tokens, stop) or (
                    spelling.words[-1:] == ("management",)
                    and (tokens[stop - 1].stem in language.stems("vague_objects") and first - position > 1)
                )
                yield Hit(Kind.SKILL, spelling.name, position, stop, Basis.STEMS, spelling.text, loose)
            if token.word in language.conjunctions or token.word == "of":
                continue
            if token.word in language.prepositions or (among_verbs and not is_verb):
                return
            opens = token.gap >= Gap.COMMA or word_at(tokens, position - 1) in language.conjunctions
            among_verbs = among_verbs or (
                opens and (language.is_past(token.word) or token.word in language.words("present_verbs"))
            )

    def _head_after(self, tokens: Tokens, first: int, stop: int, heads: dict[str, Spelling]) -> Iterator[Hit]:
        """Read "MIG and TIG welding", which share a head, and "network design and testing"."""
        language = self._language
        joined_at = None
        for position in range(stop, min(stop + self._reach, len(tokens))):
            token = tokens[position]
            if (
                token.gap > Gap.COMMA
                or token.word in language.prepositions
                or token.word in language.articles
            ):
                return
            if token.gap >= Gap.SLASH or token.word in language.conjunctions:
                if token.gap is not Gap.COMMA or token.word in language.conjunctions:
                    joined_at = position
                elif position > stop and joined_at is not None:
                    return
                if token.word in language.conjunctions:
                    continue
            if joined_at is None or not (spelling := heads.get(token.stem)):
                if joined_at is not None and language.is_past(token.word):
                    return
                continue
            follows_joint = position == joined_at or tokens[position - 1].word in language.conjunctions
            shares_head = self._ends_phrase(tokens, stop) and not follows_joint
            shares_object = follows_joint and position > stop + 1 and self._ends_phrase(tokens, position + 1)
            shares_object = shares_object and gap_before(tokens, stop) <= Gap.SPACE
            if (shares_head or shares_object) and not language.is_past(token.word):
                yield Hit(Kind.SKILL, spelling.name, first, position + 1, Basis.STEMS, spelling.text)

    def _ends_phrase(self, tokens: Tokens, stop: int) -> bool:
        word = word_at(tokens, stop)
        return (
            gap_before(tokens, stop) >= Gap.SLASH
            or word in self._language.function_words
            or word in self._language.words("empty_nouns")
            or word.endswith(("ing", "ly", "ed"))
        )


class Reorderings:
    """Finds a certificate by its words in any order: "CDL, Class A" or "Universal EPA 608 certification"."""

    def __init__(self, spellings: Iterable[Spelling], language: Language) -> None:
        self._ignored = language.words("certificate_padding")
        self._bags: dict[tuple[str, ...], Spelling] = {}
        self._known: set[str] = set()
        for spelling in spellings:
            bag = sorted({word for word in spelling.words if word not in self._ignored})
            # "A CDL" is not CDL A, so a class needs the word "class" to be moved.
            if len(bag) > 1 and ("class" in bag or all(len(word) > 1 or word.isdigit() for word in bag)):
                self._bags.setdefault(tuple(bag), spelling)
                self._known.update(bag)

    def find(self, tokens: Tokens) -> Iterator[Hit]:
        for first, opening in enumerate(tokens):
            if opening.word not in self._known or opening.text == "a":
                continue
            bag, found = {opening.word}, None
            for position in range(first + 1, min(first + _LONGEST_CERTIFICATE, len(tokens))):
                token = tokens[position]
                if token.gap >= Gap.SEPARATOR or not (
                    token.word in self._known or token.word in self._ignored
                ):
                    break
                if token.word not in self._ignored and token.word not in bag:
                    bag.add(token.word)
                    if spelling := self._bags.get(tuple(sorted(bag))):
                        found = Hit(
                            Kind.CERTIFICATION, spelling.name, first, position + 1, spelling=spelling.text
                        )
            if found:
                yield found
