"""The words of a clearance: revision 1's, and those for dates, tiers, hopes and denials."""

import re
import unicodedata
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from missionmatch.reading.r1 import clearance_words as r1
from missionmatch.reading.r2.mentions.dates import find_dates


class Kind(Enum):
    LEVEL = auto()
    POLYGRAPH = auto()
    SCI = auto()  # Apart from a level, as in "TS, SCI pending".
    NOUN = auto()  # "clearance"
    TIER = auto()
    MARK = auto()  # It says something of a level or a polygraph. The meaning says what.
    DATE = auto()  # The meaning is the last day that it could be.
    LINK = auto()
    BREAK = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Token(NamedTuple):
    kind: Kind
    meaning: str
    start: int
    end: int


def _all(*choices: str) -> str:
    """Every phrase that takes one of each list of choices, where "-" is nothing."""
    phrases = product(*(choice.split(", ") for choice in choices))
    return ", ".join(" ".join(part for part in parts if part != "-") for parts in phrases)


def _table(kind: Kind, **meanings: str) -> dict[tuple[str, ...], tuple[Kind, str]]:
    return {
        tuple(phrase.split()): (kind, meaning.strip("_"))
        for meaning, phrases in meanings.items()
        for phrase in phrases.split(", ")
    }


_INHERITED = {
    r1.Kind.LEVEL: Kind.LEVEL,
    r1.Kind.POLYGRAPH: Kind.POLYGRAPH,
    r1.Kind.STATUS: Kind.MARK,
    r1.Kind.LINK: Kind.LINK,
    r1.Kind.FILLER: Kind.FILLER,
}
_GET = (
    "obtain, get, acquire, attain, gain, receive, secure, pass, take, undergo, complete, apply for, sit for"
)
_PHRASES = {
    **{
        phrase: (_INHERITED[token.kind], token.meaning)
        for phrase, token in r1.LEXICON.items()
        if token.kind in _INHERITED
    },
    **_table(
        Kind.LEVEL,
        ts_sci=_all(
            "ts, top secret, top secret ts",
            "-, with, with access to",
            "sensitive, special, secret",
            "compartmented, compartmental, compartmentalized",
            "information, intelligence",
            "-, sci, ts sci",
        ),
        public_trust=_all("dhs, cbp, ice, uscis, tsa, fema", "eod, entry on duty, suitability, fitness")
        + ", entry on duty determination, position of trust, suitability determination",
    ),
    **_table(Kind.SCI, sci="sci, sensitive compartmented information"),
    **_table(Kind.POLYGRAPH, full_scope="full poly, full polygraph", any="polygraphs, polygraphed"),
    **_table(Kind.NOUN, clearance="clearance, clearence, access authorization", cleared="cleared"),
    **_table(
        Kind.TIER,
        _1="t1, tier 1, tier i, low risk, naci",
        _2="t2, t2s, t2r, tier 2, tier 2s, tier ii, moderate risk, medium risk, moderate, mbi, 5c",
        _4="t4, t4r, tier 4, tier iv, high risk, high, 6c",
    ),
    **_table(
        Kind.MARK,
        active="currently hold, currently holding, currently possess, currently maintain, in access, "
        "active or current, current or active, active current, reactivated, reinstated",
        interim="interims, interim or final, final or interim, interim or active, active or interim, "
        "temporary",
        pending="under investigation, in adjudication, underway, under way, submitted, initiated, awaiting, "
        "application submitted, scheduled, planned, upcoming, applied for, being processed, under review, "
        "sf 86 submitted, in the process of obtaining, under adjudication, being adjudicated, "
        + _all("result, results", "pending, awaited"),
        ended="inactive, previous, previously, prior, former, formerly, past, debriefed, read out, ended, "
        "deactivated, no longer active, not active, not currently active, last active, last used, last held, "
        "out of access, no longer held, no longer hold, reinstatable, "
        + _all("eligible for, available for", "reinstatement, reactivation"),
        revoked="revoked, suspended, denied, terminated, withdrawn",
        past="held, had, maintained, possessed",
        holds="hold, holds, holding, holder, possess, possesses, possessing, have, has, maintain, maintains, "
        "maintaining, carry, granted, obtained, adjudicated, awarded, issued",
        until="expires, expire, expiring, expiration, expiry, exp, through, thru, until, valid through, "
        "valid to",
        hoped=_all("able to, ability to, eligible to, eligibility to, willing to, willingness to", _GET)
        + ", obtain, obtaining, obtainable, attain, acquire, clearable, seeking, pursuing, able to, "
        "ability to, willing, willing to, willingness to, eligible for, eligibility for, qualify for, "
        "sponsor, sponsorship, sponsored, upgrade to, upgradable to, upgradeable to, subject to, undergo, "
        "submit to, processed for, consent to, required to obtain, after hire, after start, "
        "after starting, can get, capable of obtaining, be granted, requested, booked, inconclusive, "
        "being upgraded to, upgrading to, put in for, nominated for, "
        + _all("investigation", "open, opened, started, begun, ongoing"),
        eligible="eligible, eligibility, elig",
        no="no, not, never, without, non, w o, lack, don t, haven t, none, neither, nor",
        preferred="preferred, desired, desirable, a plus, nice to have, preferably, ideally, preference, "
        "a bonus, advantageous, beneficial, an advantage, helpful",
        start=_all("to, at, prior to, before, upon", "start, starting, begin, hire, apply, be considered")
        + ", on day one, day one, at time of hire, at the time of hire, on the first day",
        higher="or higher, or above, or greater, or better, and above, and higher, at least, minimum, min",
    ),
    **_table(Kind.LINK, link="but, while", either="or, and or"),
    **_table(
        Kind.FILLER,
        ordinary="i, am, is, are, be, been, was, my, of, in, on, to, by, as of, since, from, for, must, "
        "will, currently, presently, valid, in good standing, in scope, within scope, inscope, enrolled, "
        "enrollment, continuous vetting, continuous evaluation, cv, ce, last, updated, renewed, completed, "
        "taken, passed, favorable, favorably, successfully, date, dated, investigation, reinvestigation, "
        "background, periodic, pr, ppr, closed, determination, suitability, eod, diss, jpas, "
        "scattered castles, verifiable, requires, need, needs, needed, type, risk, present, fully, "
        "taken a, to date, si, tk, g, hcs, cannot sponsor, can not sponsor, not sponsor, not sponsoring, "
        "no sponsorship, unable to sponsor, not able to sponsor, ability to maintain, able to maintain, "
        "adjudication, no interim, no interim yet, no interims, acceptable, accepted, considered, ok, "
        "okay, fine, existing, us citizen, u s citizen, united states, national, upgrade, "
        + _all(
            "reinvestigation, renewal",
            "pending, submitted, initiated, underway, scheduled, in progress, in process",
        ),
        grantor="army, navy, air force, usaf, usmc, marine corps, coast guard, military, va, treasury, "
        "cbp, ice, uscis, tsa, fema, faa, hhs, cms, nih, ssa, usda, nasa, uspto, "
        "department of homeland security, department of justice, veterans affairs",
    ),
}
_LONGEST = max(map(len, _PHRASES))
_OPENINGS = frozenset(phrase[:length] for phrase in _PHRASES for length in range(1, len(phrase) + 1))

