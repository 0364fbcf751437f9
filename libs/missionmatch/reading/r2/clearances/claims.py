"""Gives each level and polygraph in a text the words that are about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from missionmatch.reading.r2.clearances.words import Kind, Token

RANKS = {
    "public_trust": 1,
    "confidential": 2,
    "secret": 3,
    "doe_l": 3,
    "top_secret": 4,
    "doe_q": 4,
    "ts_sci": 5,
}
STATUSES = frozenset({"active", "current", "interim", "pending", "expired", "ended", "revoked"})
NOT_HELD = frozenset({"hoped", "eligible", "no"})
_HEADS = (Kind.LEVEL, Kind.POLYGRAPH, Kind.SCI)
# Between two heads these are about the first, as in "Secret required TS preferred".
_TRAILING = frozenset({"pending", "eligible", "preferred", "start", "higher", "until"})
# These wait for their head, as in "able to obtain and maintain a Secret".
_LEADING = frozenset({"hoped", "no"})
_ENDS = frozenset(".;|•·\t")


@dataclass(slots=True)
class Claim:
    """A level, a polygraph or SCI. With `Kind.NOUN`, a clearance of no named level."""

    kind: Kind
    name: str
    position: int  # Among the tokens.
    marks: set[str] = field(default_factory=set)
    aside: set[str] = field(default_factory=set)  # Marks that follow in a clause of their own.
    dates: list[date] = field(default_factory=list)
    until: date | None = None  # The date on which it is said to end.
    either: bool = False  # It follows "or".

    @property
    def said(self) -> set[str]:
        return self.marks | self.aside


def find_claims(tokens: Sequence[Token]) -> list[Claim]:
    """In "Active Secret, TS in process" each level has its own status."""
    claims: list[Claim] = []
    waiting: set[str] = set()
    opener = ""
    for clause, closer in _clauses(tokens):
        heads = [at for at in clause if tokens[at].kind in _HEADS]
        heads = (
            heads
            or [
                at
                for at in clause
                if tokens[at].kind is Kind.NOUN and _is_new(claims, waiting, tokens, clause)
            ][:1]
        )
        marks = {tokens[at].meaning for at in clause if tokens[at].kind is Kind.MARK}
        if heads:
            made = [Claim(tokens[at].kind, tokens[at].meaning, at, either=opener == "either") for at in heads]
            made[0].marks |= waiting
            for at in clause:
                _attach(tokens, at, _owner(made, tokens[at], at), aside=False)
            _carry(claims[-1:] if opener in ("link", "either") else [], made, opener)
            claims += made
            waiting = set()
        elif claims and opener == ":" and len(clause) == 1 and marks == {"no"} and not waiting:
            claims[-1].aside.add("no")  # "Clearance: none, never applied"
        elif not claims or (marks & _LEADING and closer not in _ENDS and closer != ")") or waiting:
            waiting |= marks
        else:
            for at in clause:
                _attach(tokens, at, claims[-1], aside=True)
        opener = closer
        if closer in _ENDS and claims:
            claims[-1].aside |= waiting - {"no"}
            waiting = set()
    return _joined(claims)


def tier(tokens: Sequence[Token]) -> set[int]:
    return {int(token.meaning) for token in tokens if token.kind is Kind.TIER}


def _clauses(tokens: Sequence[Token]) -> list[tuple[range, str]]:
    """Each run of tokens between punctuation and links, and the meaning of what closes it."""
    cuts = [at for at, token in enumerate(tokens) if token.kind in (Kind.BREAK, Kind.LINK)]
    closers = [*(tokens[at].meaning for at in cuts), "."]
    return list(zip(map(range, [0, *(at + 1 for at in cuts)], [*cuts, len(tokens)]), closers, strict=True))


def _is_new(claims: list[Claim], waiting: set[str], tokens: Sequence[Token], clause: range) -> bool:
    """Whether a bare "clearance" is one of its own, and not the noun of "Secret (interim) clearance"."""
    return not claims or bool(_LEADING & (waiting | {tokens[at].meaning for at in clause}))


def _owner(heads: list[Claim], token: Token, at: int) -> Claim:
    before = [head for head in heads if head.position < at]
    trails = token.kind is Kind.DATE or token.meaning in _TRAILING
    return before[-1] if before and (trails or len(before) == len(heads)) else heads[len(before)]


def _attach(tokens: Sequence[Token], at: int, claim: Claim, *, aside: bool) -> None:
    token = tokens[at]
    if token.kind is Kind.MARK:
        (claim.aside if aside else claim.marks).add(token.meaning)
    elif token.kind is Kind.DATE:
        claim.dates.append(date.fromisoformat(token.meaning))
        near = [each for each in tokens[max(at - 3, 0) : at] if each.kind in (Kind.MARK, Kind.DATE)]
        awaited = "until" in claim.said and not claim.until  # "until I retired in 2025"
        if awaited or (near and (near[-1].meaning in ("expired", "ended") or _is_range(tokens, at))):
            claim.until = claim.dates[-1]


def _is_range(tokens: Sequence[Token], at: int) -> bool:
    """Whether a date closes a range, as in "2012-2016" and "2012 to 2016"."""
    before = [each for each in tokens[max(at - 2, 0) : at] if each.meaning not in ("-", "–", "ordinary")]
    return bool(before) and before[-1].kind is Kind.DATE


def _carry(earlier: list[Claim], made: list[Claim], opener: str) -> None:
    """A hope covers what is joined to it: "able to obtain TS/SCI with a polygraph" has neither."""
    chain = [*earlier, *made]
    for first, second in zip(chain, chain[1:], strict=False):  # noqa: RUF007
        if not second.marks & (STATUSES | {"holds"}):
            second.marks |= first.marks & ({"hoped", "no"} if opener == "either" else {"hoped"})
        if opener == "either" and not second.marks & STATUSES:
            second.marks |= first.marks & STATUSES


def _joined(claims: list[Claim]) -> list[Claim]:
    """Make one claim of what is said twice, as in "Clearance: Secret" and "polygraph (CI)"."""
    joined: list[Claim] = []
    for claim in claims:
        last = joined[-1] if joined else None
        if last is None or not _repeats(last, claim):
            joined.append(claim)
            continue
        if last.kind is Kind.NOUN or last.name == "any":
            last.kind, last.name, last.position = claim.kind, claim.name, claim.position
        last.marks |= claim.marks
        last.aside |= claim.aside
        last.dates += claim.dates
        last.until = claim.until or last.until
    return joined


def _repeats(last: Claim, claim: Claim) -> bool:
    if last.kind is Kind.NOUN:
        return claim.kind is Kind.LEVEL and "no" not in last.said and not claim.marks & NOT_HELD
    if last.kind is not claim.kind or (
        last.said & STATUSES and claim.marks & (STATUSES | NOT_HELD) - last.said
    ):
        return False
    named = {last.name, claim.name}
    return len(named) == 1 or ("any" in named and "none" not in named and not claim.marks & NOT_HELD)
