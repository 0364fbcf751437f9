"""Judges whether a person works in a posting's trade, and reads their words accordingly.

Someone in the trade uses more of its words than the posting does, and says that they did the work. They get
the benefit of other wordings. Someone outside it who repeats the posting's words does not get the skills.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.lexicon import Basis, Kind, Lexicon
from missionmatch.reading.r2.mentions.kinds import Hit
from missionmatch.reading.r2.resume.claims import Claim
from missionmatch.reading.r2.resume.fields import keys_of, telling_title, title_stems
from missionmatch.reading.r2.resume.passages import Sentence
from missionmatch.reading.r2.resume.support import is_done
from missionmatch.scoring.v1.types_pb2 import RequiredSkill, Requirement

_OUTSIDE = "The posting's words are there, but the jobs show no other sign of its trade."
_LIKELY = "It is not named. The jobs show other work of the same kind, so ask."
_ANY_TRADE = ("office", "languages")


@dataclass(frozen=True, slots=True)
class Signs:
    """What a résumé shows of one requirement's trade, beyond the requirement's own words."""

    done: int  # Required skills that a job says the person did.
    kin: int  # Other terms, in the jobs, of the required skills' families.
    related: int  # Other terms, anywhere, of their trades.
    titled: bool  # A job's title shares a word with the posting's, or names a required skill.
    rival: int  # Terms of the commonest other trade, in the jobs that name the required skills.
    refused: int  # Required skills that are named, and are somebody else's or in another sense.


def find_signs(
    requirement: Requirement, claims: Sequence[Claim], sentences: Sequence[Sentence], lexicon: Lexicon
) -> Signs | None:
    """None when there is too little to judge by, or when the posting asks only for what any trade has."""
    senses, language = lexicon.finder.senses, lexicon.finder.language
    required = [skill for skill in requirement.skills if skill.mandatory]
    names = {
        name for skill in required for name in _names(skill, lexicon) if senses.trade(name) not in _ANY_TRADE
    }
    told = sum(
        len(each.passage.tokens) for each in sentences if each.row.job is not None and not each.row.names_job
    )
    if len(names) < 2 or told < language.limits["words_that_describe_a_career"]:
        return None
    needed = set[str]().union(*(keys_of(skill, lexicon) for skill in required))
    asked = needed.union(map(fold, names), *(keys_of(skill, lexicon) for skill in requirement.skills))
    echoed = {
        (id(claim.sentence), position)
        for claim in claims
        if fold(claim.hit.name) in asked and claim.hit.basis is not Basis.IMPLICATION
        for position in range(claim.hit.first, claim.hit.stop)
    }
    sure = [
        claim
        for claim in claims
        if not (claim.refusal or claim.hit.loose or claim.hit.needs_trade) and claim.trade not in _ANY_TRADE
    ]
    others = [
        claim
        for claim in sure
        if fold(claim.hit.name) in lexicon.table(Kind.SKILL)
        if echoed.isdisjoint((id(claim.sentence), at) for at in (claim.hit.first, claim.hit.stop - 1))
    ]
    families, trades = set(map(senses.family, names)), set(map(senses.trade, names))
    title = telling_title([requirement], lexicon)
    shown = [claim for claim in sure if claim.in_job and claim.keys & needed]
    # An earlier career says nothing against the job that names the skills.
    jobs = {claim.sentence.row.job for claim in shown} or {claim.sentence.row.job for claim in sure} - {None}
    elsewhere = {
        (c.trade, c.hit.name) for c in sure if c.sentence.row.job in jobs and c.trade not in (*trades, "")
    }
    done = [claim for claim in shown if is_done(claim, language)]
    return Signs(
        rival=max(Counter(trade for trade, _ in elsewhere).values(), default=0),
        refused=len(
            {c.hit.name for c in claims if c.refusal and (c.keys & needed or fold(c.hit.name) in needed)}
        ),
        done=min(len({claim.hit.name for claim in done}), len({id(claim.sentence) for claim in done})),
        kin=len(
            {
                c.hit.name
                for c in others
                if c.in_job and (c.keys & needed or senses.family(c.hit.name) in families)
            }
        ),
        related=len({c.hit.name for c in others if c.trade in trades and not c.sentence.is_study}),
        titled=any(claim.sentence.row.names_job for claim in shown)
        or any(
            token.stem in title
            for each in sentences
            if each.row.names_job and not each.for_agencies
            for token in each.passage.tokens
        ),
    )


def is_in_trade(signs: Signs | None, lexicon: Lexicon) -> bool:
    """Strong signs settle it. Weak ones will do while nothing points to another trade."""
    limits = lexicon.finder.language.limits
    if signs is None or 2 * signs.done + signs.kin >= limits["strong_signs_of_a_trade"]:
        return True
    enough = limits["terms_that_show_a_trade"]
    if signs.rival > enough or (signs.refused > 1 and signs.related <= signs.refused * (enough + 1)):
        return False
    if signs.kin >= enough or (signs.done > 1 and signs.related > 0):
        return True
    if signs.titled:
        return signs.done + signs.kin > 0 and signs.done + signs.related > enough
    return signs.done + signs.kin > enough or (signs.done > 0 and signs.related > 2 * enough)


def refuse_echoes(claims: Sequence[Claim], kept: set[str]) -> None:
    """Refuse what is asked, unless it is `kept` by a requirement whose trade the person is in."""
    for claim in claims:
        if claim.asked and claim.trade not in _ANY_TRADE and claim.keys.isdisjoint(kept):
            claim.refusal = claim.refusal or _OUTSIDE


def other_wordings(
    requirement: Requirement,
    signs: Signs | None,
    claims: Sequence[Claim],
    sentences: Sequence[Sentence],
    lexicon: Lexicon,
) -> Iterator[Claim]:
    """For someone plainly in the trade, a required activity is shown by its telling words, anywhere in a job.

    If several are still not shown, they are likelier worded otherwise than lacking, and are loose.
    """
    limits = lexicon.finder.language.limits
    required = [skill for skill in requirement.skills if skill.mandatory]
    lacking = [skill for skill in required if not _is_met(skill, claims, lexicon)]
    plainly = signs and signs.done + signs.kin > limits["terms_that_show_a_trade"] and signs.done
    if not plainly or len(lacking) * 3 > len(required) * 2:
        return
    shown = [claim for claim in claims if claim.in_job and claim.is_full and claim.asked]
    jobs = {claim.sentence.row.job for claim in shown}
    within = [each for each in sentences if each.row.job in jobs and not each.for_agencies]
    field = title_stems([requirement], lexicon) | set(lexicon.stems(required[0].name).split())
    unshown = []
    for skill in lacking:
        keys = keys_of(skill, lexicon)
        if any(claim.refusal and (claim.keys & keys or fold(claim.hit.name) in keys) for claim in claims):
            continue
        parts = [
            part
            for part in lexicon.read_asked(Kind.SKILL, skill.name).choices[-1]
            if not _holds(part, claims, lexicon)
        ]
        if not all(_is_activity(part, lexicon) for part in parts):
            continue
        found = [_telling_words(part, field, within, lexicon) for part in parts]
        if all(found):
            yield from filter(None, found)
        else:
            unshown.append(parts)
    for parts in unshown if len(unshown) > 1 and shown else ():
        yield from (_claim(part, shown[0].sentence, shown[0].hit, lexicon, _LIKELY) for part in parts)


def _telling_words(
    part: str, field: set[str], sentences: Sequence[Sentence], lexicon: Lexicon
) -> Claim | None:
    """In "helicopter maintenance", asked of an aircraft mechanic, only "helicopter" tells anything."""
    language = lexicon.finder.language
    telling = set(lexicon.stems(part).split()) - field - language.stems("untelling_words")
    for each in sentences if telling else ():
        passage = each.passage
        places = [
            at
            for at, token in enumerate(passage.tokens)
            if token.stem in telling and passage.claimed[at] and not passage.hedged[at]
        ]
        if 2 * len({passage.tokens[at].stem for at in places}) >= len(telling):
            return _claim(part, each, Hit(Kind.SKILL, part, places[0], places[-1] + 1), lexicon)
    return None


def _claim(part: str, sentence: Sentence, at: Hit, lexicon: Lexicon, doubt: str = "") -> Claim:
    table = lexicon.table(Kind.SKILL)
    term = table.read(part)
    hit = Hit(Kind.SKILL, term.canonical or part, at.first, at.stop, Basis.IMPLICATION)
    return Claim(sentence, hit, "", table.satisfies(term.key), asked=True, doubt=doubt)


def _is_activity(part: str, lexicon: Lexicon) -> bool:
    """A product or a standard has a name, and whoever has used one names it."""
    mentions = lexicon.read_entry(Kind.SKILL, part).mentions
    names = [each.name for each in mentions if each.basis is Basis.SPELLING] or [part[0].lower() + part[1:]]
    return all(name.split()[-1].islower() and not name.split()[0].istitle() for name in names)


def _is_met(skill: RequiredSkill, claims: Sequence[Claim], lexicon: Lexicon) -> bool:
    readings = (lexicon.read_asked(Kind.SKILL, text) for text in (skill.name, *skill.alternatives))
    return any(
        all(_holds(part, claims, lexicon) for part in choice) for each in readings for choice in each.choices
    )


def _holds(part: str, claims: Sequence[Claim], lexicon: Lexicon) -> bool:
    key = lexicon.table(Kind.SKILL).read(part).key
    return any(claim.is_full and key in claim.keys for claim in claims)


def _names(skill: RequiredSkill, lexicon: Lexicon) -> set[str]:
    readings = (lexicon.read_entry(Kind.SKILL, text) for text in (skill.name, *skill.alternatives))
    return {
        each.name
        for reading in readings
        for each in reading.mentions
        if each.kind is Kind.SKILL and each.basis is not Basis.IMPLICATION
    }
