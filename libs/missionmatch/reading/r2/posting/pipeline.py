"""Takes the steps of reading a posting in order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from missionmatch.reading.documents import Document, PostingReading
from missionmatch.reading.r2.education.years import find_years
from missionmatch.reading.r2.lexicon import Lexicon
from missionmatch.reading.r2.posting import position
from missionmatch.reading.r2.posting.certificates import read_certificates
from missionmatch.reading.r2.posting.clauses import Clause, find_clauses, whole
from missionmatch.reading.r2.posting.clearance import note_clearance, read_clearance
from missionmatch.reading.r2.posting.draft import Draft
from missionmatch.reading.r2.posting.experience import is_about_education, read_experience
from missionmatch.reading.r2.posting.federal import is_federal_notice, read_federal_notice
from missionmatch.reading.r2.posting.sections import ASKING, Part, find_passages, is_too_long
from missionmatch.reading.r2.posting.sentences import Sentence, find_sentences
from missionmatch.reading.r2.posting.skills import list_skills, read_skills
from missionmatch.reading.r2.posting.wording import wording_of
from missionmatch.scoring.v1.types_pb2 import Requirement

NOTHING_TO_SCORE = (
    "Nothing that can be scored was found in it: no skill, certificate, clearance, degree or years. "
    "Check that it is a job posting, or write its qualifications in a requirements file."
)
_OF_THEM = re.compile(r"\bof (?:them|those|these|which)\b(?= in )")
_MOST_SENTENCES = 600
_MANY_SKILLS = 10


def read_posting(document: Document, lexicon: Lexicon, *, requirement_id: str) -> PostingReading:
    """Scoring accepts the requirement, unless `NOTHING_TO_SCORE` is among the warnings."""
    wording = wording_of(lexicon.files)
    draft = Draft(lexicon, wording, Requirement(id=requirement_id))
    sentences = find_sentences(find_passages(document.lines, wording), wording)
    if len(sentences) > _MOST_SENTENCES or is_too_long(document.lines):
        draft.warn("It is too long to be read whole. Keep only the one position.")
    if sentences := sentences[:_MOST_SENTENCES]:
        qualifications = (
            read_federal_notice if is_federal_notice(sentences, wording) else _read_qualifications
        )
        for step in (
            position.read_title,
            position.read_place,
            position.read_agency,
            position.read_start,
            read_clearance,
            qualifications,
        ):
            step(sentences, draft)
    return _finished(draft)


def _read_qualifications(sentences: Sequence[Sentence], draft: Draft) -> None:
    clauses = [
        clause for each in sentences if each.part in ASKING for clause in find_clauses(each, draft.wording)
    ]
    dated = read_experience(
        [clause for clause in clauses if clause.required and _may_ask_for_years(clause)], draft
    )
    # The field of the headline years is the first skill. Then comes what is required, so that it stays so.
    if dated:
        read_skills(dated[0], draft, headline=True)
    for clause in sorted(clauses, key=lambda clause: not clause.required):
        if not any(clause is each for each in dated):
            _read_clause(clause, draft)
    for each in sentences:
        if (
            each.part not in ASKING
            and draft.wording["standing_conditions"].search(each.text)
            and not draft.wording["boilerplate"].search(each.text)
        ):
            draft.leave(whole(each))


def _may_ask_for_years(clause: Clause) -> bool:
    text = clause.text
    return (
        clause.sentence.listed or is_about_education(text) or bool(find_years(text) and "experience" in text)
    )


def _read_clause(clause: Clause, draft: Draft) -> None:
    """The first step that takes a clause for its own has it."""
    wording, text, passage = draft.wording, clause.text, clause.sentence.passage
    filler = not wording.trimmed(
        wording.without(text, "openers", "preferred")
    ) and text != clause.sentence.text.strip(".")
    if filler or wording["waived"].search(text) or wording["empty_values"].fullmatch(passage.value):
        return
    if any(each.field == "start_within_days" and each.words in text for each in draft.evidence):
        return
    if wording["excluded"].search(text):
        draft.leave(clause)
    elif wording["part_of_years"].match(text) and not find_years(text):
        _read_part_of_years(clause, draft)
    elif wording["remarks"].search(text) and text != clause.sentence.text.strip(".") and not find_years(text):
        draft.leave(clause)
    elif is_about_education(text):
        if not clause.required:
            draft.leave(clause)
    elif note_clearance(clause, draft) or read_certificates(clause, draft):
        if wording["conditions"].search(text):
            draft.leave(clause)
        elif not clause.required and "," in text and "clearance" not in text:  # "Kafka, React or Security+"
            list_skills(text, clause, draft)
    elif wording["fact_labels"].fullmatch(passage.label) or (
        wording["conditions"].search(text) and not wording["practice"].search(text)
    ):
        draft.leave(clause)
    elif clause.sentence.listed or not clause.required:
        read_skills(clause, draft)
    elif passage.part is not Part.OPENING or wording["practice"].search(text):
        draft.leave(clause)


def _read_part_of_years(clause: Clause, draft: Draft) -> None:
    """Read "at least two of them in welding" as two years on that skill."""
    text = _OF_THEM.sub("years", clause.text, count=1)
    if find_years(text):
        read_skills(replace(clause, text=text), draft)
    else:
        draft.leave(clause)


def _finished(draft: Draft) -> PostingReading:
    asked = draft.requirement
    if not (
        asked.skills
        or asked.certifications
        or asked.clearance.level
        or asked.min_years
        or asked.education_paths
    ):
        # A place alone would make everyone who lives there Green.
        evidence = tuple(each for each in draft.evidence if each.field in ("title", "unscored"))
        empty = Requirement(id=asked.id, title=asked.title, unscored=asked.unscored)
        return PostingReading(empty, evidence, (NOTHING_TO_SCORE, *draft.warnings))
    mandatory = sum(skill.mandatory for skill in asked.skills)
    if not mandatory:
        draft.warn("No skill was read as required. Check the requirement before relying on its scores.")
    elif mandatory > _MANY_SKILLS:
        draft.warn(
            f"{mandatory} skills were read as required, "
            "and few people will show them all. Check that each is."
        )
    return PostingReading(asked, tuple(dict.fromkeys(draft.evidence)), tuple(draft.warnings))
