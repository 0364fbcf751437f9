"""Tells a clearance from the same words in another sense, such as the Secret Service or a TS/SCI network."""

import re
from collections.abc import Sequence

from missionmatch.reading.r2.clearances.words import Kind, Token, tokenise

LONGEST_SENTENCE = 1000  # characters
_MOST_TOKENS = 150
MIGHT_NAME_ONE = re.compile(
    r"(?=[acdefopst])"  # The first letters of what follows, which halves the time of a search.
    r"(?:clear[ae]|secret|\bts\b|\bt/s\b|tssci|poly|trust|confidential|\bdoe\b|\beod\b|suitability|on duty|"
    r"\bfsp\b|access authorization)",
    re.IGNORECASE,
)
_UNMISTAKABLE = frozenset({"ts_sci", "top_secret", "public_trust"})
_ABOUT_A_CLEARANCE = frozenset(
    {"active", "current", "interim", "expired", "grantor", "investigation", "higher", "holds"}
)
# Words that may follow a clearance without being a noun that it describes.
_GOES_ON = re.compile(
    "as|during|which|that|who|when|where|within|after|before|if|so|because|due|upon|under|per|looking|positions?|"
    "role|mandatory|essential|necessary|only|can|may|would|should|they|we|you|based|remains|throughout"
)


def sense(text: str, *, labelled: bool) -> list[Token]:
    """The tokens of `text`, with each level and polygraph that is in another sense made unknown.

    `labelled` says that the text stands under a heading such as "Clearance".
    """
    tokens = tokenise(text[:LONGEST_SENTENCE])[:_MOST_TOKENS]
    return [
        token._replace(kind=Kind.UNKNOWN) if _in_another_sense(tokens, at, text, labelled) else token
        for at, token in enumerate(tokens)
    ]


def run_around(tokens: Sequence[Token], at: int) -> range:
    """The known words on both sides of a token, as far as an unknown word or the end of a sentence."""

    def stops(token: Token) -> bool:
        return token.kind is Kind.UNKNOWN or (token.kind is Kind.BREAK and token.meaning in ".|•·")

    start = next((before + 1 for before in range(at - 1, -1, -1) if stops(tokens[before])), 0)
    return range(
        start, next((after for after in range(at + 1, len(tokens)) if stops(tokens[after])), len(tokens))
    )


def _in_another_sense(tokens: Sequence[Token], at: int, text: str, labelled: bool) -> bool:
    token = tokens[at]
    if token.kind not in (Kind.LEVEL, Kind.POLYGRAPH, Kind.NOUN):
        return False
    written = text[token.start : token.end].casefold()
    run = [tokens[each] for each in run_around(tokens, at) if each != at]
    following = next((each for each in tokens[at + 1 : at + 4] if each.kind is not Kind.FILLER), None)
    describes = following and following.kind is Kind.UNKNOWN and not _GOES_ON.fullmatch(following.meaning)
    if token.kind is Kind.POLYGRAPH:
        levelled = any(each.kind in (Kind.LEVEL, Kind.POLYGRAPH) for each in run)
        return not re.search("poly|fsp", written) and (not levelled or bool(describes))
    if token.kind is Kind.NOUN:  # "no clearance faults"
        return (
            bool(describes)
            and following is tokens[at + 1]
            and not any(each.kind is Kind.LEVEL for each in run)
            and "security" not in text.casefold()
        )
    if "clearance" in written:
        return False
    if describes and following is tokens[at + 1] and not any(each.meaning == "active" for each in run):
        return True
    if labelled or any(
        each.kind in (Kind.NOUN, Kind.TIER) or "poly" in text[each.start : each.end].casefold()
        for each in run
    ):
        return len(written) == 1 and not text[token.start].isupper()
    if len(written) == 1:
        return not re.search(r"\bdoe\b|energy", text[max(token.start - 25, 0) : token.start], re.IGNORECASE)
    if written == "secret" and re.search(r"[|•·] *(?:Secret|SECRET) *[|•·]", text):
        return False
    meanings = {each.meaning for each in run}
    # "Secret (TS upgrade pending)"
    upgraded = meanings & {"pending", "hoped"} and any(each.kind is Kind.LEVEL for each in run)
    if (upgraded or meanings & _ABOUT_A_CLEARANCE) and token.meaning != "confidential":
        return False
    return token.meaning not in _UNMISTAKABLE or written in ("ts", "t/s") or text[token.start].islower()
