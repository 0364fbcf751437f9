"""Marks the words that a cue governs, as "no experience with" governs a list. After medspaCy."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from missionmatch.reading.r2.mentions.kinds import Basis, Hit, Kind, Standing
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.others import others_work
from missionmatch.reading.r2.mentions.phrases import Phrases
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, item_around, word_at

_LONGEST_LABEL = 4  # words, as in "Expired IT certifications:"
_LONGEST_ASIDE = 20  # words, between a term and a cue that follows it
_FARTHEST_ANTECEDENT = 12  # words
_PSEUDO, _LOOSE = "nothing", "loose"


class Cue(NamedTuple):
    """A rule of cues.toml, which says what each field means."""

    effect: str
    direction: str
    scope: int
    terminators: frozenset[str]
    closers: frozenset[str]
    unless: frozenset[str]
    certificates_only: bool
    hands_on_only: bool


class Marks(NamedTuple):
    """For each token of a sentence."""

    standings: list[Standing]
    loose: list[bool]
    outright: list[bool]  # The token is in a clause about other people.


class _Sentence(NamedTuple):
    tokens: Tokens
    in_term: list[bool]


class Cues:
    def __init__(self, language: Language, trade: Callable[[str], str]) -> None:
        self._trade = trade
        self._language = language
        self._bridges = language.words("experience_words")
        listed = []
        for rule in language.settings("cues")["cue"]:
            cue = Cue(
                rule["effect"],
                rule.get("direction", "forward"),
                rule.get("scope", 0),
                frozenset(language.expand(f"$contrasts; {rule.get('terminators', '')}")),
                frozenset(language.expand(rule.get("closers", ""))),
                frozenset(language.expand(rule.get("unless", ""))),
                rule.get("certificates_only", False),
                rule.get("hands_on_only", False),
            )
            listed += [(phrase, cue) for phrase in language.expand(rule["phrases"])]
        self.phrases = Phrases(listed, language.words_of)

    def mark(self, tokens: Tokens, hits: Sequence[Hit], *, all_certificates: bool) -> Marks:
        """The first cue to govern a word decides it, except that "renewed" undoes "expired"."""
        marks = Marks([Standing.HELD] * len(tokens), [False] * len(tokens), [False] * len(tokens))
        sentence = _Sentence(tokens, [False] * len(tokens))
        in_name: set[int] = set()
        certificates: set[int] = set()
        at_desk: set[int] = set()
        desk_trades = self._language.words("desk_trades")
        for hit in hits:
            covered, is_spelt = range(hit.first, hit.stop), hit.basis is Basis.SPELLING
            if is_spelt or len(covered) <= 2:
                sentence.in_term[hit.first : hit.stop] = [True] * len(covered)
            if is_spelt and len(covered) > 1:
                in_name.update(covered)
            if hit.kind is Kind.CERTIFICATION:
                certificates.update(covered)
            elif hit.kind is Kind.SKILL and self._trade(hit.name) in desk_trades:
                at_desk.update(covered)
        for first, stop, cues in self.phrases.longest(tokens):
            if in_name.issuperset(range(first, stop)):  # "zero trust", "machine learning"
                continue
            for cue in cues:
                governed = self._governed(sentence, cue, first, stop)
                if cue.certificates_only and not all_certificates and certificates.isdisjoint(governed):
                    continue
                for position in governed:
                    if not (
                        cue.hands_on_only
                        and (position in at_desk or position in certificates or all_certificates)
                    ):
                        _mark(marks, position, cue)
        for run in others_work(tokens, sentence.in_term, self._language):
            for position in run:
                if marks.standings[position] in (Standing.HELD, Standing.SOMEBODY_ELSES):
                    marks.standings[position], marks.outright[position] = Standing.SOMEBODY_ELSES, True
        return marks

    def _governed(self, sentence: _Sentence, cue: Cue, first: int, stop: int) -> Sequence[int]:
        if cue.effect == _PSEUDO or (
            cue.unless and not cue.unless.isdisjoint(token.word for token in sentence.tokens[:first])
        ):
            return ()
        if cue.direction == "modifiers":
            return self._modifiers(sentence, first)
        if cue.direction == "clause":
            return list(self._clause_before(sentence.tokens, first))
        if cue.direction == "antecedent":
            return self._antecedent(sentence, first)
        if cue.direction == "backward" or (
            cue.direction == "either" and self._looks_back(sentence, cue, first, stop)
        ):
            return [*self._backward(sentence, cue, first, stop), *range(first, stop)]
        forward = list(self._forward(sentence, cue, first, stop))
        if cue.closers:
            return self._up_to_closer(sentence, cue, forward)
        return [*range(first, stop), *forward] if forward else ()

    def _up_to_closer(self, sentence: _Sentence, cue: Cue, forward: list[int]) -> list[int]:
        """Read "for the Oracle and Java teams", but not "with Office 365" or "to NIST and support staff"."""
        tokens, in_term = sentence.tokens, [*sentence.in_term, False]
        closed = 0
        for count, position in enumerate(forward, 1):
            token = tokens[position]
            if token.word in cue.closers and count > 1 and not (in_term[position] and token.text.istitle()):
                closed = count
            joint = token.word in self._language.conjunctions or gap_before(tokens, position + 1) >= Gap.COMMA
            goes_on = joint or word_at(tokens, position + 1) in self._language.conjunctions
            if (joint and not in_term[position + 1]) or (closed == count and not goes_on):
                break
        return forward[:closed]

    def _modifiers(self, sentence: _Sentence, noun: int) -> range:
        """The terms that only describe a noun, as in "AWS and Azure licences"."""
        first = noun
        while sentence.tokens[first].gap <= Gap.SLASH and (
            sentence.in_term[first - 1]
            or (
                first < noun
                and sentence.tokens[first - 1].word in self._language.conjunctions
                and first > 1
                and sentence.in_term[first - 2]
                and not sentence.tokens[first - 2].text.islower()
            )
        ):
            first -= 1
        return range(first, noun)

    def _antecedent(self, sentence: _Sentence, first: int) -> range:
        """The terms that "it" stands for in "I have not used it": the nearest, unless a name comes first."""
        tokens, in_term = sentence
        for last in range(first - 1, max(first - _FARTHEST_ANTECEDENT, 0) - 1, -1):
            if in_term[last]:
                start = last
                while tokens[start].gap <= Gap.SLASH and (
                    in_term[start - 1] or (tokens[start - 1].word == "or" and in_term[start - 2])
                ):
                    start -= 1
                return range(start, last + 1)
            if len(tokens[last].text) > 1 and tokens[last].text[0].isupper():
                break
        return range(0)

    def _looks_back(self, sentence: _Sentence, cue: Cue, first: int, stop: int) -> bool:
        """Whether the cue is about what came before it: "CISSP (in progress)", but not "Expired: CISSP"."""
        tokens = sentence.tokens
        if first == 0 or self._label_end(tokens, first, stop):
            return False
        item = item_around(tokens, first)
        if cue.certificates_only:
            return any(sentence.in_term[item.start : first]) or not any(sentence.in_term[stop : item.stop])
        return all(self._is_padding(tokens[position].word) for position in range(stop, item.stop))

    def _label_end(self, tokens: Tokens, first: int, stop: int) -> int | None:
        """Where the list begins, if the cue is in a label that a colon ends."""
        item = item_around(tokens, first)
        is_label = gap_before(tokens, item.stop) is Gap.COLON and item.stop - stop < _LONGEST_LABEL
        return item.stop if is_label and not tokens[item.stop].word.isdigit() else None

    def _forward(self, sentence: _Sentence, cue: Cue, first: int, stop: int) -> Iterator[int]:
        tokens, language = sentence.tokens, self._language
        listed_from = None if cue.closers else self._label_end(tokens, first, stop)
        others = 0
        for position in range(stop, len(tokens)):
            token, previous = tokens[position], tokens[position - 1].word
            if token.depth < tokens[first].depth:
                return
            if listed_from is not None:
                if position > listed_from and token.gap >= Gap.COMMA and self._opens_label(tokens, position):
                    return
                if token.word in language.words("contrasts") or token.word in language.words("strengths"):
                    return
                yield position
                continue
            if token.gap > Gap.BRACKET and token.depth == tokens[first].depth:
                introduces = token.gap is not Gap.SEPARATOR and (
                    position == stop or previous in self._bridges
                )
                if not introduces:
                    return
            if token.word in cue.terminators and not sentence.in_term[position]:
                bridged = token.word in language.prepositions and (
                    position == stop or previous in self._bridges
                )
                if cue.closers or not bridged:
                    return
            if position > stop and self._opens_clause(tokens, stop, position):
                return
            if sentence.in_term[position] or token.gap is Gap.COMMA:
                others = 0
            if not sentence.in_term[position] and not self._is_padding(token.word):
                others += 1
                if others > cue.scope:
                    return
            yield position

    def _backward(self, sentence: _Sentence, cue: Cue, first: int, stop: int) -> range:
        """The item before the cue, or the whole list when the cue says "both" or "all"."""
        tokens, language = sentence.tokens, self._language
        if first == 0:
            return range(0)
        item = item_around(tokens, first)
        plural = any(tokens[position].word in language.words("whole_list") for position in item)
        start = first
        while start and first - start < _LONGEST_ASIDE and not any(sentence.in_term[start:first]):
            before = item_around(tokens, start - 1)
            aside = tokens[before.start].depth > 0
            words = range(before.start, start)
            start = before.start
            if not aside and not all(self._is_padding(tokens[position].word) for position in words):
                break
        if plural:
            while start and tokens[start].gap is not Gap.COLON:
                start -= 1
            return range(start, first)
        joints = [
            position
            for position in range(start, first)
            if tokens[position].word in language.conjunctions and not sentence.in_term[position]
            if any(sentence.in_term[position:first])
        ]
        return range(max(joints, default=start), first)

    def _clause_before(self, tokens: Tokens, first: int) -> Iterator[int]:
        """The subject of "was handled by": back to the word or the mark that opens its clause."""
        for position in range(first - 1, -1, -1):
            if word_at(tokens, position) in self._language.words("clause_openers"):
                return
            yield position
            if tokens[position].gap > Gap.COMMA:
                return

    def _opens_clause(self, tokens: Tokens, stop: int, position: int) -> bool:
        """A new verb ends a cue, as in "no welding, and poured concrete"."""
        language, token = self._language, tokens[position]
        joined = token.gap is Gap.COMMA or tokens[position - 1].word == "and"
        return joined and language.is_past(token.word) and not language.is_past(tokens[stop].word)

    def _opens_label(self, tokens: Tokens, position: int) -> bool:
        item = item_around(tokens, position)
        return len(item) <= _LONGEST_LABEL and gap_before(tokens, item.stop) is Gap.COLON

    def _is_padding(self, word: str) -> bool:
        return word in self._language.words("cue_padding") or word[:1].isdigit()


def _mark(marks: Marks, position: int, cue: Cue) -> None:
    if cue.effect == _LOOSE:
        marks.loose[position] = True
    elif marks.standings[position] is (Standing.EXPIRED if cue.effect == Standing.HELD else Standing.HELD):
        marks.standings[position] = Standing(cue.effect)
        marks.outright[position] = cue.direction == "clause"
