"""Weighs each claim to a skill against the rest of the résumé, as a recruiter does.

A salesperson's résumé can name every tool that a posting asks for. The words are the same as an operator's,
and only the job, the verbs and the company that the words keep tell the two apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.mentions.kinds import Basis
from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.mentions.tokens import Gap, Tokens
from missionmatch.reading.r2.resume.acronyms import is_redefined
from missionmatch.reading.r2.resume.claims import LACKING, RULED_OUT, SUGGESTED, Claim
from missionmatch.reading.r2.resume.passages import Sentence

_OTHER_SENSE = "The word has another sense, and nothing else of this trade is named."
_DISOWNED = "Elsewhere the résumé says that it is not held, or is somebody else's work."
_OTHER_WORK = "The job is in another line of work, and the words do not say that the person did this."
_SECOND_HAND = "In the jobs, this trade is only sold, arranged or done by others."
_LONGEST_OBJECT = 6  # words


def weigh(claims: Sequence[Claim], sentences: Sequence[Sentence], language: Language) -> None:
    _refuse_other_senses(claims, language)
    _refuse_outside_occupation(claims, sentences, language)
    _refuse_arranged_work(claims, language)
    _refuse_disowned(claims, language)
    _refuse_second_hand_trades(claims, language)


def _refuse_other_senses(claims: Sequence[Claim], language: Language) -> None:
    """An everyday word, such as "Chef" or "routing", needs other terms of its trade.

    One that a sentence uses in another sense keeps that sense, unless the person is said to have done it.
    """
    sure = _by_trade(
        c for c in claims if c.is_full and c.hit.basis is not Basis.STEMS and not c.hit.needs_trade
    )
    ruled_out = {claim.hit.name for claim in claims if claim.refusal == RULED_OUT}
    ruled_out -= {
        claim.hit.name for claim in claims if claim.is_full and is_done(claim, language, by_title=False)
    }
    redefined = {(claim.hit.name, _written(claim)) for claim in claims if is_redefined(claim, language)}
    for claim in claims:
        if claim.hit.name in ruled_out or (claim.hit.name, _written(claim)) in redefined:
            claim.refusal = claim.refusal or RULED_OUT
        if claim.hit.needs_trade and not claim.refusal:
            if not sure[claim.trade]:
                claim.refusal = _OTHER_SENSE
            elif len(sure[claim.trade]) < language.limits["terms_that_show_a_trade"]:
                claim.doubt = claim.doubt or SUGGESTED


def _written(claim: Claim) -> str:
    return " ".join(token.word for token in claim.sentence.passage.tokens[claim.hit.first : claim.hit.stop])


def _refuse_outside_occupation(
    claims: Sequence[Claim], sentences: Sequence[Sentence], language: Language
) -> None:
    """In a recruiter's job, "Python" needs a verb such as "wrote"."""
    trades: dict[int | None, set[str]] = {}
    for each in sentences:
        if each.row.names_job and each.row.job is not None and not each.for_agencies:
            for _, _, found in language.occupations.longest(each.passage.tokens):
                trades.setdefault(each.row.job, set()).update(*found)
    for claim in claims:
        own = trades.get(claim.sentence.row.job)
        if (
            own
            and claim.trade
            and claim.trade not in own
            and not claim.refusal
            and not is_done(claim, language)
        ):
            claim.refusal = _OTHER_WORK


