"""Finds the words about other people's work: "engineers who configure it", or "the vendor's designs"."""

from collections.abc import Iterator, Sequence

from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, word_at

_LONGEST_SUBJECT = 5  # words, as in "the customer's senior network engineers"


def others_work(tokens: Tokens, in_term: Sequence[bool], language: Language) -> Iterator[range]:
    """Yield each clause whose subject is somebody else, and each thing that somebody else owns."""
    others = language.words("other_people")
    for position, token in enumerate(tokens[:-1]):
        if token.word not in others or _is_writers_own(tokens, position, language):
            continue
        after = position + 1
        if token.text.endswith(("'", "’", "'s", "’s")):
            if token.word in language.words("people") and not (in_term[position] and token.text[-1] == "s"):
                yield range(after, _phrase_end(tokens, after, language))
        elif _has_relative(tokens, position, language) or _is_subject(tokens, position, language):
            owned = word_at(tokens, after + 1) == "my"  # "The shop makes my maps"
            yield range(after, _clause_end(tokens, after + 1 + owned, language))


def _has_relative(tokens: Tokens, position: int, language: Language) -> bool:
    """A relative clause is the writer's own in "Welder who reads prints", which has no "the" before it."""
    relative = tokens[position + 1]
    if relative.gap > Gap.COMMA or relative.word not in language.words("relatives"):
        return False
    if word_at(tokens, position + 2) in language.words("writer"):
        return False
    if tokens[position].word in language.words("people"):
        return True
    before = {token.word for token in tokens[max(position - _LONGEST_SUBJECT, 0) : position]}
    return not before.isdisjoint(language.words("definite")) and position > 1


def _is_subject(tokens: Tokens, position: int, language: Language) -> bool:
    """Whether the noun opens a clause and a verb follows it, as in "; the contractor does the wiring"."""
    verb = tokens[position + 1]
    if verb.gap is not Gap.SPACE or not verb.text.islower():
        return False
    listed = verb.word in language.words("others_verbs") or language.is_past(verb.word)
    if not (listed or _takes_an_object(tokens, position, language)):
        return False
    first = position
    while position - first < _LONGEST_SUBJECT:
        if tokens[first].gap >= Gap.COMMA or tokens[first - 1].word in language.words("subordinators"):
            break
        first -= 1
        if tokens[first].word in language.prepositions or language.is_past(tokens[first].word):
            return False
    else:
        return False
    opener = tokens[first].word
    subordinate = first > 0 and tokens[first - 1].word in language.words("subordinators")
    if tokens[position].word in language.words("people"):
        return subordinate or first == position or opener in language.words("definite")
    if opener in ("my", "a") and tokens[position].word in language.words("workmates"):
        return True
    definite = not language.words("definite").isdisjoint(token.word for token in tokens[first : first + 2])
    return definite or (subordinate and opener in language.articles)


def _takes_an_object(tokens: Tokens, position: int, language: Language) -> bool:
    """Any verb will do in "the platform team deploys our code". A bare "our team" may be the writer's."""
    bare = tokens[position].word in language.words("groups") and (
        word_at(tokens, position - 1) in language.articles
    )
    following = word_at(tokens, position + 2)
    return (
        not bare
        and tokens[position + 1].word.endswith("s")
        and (following in language.articles or following == "after")
        and tokens[position + 2].gap is Gap.SPACE
    )


def _is_writers_own(tokens: Tokens, position: int, language: Language) -> bool:
    """Whoever "led the team that built it" or says "my crew" has a share in the work."""
    if word_at(tokens, position - 1) == "my" and tokens[position].word in language.words("workmates"):
        return False
    before = tokens[max(position - _LONGEST_SUBJECT - 1, 0) : position]
    for token in reversed(before):
        if token.word in language.words("belonging"):
            return True
        if (
            token.gap >= Gap.COMMA
            or token.word in language.words("subordinators")
            or token.word in ("for", "to", "with", "by", "from")
        ):
            break
    return False


def _clause_end(tokens: Tokens, position: int, language: Language) -> int:
    while gap_before(tokens, position) <= Gap.BRACKET:
        word = tokens[position].word
        resumes = word == "and" and tokens[position].gap is Gap.COMMA and position + 1 < len(tokens)
        if (
            word in language.words("writer")
            or word == "but"
            or (resumes and language.is_verb(tokens, position + 1))
        ):
            break
        position += 1
    return min(position, len(tokens))


def _phrase_end(tokens: Tokens, position: int, language: Language) -> int:
    while gap_before(tokens, position) <= Gap.SLASH and tokens[position].word not in language.function_words:
        position += 1
    return position
