"""Finds the person's name, and blanks out whatever says who they are, so that no later step can read it."""

import re
from collections.abc import Sequence

from missionmatch.reading.r2.mentions.language import Language
from missionmatch.reading.r2.resume.sections import Row, Section

_FIRST_LINES = 5
_LONGEST_NAME = 6  # words
_NAME = re.compile(
    r"\W{0,3}(?:(?i:(?:full )?name|r[eé]sum[eé] of)\W{1,5})?"
    r"((?:[^\W\d_][\w.'’\"“”-]{0,30} {0,2}){1,7})(?=$|[,|\t(•·–—/]|\s)"
)
_LABELLED = re.compile(r"(?:full )?name\s*:", re.IGNORECASE)
_GIVEN_NAME = re.compile(r", ([^\W\d_]{3,30})\b")  # "Chen, Ruby"
_TOWN = re.compile(r", ?[A-Za-z]{2}\.? \d{5}")
_CONTACT_LABEL = re.compile(
    r"\b(?:e[- ]?mail|gsm|mobile|cell|skype|fax)(?: (?:id|address|no|number))?"
    r"(?=\W{1,6}(?:[\w.+-]{1,64}@|\d[\d ().-]{6}))",
    re.IGNORECASE,
)
_PHONE = re.compile(r"\d{3}\W{1,2}\d{3}\W\d{4}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NEXT_WORD = re.compile(r"['’]s\b| (\w+)")
_HONORIFIC = re.compile(r"\b(?:Mr|Mrs|Ms|Mx|Dr|Miss)\.? $")


def blank_name(rows: Sequence[Row], language: Language) -> str:
    """Return the name. It is blanked wherever it is written whole, or is the subject of a sentence."""
    name = ""
    labelled = [row for row in rows[: 3 * _FIRST_LINES] if _LABELLED.match(row.text)]
    first_lines = [*labelled, *rows[:_FIRST_LINES]]
    # A banner such as "Curriculum Vitae" may stand above the name.
    banners = language.words("not_names")
    first = next((row for row in first_lines if not banners.issuperset(language.words_of(row.text))), None)
    for row, following in zip(first_lines, [*first_lines[1:], None], strict=False):
        found = _NAME.match(row.text)
        if (
            row.is_heading
            or not found
            or not _is_name(found[1], language, is_first=row is first)
            or _TOWN.match(row.text, found.end(1))
        ):
            continue
        name = found[1].strip()
        row.blank(*found.span(1))
        if " " not in name and (given := _GIVEN_NAME.match(row.text, found.end(1))):
            name = f"{given[1]} {name}"
            row.blank(*given.span(1))
        if (
            " " not in name
            and following
            and not following.is_heading
            and following.text.isalpha()
            and row.line.text == name
        ):
            name = f"{name} {following.text}"  # Each name has a line of its own.
            following.blank(0, len(following.text))
        break
    if name:
        _blank_repeats(rows, name, language)
    return name


def blank_private_sentences(rows: Sequence[Row], language: Language) -> None:
    """Blank out "Member, Society of Women Engineers" and its like, in whatever section they stand."""
    openers = language.phrases("private_openers")
    for row in rows:
        if row.section is Section.WORK or language.words("private_hints").isdisjoint(
            language.words_of(row.text)
        ):
            continue
        for tokens in list(language.tokeniser.sentences(row.text)):
            if openers.at(tokens, 0) and not language.phrases("member_titles").at(tokens, 0):
                row.blank(tokens[0].start, tokens[-1].end)


def blank_contact_details(rows: Sequence[Row]) -> None:
    """The "Email" before an address is no skill, and the end of a phone number is no military occupation."""
    for row in rows:
        for found in (*_CONTACT_LABEL.finditer(row.text), *_PHONE.finditer(row.text)):
            row.blank(*found.span())


def _is_name(text: str, language: Language, *, is_first: bool) -> bool:
    """A name may be a trade, as John Carpenter's is. It does not begin as "Senior Developer" does."""
    parts, words = text.split(), language.words_of(text)
    capitalised = all(not part[0].islower() or part in language.words("name_particles") for part in parts)
    capitalised = capitalised or (is_first and text.islower() and len(parts) <= _LONGEST_NAME // 2)
    titled = len(words) > 1 and (
        words[0] in language.words("title_openers")
        or (
            not is_first
            and words[-1] in language.words("titles")
            and words[-1] not in language.words("personal_names")
        )
    )
    return (
        capitalised
        and not titled
        and len(parts) <= _LONGEST_NAME
        and language.words("not_names").isdisjoint(words)
    )


def _blank_repeats(rows: Sequence[Row], name: str, language: Language) -> None:
    parts = _WORD.findall(name)
    if not parts:
        return
    first, last = re.escape(parts[0]), re.escape(parts[-1])
    whole = re.compile(
        rf"\b(?:{re.escape(name)}|{first} (?:\w\.? )?{last}|{last}, {first})(?!\w)", re.IGNORECASE
    )
    one = re.compile(rf"\b(?:{first}|{last})\b", re.IGNORECASE)
    for row in rows:
        for found in whole.finditer(row.text) if len(parts) > 1 else ():
            row.blank(*found.span())
        for found in one.finditer(row.text):
            before = row.text[max(found.start() - 6, 0) : found.start()]
            after = _NEXT_WORD.match(row.text, found.end())
            opens = not before or before.endswith(". ")
            is_subject = (
                opens
                and after
                and (
                    not after[1] or after[1] in language.words("after_subjects") or language.is_past(after[1])
                )
            )
            if is_subject or _HONORIFIC.search(before):
                row.blank(*found.span())
