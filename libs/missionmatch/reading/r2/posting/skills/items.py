"""Turns a clause's subjects into required and preferred skills."""

import re

from missionmatch.reading.r2.education.years import find_years
from missionmatch.reading.r2.lexicon import Kind
from missionmatch.reading.r2.posting.clauses import Clause
from missionmatch.reading.r2.posting.draft import Draft
from missionmatch.reading.r2.posting.experience import is_about_education, subject_of_years
from missionmatch.reading.r2.posting.skills.lists import Choice, flat
from missionmatch.reading.r2.posting.skills.subjects import Subjects
from missionmatch.reading.r2.posting.wording import Wording, count_words

_OPENING = 60  # characters, in which a clause must speak of experience to be about it
_PAIRED = re.compile(r" (?:and|&) (?:\w+ )?")
_LONGEST_BARE = 7  # words, of a clause that is only a skill's name


def read_skills(clause: Clause, draft: Draft, *, headline: bool = False) -> None:
    """A clause that names no skill, or more than can be read, is left for a person.

    With `headline` its years are the requirement's own, and otherwise they are years on its skills.
    """
    wording, years = draft.wording, find_years(clause.text)
    text = wording.without(subject_of_years(clause.text) if years else clause.text, "preferred", "openers")
    subjects = Subjects(text, draft.lexicon, wording)
    found = subjects.choices()
    choices = [choice for choice in found if _is_sure(choice, text, clause, wording, headline)]
    if not choices:
        if not headline or (found and not is_about_education(clause.text)):
            draft.leave(clause)
        return
    if subjects.lists.passed_over or len(choices) < len(found) or (years and not clause.required):
        draft.leave(clause)
    choices = _as_one(choices, text, headline)
    on_skill = years[0].least if years and not headline else None
    most = wording.most_topics if wording["knowing"].search(text) else wording.most_items
    each_required = clause.required and len(choices) <= most
    if clause.required and not each_required:
        draft.add_skill([term.name for term in flat(choices)], clause, mandatory=True, years=on_skill)
        draft.warn(
            f'"{clause.text}" is a long list. One of it is read as required, and the rest as preferred.'
        )
    for choice in choices:
        draft.add_skill(_names(choice, draft), clause, mandatory=each_required, years=on_skill)
        if each_required and not any(term.known for term in choice):
            draft.warn(f'"{choice[0].name}" is not in the vocabulary, so only those words meet it.')


def list_skills(text: str, source: Clause, draft: Draft) -> None:
    """Prefer each known skill that a description of past work is about."""
    for term in flat(Subjects(text, draft.lexicon, draft.wording).choices()):
        if term.solid:
            draft.add_skill([term.name], source, mandatory=False)


def _names(choice: Choice, draft: Draft) -> list[str]:
    table = draft.lexicon.table(Kind.SKILL)
    suite = any(draft.wording["in_the_suite"].fullmatch(table.read(term.name).canonical) for term in choice)
    return [term.name for term in sorted(choice, key=lambda term: not (term.known or term.named))] + [
        "Microsoft Office"
    ] * suite


def _is_sure(choice: Choice, text: str, clause: Clause, wording: Wording, headline: bool) -> bool:
    """The less a clause looks like the name of a skill, the surer a term must be to count."""
    if any(term.known and term.named for term in choice):
        return True
    passage, dated = clause.sentence.passage, bool(find_years(clause.text))
    bare = count_words(text) <= _LONGEST_BARE
    practised = dated or any(
        wording["practice"].search(each[:_OPENING]) for each in (text, clause.sentence.text)
    )
    if wording["soft"].search(text) or wording["ability"].search(text):
        plain = any(term.solid and (" " in text[term.start : term.end] or bare) for term in choice)
        return plain or (practised and any(term.named for term in choice))
    if any(term.solid for term in choice):
        return (
            practised
            or bare
            or bool(wording["lead_ins"].search(text))
            or passage.bullet
            or count_words(text) < 16
        )
    if any(term.known for term in choice):
        return practised or bare
    if headline or _is_an_afterthought(clause, wording):
        return False
    # A line with no bullet and no "experience" may be anything, such as a job number.
    stray = not passage.bullet and (
        re.search(r"[:?]|\d{4}", passage.text) or passage.text.istitle() or count_words(passage.text) < 2
    )
    stray = stray or not any(term.named or wording["activities"].search(term.name) for term in choice)
    lone = not any(term.named or " " in term.name for term in choice)
    return (practised and (not lone or bare)) or (bare and not stray and not (lone and count_words(text) > 1))


def _is_an_afterthought(clause: Clause, wording: Wording) -> bool:
    """Unknown words after the years or the degree are about those: "3 years of IT; co-ops included"."""
    before = clause.sentence.text.partition(clause.text)[0]
    return (
        clause.required
        and before.rstrip().endswith(";")
        and bool(find_years(before) or is_about_education(before))
        and not wording["practice"].search(clause.text)
    )


def _as_one(choices: list[Choice], text: str, headline: bool) -> list[Choice]:
    """Years may be spread over a field's parts, and "shipping and receiving" is one skill of two parts."""
    terms = flat(choices)
    if len(choices) < 2:
        return choices
    if headline and not all(term.named for term in terms):
        return [terms]
    if any(term.named for term in terms):
        return choices
    lengths = [count_words(term.name) for term in terms]
    if len(terms) == 2 and sum(lengths) < 4 and _PAIRED.fullmatch(text, terms[0].end, terms[1].start):
        return [[terms[0]._replace(name=f"{terms[0].name} and {terms[1].name}")]]
    return choices