def _refuse_arranged_work(claims: Sequence[Claim], language: Language) -> None:
    """Whatever its title, a job is beside a trade if it mostly schedules or tracks that trade's work."""
    named: dict[tuple[int | None, str], list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.in_job and _is_hands_on(claim, language):
            named[claim.sentence.row.job, claim.trade].append(claim)
    for found in named.values():
        if any(claim.sentence.row.names_job and not claim.refusal for claim in found):
            continue
        sentences = {id(claim.sentence): claim for claim in found if claim.hit.basis is Basis.SPELLING}
        arranged = sum(
            claim.sentence.passage.tokens[0].stem in language.stems("arranging")
            for claim in sentences.values()
        )
        done = {id(claim.sentence) for claim in found if not claim.refusal and is_done(claim, language)}
        if arranged > 1 and arranged * 2 >= len(sentences) and arranged > len(done):
            for claim in found:
                claim.refusal = claim.refusal or ("" if is_done(claim, language) else _OTHER_WORK)


def _refuse_disowned(claims: Sequence[Claim], language: Language) -> None:
    """A list of skills, or an implication, does not outweigh what the résumé says outright."""
    counted = _by_trade(claim for claim in claims if claim.in_job and not claim.refusal)
    shown = {key for claim in claims if claim.in_job and claim.is_full for key in claim.keys}
    named = [claim for claim in claims if claim.refusal and claim.hit.basis is not Basis.IMPLICATION]
    lacking = {
        fold(claim.hit.name)
        for claim in named
        if claim.hit.standing in LACKING and claim.hit.basis is Basis.SPELLING
    }
    others = {
        fold(claim.hit.name)
        for claim in named
        if claim.in_job
        and (claim.hit.outright or len(counted[claim.trade]) < language.limits["terms_that_show_a_trade"])
    } - shown
    refused = {fold(claim.hit.name) for claim in named if claim.in_job} - shown
    for claim in claims:
        key = fold(claim.hit.name)
        if (
            (key in lacking and claim.hit.basis is not Basis.SPELLING)
            or (key in others and not claim.in_job)
            or (key in refused and claim.doubt and not claim.in_job)
        ):
            claim.refusal = claim.refusal or _DISOWNED


def _refuse_second_hand_trades(claims: Sequence[Claim], language: Language) -> None:
    """When most of a trade's terms in the jobs are not the person's own, the rest need a verb too."""
    named = [claim for claim in claims if claim.in_job and claim.hit.basis is not Basis.IMPLICATION]
    counted = _by_trade(claim for claim in claims if claim.in_job and claim.is_full)
    refused = _by_trade(claim for claim in named if claim.refusal and claim.refusal != _OTHER_SENSE)
    for claim in claims:
        theirs = refused[claim.trade] - counted[claim.trade]
        outweighed = len(theirs) >= max(
            len(counted[claim.trade]), language.limits["terms_that_show_a_trade"] - 1
        )
        if outweighed and _is_hands_on(claim, language) and not is_done(claim, language):
            claim.refusal = claim.refusal or _SECOND_HAND


def _is_hands_on(claim: Claim, language: Language) -> bool:
    return bool(claim.trade) and claim.trade not in language.words("desk_trades")


def is_done(claim: Claim, language: Language, *, by_title: bool = True) -> bool:
    """Whether the words say that the person did it: "drove a forklift", or "built reports in Tableau"."""
    tokens, hit = claim.sentence.passage.tokens, claim.hit
    if claim.sentence.row.names_job:
        return by_title
    if hit.basis is not Basis.SPELLING and _is_deed(tokens, hit.first, language):
        return True
    by_means = False
    for position in range(hit.first - 1, max(hit.first - _LONGEST_OBJECT - 2, -1), -1):
        token = tokens[position]
        if tokens[position + 1].gap > Gap.BRACKET:
            break
        if token.word in language.words("using"):
            return True
        if token.stem in language.stems("doing") and language.is_verb(tokens, position):
            return True
        if token.word in language.words("by_means"):
            by_means = True
        elif token.word in language.prepositions and not by_means:
            break
    return False


def _is_deed(tokens: Tokens, position: int, language: Language) -> bool:
    token = tokens[position]
    return language.is_verb(tokens, position) and (
        language.is_past(token.word) or token.stem in language.stems("doing")
    )


def _by_trade(claims: Iterable[Claim]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = defaultdict(set)
    for claim in claims:
        names[claim.trade].add(claim.hit.name)
    return names
