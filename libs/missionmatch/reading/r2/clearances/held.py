"""What a person holds, from one cell of a roster."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from missionmatch.reading.r1 import UnreadableClearance, read_clearance
from missionmatch.reading.r1.folding import words
from missionmatch.reading.r2.clearances import names
from missionmatch.reading.r2.clearances.claims import NOT_HELD, RANKS, STATUSES, Claim, find_claims, tier
from missionmatch.reading.r2.clearances.words import Kind, Token, tokenise
from missionmatch.scoring.v1.types_pb2 import HeldClearance

_REINSTATED_WITHIN = 2  # years
_NOT_STATED = (
    "",
    "not stated",
    "unknown",
    "tbd",
    "n a",
    "na",
    "not provided",
    "not specified",
    "unspecified",
)
_IN_FORCE = {"active": 3, "": 3, "interim": 3, "current": 2, "ended": 2, "pending": 1, "expired": 0}
_HAD = STATUSES | {"holds", "past", "until"}
_LOST = frozenset({"pending", "expired", "ended", "revoked"})


@dataclass(frozen=True, slots=True)
class Holding:
    """One level. `status` is "ended" when nothing says how long ago."""

    level: str
    status: str = ""
    polygraph: str = "none"
    tier: int = 0
    until: date | None = None

    @property
    def worth(self) -> tuple[int, int, bool, int]:
        return _IN_FORCE[self.status], RANKS[self.level], self.polygraph != "none", self.tier

    def message(self) -> HeldClearance:
        return HeldClearance(
            level=names.level(self.level),
            polygraph=names.polygraph(self.polygraph),
            status=names.status(self.status),
            public_trust_tier=self.tier,
            expires_on=self.until.isoformat() if self.until else "",
        )


def read_held(text: str, as_of: date) -> HeldClearance:
    """Read one cell, or raise `UnreadableClearance`. A blank cell is NOT_STATED.

    Of several clearances the best in force is taken: "Active Secret, TS in process" is an active Secret.
    """
    if " ".join(words(text)) in _NOT_STATED:
        return HeldClearance(level=names.level("not_stated"))
    tokens = tokenise(text)
    if plain := read_plain(text, tokens):
        return plain.message()
    claims = find_claims(tokens)
    if denies_any(claims) and all(token.kind is not Kind.UNKNOWN for token in tokens):
        return Holding("none").message()
    names.check_words(text, tokens)
    found = holdings(claims, tokens, as_of)
    _check(text, claims, tokens, found)
    return max(found, key=lambda holding: holding.worth).message()


def read_plain(text: str, tokens: Sequence[Token]) -> Holding | None:
    """What revision 1 reads, with the tier and the "full polygraph" that it passes over."""
    try:
        plain = read_clearance(text)
    except UnreadableClearance:
        return None
    full = plain.polygraph == "any" and any(token.meaning == "full_scope" for token in tokens)
    tiers = tier(tokens) if plain.level == "public_trust" else set()
    return Holding(
        plain.level, plain.status or "", "full_scope" if full else plain.polygraph, min(tiers, default=0)
    )


def denies_any(claims: Sequence[Claim]) -> bool:
    """Whether the words say that no clearance is held, as "never held a clearance" does."""
    held = [claim for claim in claims if claim.kind is Kind.LEVEL and not claim.said & NOT_HELD]
    return not held and any(claim.kind is Kind.NOUN and "no" in claim.said for claim in claims)


def holdings(claims: Sequence[Claim], tokens: Sequence[Token], as_of: date) -> list[Holding]:
    """Each level that is or was held, with the polygraph that follows it."""
    found = []
    for level, extras in _grouped(claims):
        if level.marks & {"hoped", "no"} or ("eligible" in level.said and not level.said & _HAD):
            continue
        if "hoped" in level.aside and not level.said & _HAD:
            continue
        said, until, dates = level.said, level.until, level.dates
        if extras and not said & STATUSES:  # "TS/SCI with poly (inactive since 2022)" is about both.
            last = extras[-1]
            # In "TS/SCI, CI poly (pending)" only the polygraph waits.
            apart = any(token.kind is Kind.BREAK for token in tokens[level.position : last.position])
            shared = STATUSES - {"pending"} if apart else STATUSES
            said = said | last.aside & shared | last.marks & {"active", "current"}
            until = until or (last.until if not last.marks & _LOST else None)
        taken = [extra for extra in extras if not (extra.said & NOT_HELD or (extra.said - said) & _LOST)]
        sci = level.name == "top_secret" and any(
            e.kind is Kind.SCI and "interim" not in e.said for e in taken
        )
        # Eligibility for SCI is not access.
        name = (
            "ts_sci"
            if sci
            else "top_secret"
            if level.name == "ts_sci" and "eligible" in level.marks
            else level.name
        )
        status, until = _status(said, until, dates, as_of)
        tiers = tier(tokens) if level.name == "public_trust" else set()
        found.append(Holding(name, status, polygraph_of(taken), min(tiers, default=0), until))
    return found


def polygraph_of(claims: Sequence[Claim]) -> str:
    """Full scope is CI and lifestyle together."""
    named = {claim.name for claim in claims if claim.kind is Kind.POLYGRAPH}
    if {"ci", "lifestyle"} <= named:
        return "full_scope"
    return next((name for name in ("full_scope", "ci", "lifestyle", "any") if name in named), "none")


def status_since(ended: date, as_of: date) -> str:
    """The status of a clearance that was last in use on `ended`."""
    limit = (ended.year + _REINSTATED_WITHIN, ended.month, ended.day)
    return "expired" if limit < (as_of.year, as_of.month, as_of.day) else "current"


def _grouped(claims: Sequence[Claim]) -> list[tuple[Claim, list[Claim]]]:
    groups: list[tuple[Claim, list[Claim]]] = [(claim, []) for claim in claims if claim.kind is Kind.LEVEL]
    for claim in claims:
        if groups and claim.kind in (Kind.POLYGRAPH, Kind.SCI):
            before = [group for group in groups if group[0].position < claim.position]
            (before[-1] if before else groups[0])[1].append(claim)
    return groups


def _status(said: set[str], until: date | None, dates: list[date], as_of: date) -> tuple[str, date | None]:
    if "revoked" in said:
        return "expired", None
    if until and until < as_of:
        return status_since(until, as_of), until
    if "expired" in said:
        return "expired", None
    if "ended" in said:
        # "Inactive (since 2024)" has an end, and "inactive (granted 2019)" has none.
        ended = until or (max(dates) if dates and "holds" not in said else None)
        return ("ended", None) if ended is None else (status_since(ended, as_of), min(ended, as_of))
    return next((word for word in ("interim", "pending", "active", "current") if word in said), ""), until


def _check(text: str, claims: Sequence[Claim], tokens: Sequence[Token], found: list[Holding]) -> None:
    """Refuse what has no single reading. Each remedy spells out the readings that there are."""

    def written(holding: Holding, **changes: str) -> str:
        return f'"{names.name_held(replace(holding, **changes).message())}"'  # type: ignore[arg-type]

    if not found:
        raise names.refusal(
            text,
            'names no clearance that is held. Write "None" if none is, '
            "leave it blank if that is not known, and "
            "otherwise write the one that is held.",
        )
    best = max(found, key=lambda holding: holding.worth)
    rivals = {h.level for h in found if h.status == best.status and h.level != "public_trust"}
    if len(rivals) > 1 or any(claim.either for claim in claims):
        raise names.refusal(
            text, "names more than one level or polygraph. Write only the highest that is held."
        )
    if best.status == "ended":
        raise names.refusal(
            text,
            f"does not say when it ended. Write {written(best, status='current')} if that was under 24 "
            "months "
            f"ago, and otherwise {written(best, status='expired')}.",
        )
    for level, extras in _grouped(claims):
        if level.said & {"active", "current"} and level.said & {"pending", "expired"} and not level.until:
            raise names.refusal(text, "gives more than one status. Write only the clearance's own.")
        if level.name == "ts_sci" and any(e.kind is Kind.SCI and e.said & (NOT_HELD | _LOST) for e in extras):
            raise names.refusal(
                text, 'leaves it unclear whether SCI is held. Write "Top Secret" or "TS/SCI".'
            )
        doubtful = [e for e in extras if e.kind is Kind.POLYGRAPH and e.said & {"pending", "expired"}]
        if doubtful and not level.said & STATUSES:
            word = min(doubtful[0].said & _LOST - {"ended", "revoked"})
            raise names.refusal(
                text,
                f"does not say whether the clearance or only the polygraph is {word}. Write "
                f"{written(best, status=word, polygraph=doubtful[0].name)} if it is the clearance, "
                "and otherwise "
                f"{written(best, status='', polygraph='none')}.",
            )
    if best.level == "public_trust" and len(tier(tokens)) > 1:
        raise names.refusal(
            text, 'names more than one tier. Write the one held, such as "Public Trust Tier 2".'
        )
