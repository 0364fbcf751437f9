"""Cuts a sentence that asks for something into clauses of one kind each, required or preferred."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from missionmatch.reading.r2.education.ways import starts_of_facts
from missionmatch.reading.r2.education.years import find_years
from missionmatch.reading.r2.posting.sections import Part
from missionmatch.reading.r2.posting.sentences import Sentence
from missionmatch.reading.r2.posting.wording import Wording, count_words

_MOST_JOINTS = 30
_JOINT = re.compile(
    r";|,? of which |,? (?:and|plus|but|although|though|as well as|along with|as is|as are)(?: also)? |"
    r", (?:with|including) |, | [-–—] | with (?=an? (?:active|current)|the ability|at least|a minimum)"
)
_ASIDE = re.compile(r"\([^()]*\)")
_ARTICLE = re.compile(r"^(?:an?|the|have|hold|possess|be)\b ?(?:an? )?", re.IGNORECASE)
_INSISTS = re.compile(r"\b(?:must|(?<!not )required)\b", re.IGNORECASE)
_PLURAL = re.compile(r"\b(?:are|all|both)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    sentence: Sentence
    required: bool


def whole(sentence: Sentence) -> Clause:
    return Clause(sentence.text, sentence, sentence.part is not Part.PREFERRED)


def find_clauses(sentence: Sentence, wording: Wording) -> Iterator[Clause]:
    """In "Python required; Go is a plus" the clauses differ, and in "Go and Rust are a plus" they do not."""
    text, wishes = _without_wishes(sentence.text, wording)
    pieces = _cut(text, wording)
    cue = wording["preferred"].search(text)
    # "It is helpful to have…" governs all that follows.
    leads = bool(cue and not _names_something(text[: cue.start()], wording))
    required = sentence.part is Part.REQUIRED and not leads
    if not required:
        pieces = [(item, joint) for piece, joint in pieces for item in _unlike_items(piece, wording)]
    preferred = False
    for position, (piece, joint) in enumerate(pieces):
        if wording["preferred"].search(piece):
            preferred = True
        elif wording["required"].search(piece):
            preferred = False
        elif "as is" not in joint and "as are" not in joint:
            ahead = [
                each
                for each in pieces[position + 1 :]
                if each[1] == ";" or wording["preferred"].search(each[0])
            ]
            preferred = bool(
                ahead and ahead[0][1] in (", ", " and ", ", and ") and _PLURAL.search(ahead[0][0])
            )
        insists = _INSISTS.search(piece) and sentence.passage.part is not Part.PREFERRED
        yield Clause(piece, sentence, bool(required or insists) and not preferred)
    yield from (Clause(wish, sentence, False) for wish in wishes)


def _without_wishes(text: str, wording: Wording) -> tuple[str, list[str]]:
    """Take out what a required thing would best be: "a SIEM (Splunk preferred)", "SQL, ideally T-SQL"."""
    wishes = []
    for aside in _ASIDE.findall(text):
        if wording["excluded"].search(aside) or _waives_something_else(aside, text, wording):
            text = text.replace(aside, "")
        if not wording["preferred"].search(aside):
            continue
        if _names_something(wording.without(aside, "preferred"), wording):
            wishes.append(aside[1:-1])
            text = text.replace(aside, "")
        elif re.search(rf"{re.escape(aside)},? (?:and/)?or ", text):  # "Python (preferred) or Java"
            text = text.replace(aside, "")
    later = wording["preferred_from_here"].search(text)
    if later and _names_something(text[: later.start()], wording):
        text, rest = text[: later.start()], text[later.end() :]
        # "A degree, preferably in physics, and 5 years" goes back to what is required.
        back = re.search(r", (?=and |plus |with |is required)", rest) if text.rstrip().endswith(",") else None
        wishes.append(rest[: back.start() if back else None].strip(" ,.)"))
        text += rest[back.end() :] if back else ""
    return text, wishes


def _waives_something_else(aside: str, text: str, wording: Wording) -> bool:
    """In "forklift experience (we will certify you)", the experience is still asked for."""
    credential = wording["credentials"]
    return bool(
        wording["waived"].search(aside)
        and credential.search(aside)
        and not credential.search(text.replace(aside, ""))
    )


def _names_something(text: str, wording: Wording) -> bool:
    return bool(wording.trimmed(wording.without(text, "openers", "required")) or find_years(text))


def _unlike_items(text: str, wording: Wording) -> list[str]:
    """Part a list that mixes kinds, such as "a clearance, Go, or a master's degree"."""
    mixed = re.search(r"(?i)clearance|secret|degree", text) or wording["certificate_words"].search(text)
    if not mixed or "(" in text or re.search(r"(?i)degree in|['’]s in", text):
        return [text]
    return [item for item in re.split(r", (?:or |and )?", text) if item.strip()]


def _cut(text: str, wording: Wording) -> list[tuple[str, str]]:
    """Each clause, and the joint that stands before it."""
    bare = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    joints = list(_JOINT.finditer(bare))[:_MOST_JOINTS]
    between = bare.split(";")[1:-1]
    one_list = len(between) > 1 and all(count_words(item) < 4 for item in between)  # "A; B; C; and D"
    pieces, start, opener = [], 0, ""
    for position, joint in enumerate(joints):
        before = text[start : joint.start()]
        after = text[joint.end() : joints[position + 1].start() if position + 1 < len(joints) else None]
        if joint[0] == ";":
            cuts = not (wording["any_of"].search(before) or (one_list and wording["lead_ins"].match(text)))
        else:
            cuts = _parts_two_clauses(before, joint[0], after, wording)
        if cuts:
            pieces.append((before, opener))
            start, opener = joint.end(), joint[0]
    pieces.append((text[start:], opener))
    return [(piece.strip(" ,."), opener) for piece, opener in pieces if any(map(str.isalnum, piece))]


def _parts_two_clauses(before: str, joint: str, after: str, wording: Wording) -> bool:
    """Whether a comma or an "and" starts another qualification, and not another item of the same."""
    if after.startswith("or ") or not _names_something(wording.without(before, "preferred"), wording):
        return False
    after = _ARTICLE.sub("", after)
    early = starts_of_facts(after[:60])
    if any(not _names_something(after[:start], wording) for start in early) or re.search(
        "along with|as is|as are|though|of which", joint
    ):
        return True
    if wording["conditions"].search(before):
        return bool(
            wording["lead_ins"].match(after) or wording["credentials"].search(after.partition("(")[0])
        )
    if wording["conditions"].search(after[:40]):
        return True
    if wording["excluded"].search(after):
        return True
    if "including" in joint:
        return False
    if wording["preferred"].search(after):
        lone = joint == ", " and "," not in before and not re.search(" (?:and|or) ", after)
        if lone or wording["required"].search(before[-12:]) or re.search("with|but|[-–—]", joint):
            return _names_something(wording.without(after, "preferred"), wording)
    if wording["preferred"].search(before[-15:]) and joint != " and ":
        return not wording["preferred"].search(after)
    opens = (
        wording["lead_ins"].match(after)
        or wording["required"].match(after)
        or re.match(r"(?i)(?:active|current|valid|can) ", after)
    )
    return bool(
        opens
        or (joint == ", with " and " with " in before)
        or (joint == ", and " and after.startswith("with "))
    )
