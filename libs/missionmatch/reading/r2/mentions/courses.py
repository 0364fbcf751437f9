"""Tells a course for a certificate from the certificate: "CCNA training" holds none."""

from collections.abc import Sequence

from missionmatch.reading.r2.mentions.kinds import Hit, Kind, Standing
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens, gap_before, word_at


def deny_courses(tokens: Tokens, hits: Sequence[Hit], language: Language) -> None:
    """A certificate that its course earns, as OSHA 30 is, stays held. So does one that was passed."""
    for hit in hits:
        if (
            hit.kind is Kind.CERTIFICATION
            and hit.standing is Standing.HELD
            and not hit.expires_on
            and (_heads_course(tokens, hit, language) or _follows_course(tokens, hit, language))
            and language.words("earned_by_a_course").isdisjoint(language.words_of(hit.name))
            and not any(language.phrases("exam_passed").every(tokens[hit.stop :]))
        ):
            hit.standing, hit.course_only = Standing.DENIED, True


def _heads_course(tokens: Tokens, hit: Hit, language: Language) -> bool:
    """As in "CISSP online course" and "Security+ (Udemy)"."""
    position = hit.stop
    while word_at(tokens, position) in language.words("course_padding"):
        position += 1
    gaps = {gap_before(tokens, at) for at in range(hit.stop, position + 1)}
    return max(gaps) <= Gap.BRACKET and Gap.COMMA not in gaps and _is_course(tokens, position, language)


def _follows_course(tokens: Tokens, hit: Hit, language: Language) -> bool:
    """As in "trained for the CCNA". Under the label "Training:" people list what they hold."""
    position = hit.first - 1
    while word_at(tokens, position) in language.articles or word_at(tokens, position) in language.words(
        "issuers"
    ):
        position -= 1
    if word_at(tokens, position) in ("course", "class"):
        return tokens[position + 1].gap is Gap.COLON and not position
    return word_at(tokens, position) in ("in", "for", "on") and _is_course(tokens, position - 1, language)


def _is_course(tokens: Tokens, position: int, language: Language) -> bool:
    """The "Class" of "CDL Class A" is no course."""
    graded = word_at(tokens, position) == "class" and 0 < len(word_at(tokens, position + 1)) <= len("IV")
    return word_at(tokens, position) in language.words("course_words") and not graded