# A dot inside or after initials, as in "U.S. citizen", ends nothing.
_PIECE = re.compile(
    r"(?P<word>[^\W_]+|[&+?<>])|(?P<mark>[,;:()\[\]|•·\t]|(?<!\b\w)(?<!exp)\.(?!\w)|"
    r" [-–—]+ |—)",
    re.IGNORECASE,
)
_SIGNS = {"&": "and", "+": "plus"}


def tokenise(text: str) -> list[Token]:
    """Take the longest known phrase at each word, so that "top secret" is never "secret"."""
    tokens, start = [], 0
    for period in find_dates(text):
        tokens += _words(text, start, period.start)
        tokens.append(Token(Kind.DATE, period.last.isoformat(), period.start, period.end))
        start = period.end
    return tokens + _words(text, start, len(text))


def _words(text: str, start: int, stop: int) -> list[Token]:
    pieces = list(_PIECE.finditer(text, start, stop))
    spelt = [_SIGNS.get(piece[0]) or unicodedata.normalize("NFKC", piece[0]).casefold() for piece in pieces]
    tokens, position = [], 0
    while position < len(pieces):
        piece = pieces[position]
        if piece.lastgroup == "mark":
            kind, meaning, last = Kind.BREAK, piece[0].strip(" "), position
        else:
            kind, meaning, last = _longest_phrase(spelt, position)
        tokens.append(Token(kind, meaning, piece.start(), pieces[last].end()))
        position = last + 1
    return tokens


def _longest_phrase(spelt: list[str], start: int) -> tuple[Kind, str, int]:
    """A level's own name may run through brackets, as in "Top Secret (TS)/SCI"."""
    found = (Kind.UNKNOWN, spelt[start], start)
    phrase: tuple[str, ...] = ()
    bracketed = inside = False
    for position in range(start, min(start + _LONGEST + 4, len(spelt))):
        if spelt[position] in ("(", ")"):
            bracketed, inside = True, spelt[position] == "("
            continue
        phrase += (spelt[position],)
        if phrase not in _OPENINGS:
            break
        closed = not inside or spelt[position + 1 : position + 2] == [")"]
        if (known := _PHRASES.get(phrase)) and (not bracketed or (known[0] is Kind.LEVEL and closed)):
            found = (*known, position)
    return found
