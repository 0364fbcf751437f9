"""Which of a candidate's words meet which of a requirement's items, and how."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from missionmatch.reading.r1 import fold
from missionmatch_scoring.engine.holdings import Claim, Holdings, Need, Part, Profile
from missionmatch_scoring.engine.r1.matching import Item, Met, place
from missionmatch_scoring.engine.r2.prepared import PreparedRequirement
from missionmatch_scoring.engine.results import Match, TermMatch

_Found = tuple[Match, str, str]  # How, in which entry, and by which words. The least is the closest.


def meet_plainly(profile: Profile, prepared: PreparedRequirement) -> Met:
    certifications = profile.certifications
    if expiries := profile.expiries:
        day = prepared.day
        current = [claim for claim in certifications.claims if expiries.get(claim.key, day) >= day]
        certifications = Holdings(current, certifications.stems)
    met: Met = {}
    for asked, held in (
        (prepared.skills, profile.skills),
        (prepared.certifications, certifications),
        (prepared.agencies, profile.agencies),
    ):
        for item in _within_reach(asked.items, held, prepared):
            if match := _meet(item, prepared.needs[item], partial(_plainly, held)):
                met[item] = match
    return met


def meet_partly(profile: Profile, prepared: PreparedRequirement, met: Met) -> Met:
    """Match loosely, or by meaning, the skills that `met` leaves unmet."""
    matcher, loose = prepared.matcher, profile.loose_skills
    if not (matcher or loose.claims):
        return {}
    items = prepared.skills.items if matcher else _within_reach(prepared.skills.items, loose, prepared)
    if not (unmet := [item for item in items if item not in met]):
        return {}
    placements = ((place(text, prepared.skills.table, matcher), text) for text in profile.phrases if matcher)
    placed = [Claim(key, text, text) for key, text in placements if key]

    def find(day_one: bool, part: Part) -> list[_Found]:
        suggested = [] if day_one else _plainly(loose, part)
        return [
            *_plainly(profile.skills, part),
            *[(Match.LOOSE, entry, words) for _, entry, words in suggested],
            *_by_meaning(profile.skills.claims, part.keys_by_meaning),
            *(_by_meaning(placed, part.keys | part.keys_by_meaning) if placed else ()),
        ]

    found = {item: _meet(item, prepared.needs[item], partial(find, item.day_one)) for item in unmet}
    return {item: match for item, match in found.items() if match}


def _within_reach(items: Sequence[Item], held: Holdings, prepared: PreparedRequirement) -> list[Item]:
    """Leave out the items of which `held` can meet no part. That is most of them, and quick to tell."""
    keys, leads = {claim.key for claim in held.claims}, prepared.leads
    return [item for item in items if (lead := leads[item]) is None or not keys.isdisjoint(lead)]


def _meet(item: Item, need: Need, find: Callable[[Part], list[_Found]]) -> TermMatch | None:
    """The closest of the choices that are met. A choice of several parts is as close as its loosest."""
    best = None
    for wording, parts in need.choices:
        closest = []
        for part in parts:
            if not (found := find(part)):
                break
            closest.append(min(found))
        else:
            how, entry, words = closest[0]
            if len(closest) > 1:
                hows, entries, spans = zip(*closest, strict=True)
                how, entry, words = max(hows), "; ".join(dict.fromkeys(entries)), "; ".join(spans)
            match = TermMatch(how, "" if wording == item.name else wording, entry, item.name, words)
            best = min(match, best) if best else match
    return best


def _plainly(held: Holdings, part: Part) -> list[_Found]:
    keys = part.keys
    found = [
        (_closeness(part, claim), claim.entry, claim.words) for claim in held.claims if claim.key in keys
    ]
    if part.stems:
        found += [(Match.ALIAS, entry, entry) for stems, entry in held.stems if part.stems in stems]
    return found


def _closeness(part: Part, claim: Claim) -> Match:
    if claim.key != part.key:
        return Match.NARROWER
    return _spelling(claim.words, part.text) if part.text else Match.EXACT


@lru_cache(8192)
def _spelling(held: str, asked: str) -> Match:
    return Match.EXACT if fold(held) == fold(asked) else Match.ALIAS


def _by_meaning(claims: Sequence[Claim], keys: frozenset[str]) -> list[_Found]:
    return [(Match.SEMANTIC, claim.entry, claim.words) for claim in claims if claim.key in keys]
