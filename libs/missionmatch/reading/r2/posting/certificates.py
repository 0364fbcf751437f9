"""The certificates and licences that a clause asks for."""

import re

from missionmatch.reading.r2.lexicon import Basis, Kind, Mention
from missionmatch.reading.r2.posting.clauses import Clause
from missionmatch.reading.r2.posting.draft import Draft

_AND = re.compile(r"\b(?:and|plus|with|as well as)\b(?!/or)|&", re.IGNORECASE)
_OR = re.compile(r"\bor\b", re.IGNORECASE)
_TITLED = re.compile(r"((?:[A-Z][a-z]+ ){2,5})(?i:certificat(?:ion|e)|licen[sc]e|credential|designation)\b")
_ACRONYM = re.compile(r"(?<![\w-])(?:[A-Z][a-z]?)?[A-Z]{3,7}(?:-[A-Z]{1,3})?(?![\w-])")
_LONGEST_BULLET = 300  # characters, all of which may be about one certificate


def read_certificates(clause: Clause, draft: Draft) -> bool:
    """Return whether the clause is about certificates."""
    wording, text = draft.wording, clause.text
    cued = bool(wording["certificate_words"].search(text))
    if wording["practice"].search(text) and not wording["holding"].search(text):
        return False  # "Experience with ITIL"
    topic = clause.sentence.passage.topic
    under = wording["certificate_words"].match(topic) and not re.search(r"(?i)skill|experience|educat", topic)
    if not (cued or under or _spells_one(text, draft)):
        return False
    found = _named(text, draft)
    groups, unlisted = (
        _grouped(text, found, draft),
        _unlisted(text, found, draft) if cued or under or found else [],
    )
    if unlisted and not groups and not wording["any_certificate"].search(text):
        groups = [unlisted]
        draft.warn(f'The certificate "{unlisted[0]}" is not in the vocabulary, so only those words meet it.')
    elif len(groups) == 1 and _OR.search(text):
        groups[0] += unlisted
    scored = [names for names in groups if not all(map(wording["unscored_certificates"].fullmatch, names))]
    for names in scored:
        draft.add_certificate(names, clause, **_flags(clause, len(found), draft))
    if not groups and wording["lead_ins"].match(text) and not wording["holding"].search(text):
        return False
    if not scored or len(scored) < len(groups) or _names_a_state(text, draft):
        draft.leave(clause)
    return True


def _named(text: str, draft: Draft) -> list[Mention]:
    """A certificate that is only implied counts where its words name no other."""
    mentions = draft.lexicon.mentions(text, (Kind.CERTIFICATION,), listed=Kind.CERTIFICATION)
    spelt = [each for each in mentions if each.basis is not Basis.IMPLICATION]
    return [
        each
        for each in mentions
        if each in spelt or not any(other.start < each.end and each.start < other.end for other in spelt)
    ]


def _spells_one(text: str, draft: Draft) -> bool:
    """Whether a certificate is the subject, and not the standard of a skill: "shipping under IATA"."""
    mentions = draft.lexicon.mentions(text)
    skills = [each for each in mentions if each.kind is Kind.SKILL and each.basis is Basis.SPELLING]
    return any(
        each.kind is Kind.CERTIFICATION
        and each.basis is Basis.SPELLING
        and not any(skill.start <= each.start and each.end <= skill.end for skill in skills)
        and not (skills and draft.wording["context"].search(text, skills[0].end, each.start))
        for each in mentions
    )


def _flags(clause: Clause, count: int, draft: Draft) -> dict[str, bool]:
    """A bullet's "within 90 days" is about its certificate even from another sentence, if it has no other."""
    wording, bullet = draft.wording, clause.sentence.passage.text
    alone = (
        len(bullet) < _LONGEST_BULLET and len(draft.lexicon.mentions(bullet, (Kind.CERTIFICATION,))) <= count
    )
    about = bullet if alone and not re.search(r"(?i)clearance|secret", bullet) else clause.text
    later = bool(wording["obtainable"].search(about)) and not wording["before_starting"].search(about)
    return {
        "preferred": not clause.required,
        "or_equivalent": bool(wording["equivalent"].search(clause.text)),
        "obtainable": clause.required and later,
        "day_one": clause.required and not later and bool(wording["no_waiver"].search(about)),
    }


def _names_a_state(text: str, draft: Draft) -> bool:
    """Scoring knows no state's licence from another's, so the state is left among the conditions."""
    return "licen" in text.casefold() and bool(draft.wording["states"].search(text))


def _unlisted(text: str, found: list[Mention], draft: Draft) -> list[str]:
    """The names that the vocabulary lacks: acronyms, and titles before a word such as "license"."""
    for mention in (*found, *draft.lexicon.mentions(text, (Kind.AGENCY,))):
        text = text[: mention.start] + "," * (mention.end - mention.start) + text[mention.end :]
    plain = draft.wording.without(text, "not_names", "not_certificates", "states")
    return [
        name.strip()
        for name in (*_TITLED.findall(plain), *([] if text.isupper() else _ACRONYM.findall(plain)))
    ]


def _grouped(text: str, found: list[Mention], draft: Draft) -> list[list[str]]:
    """Each group is a choice. "And" parts two groups, except in a list of examples."""
    wording, table = draft.wording, draft.lexicon.table(Kind.CERTIFICATION)
    each_needed = _AND.search(text) and not _OR.search(wording.without(text, "equivalent", "obtainable"))
    # "DoD 8570 IAT II" asks for the level, and not for any certificate on the whole list.
    narrow = [each for each in found if each.name != table.read("DoD 8570").canonical] or found
    groups: list[list[str]] = []
    for position, mention in enumerate(narrow):
        before = text[: mention.start]
        if (
            position
            and not re.search(r"[,/(:]|\b(?:or|and|with|plus|as)\b|&", before[narrow[position - 1].end :])
            and len(narrow) == 2
        ):
            continue  # Two readings of one name, as in "AWS D1.1 welding certification".
        between = before[narrow[position - 1].end :] if position else ""
        listing = (
            before.count("(") > before.count(")")
            or wording["examples"].search(before)
            or wording["any_of"].search(before)
        )
        outside = between.rpartition(")")[2].partition("(")[0]
        parted = _AND.search(outside) and not _OR.search(outside) and (not listing or "(" in between)
        if not position or parted or (between.strip() == "," and each_needed and not listing):
            groups.append([])
        words = text[mention.start : mention.end]
        # The posting's own spelling is kept where it is a short one, such as CASP+ for SecurityX.
        short = re.fullmatch(r"[A-Z][A-Z&+-]+", words) and table.read(words).canonical == mention.name
        groups[-1].append(words if short else mention.name)
    return groups
