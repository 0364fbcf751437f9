"""Takes the steps of reading a résumé in order."""

from collections.abc import Sequence
from datetime import date

from missionmatch.reading.documents import Document, Evidence, Line, ResumeReading
from missionmatch.reading.r2.clearances import find_held
from missionmatch.reading.r2.education import find_degree
from missionmatch.reading.r2.lexicon import Kind, Lexicon
from missionmatch.reading.r2.mentions.details import find_years
from missionmatch.reading.r2.resume.allowed import asked_for
from missionmatch.reading.r2.resume.certificates import read_agencies, read_certificates
from missionmatch.reading.r2.resume.circumstances import find_relocation, find_start, find_town
from missionmatch.reading.r2.resume.jobs import Job, find_jobs, heads_roles, years_of
from missionmatch.reading.r2.resume.passages import Sentence, read_rows
from missionmatch.reading.r2.resume.person import blank_contact_details, blank_name, blank_private_sentences
from missionmatch.reading.r2.resume.sections import Row, Section, split_sections
from missionmatch.reading.r2.resume.skills import MOST_ENTRIES, read_skills
from missionmatch.scoring.v1.types_pb2 import Candidate, Requirement, SkillYears

_MOST_CHARACTERS = 100_000  # About 30 pages.
_MOST_LINES = 3_000
_LONGEST_LINE = 5_000  # characters
_LONGEST_QUOTE = 200  # characters
_UNPAID = "It is schooling, unpaid or a break, and is not counted."
_BY_ROLE = "These are the dates with one employer. Its roles are counted one by one."
_UNRELATED = "The job shows nothing of the posting's field, and is not counted."


def read_resume(
    document: Document,
    lexicon: Lexicon,
    *,
    candidate_id: str,
    as_of: date,
    requirements: Sequence[Requirement] = (),
) -> ResumeReading:
    """With `requirements`, their own words are looked for too. Without, the reading suits a pool."""
    language = lexicon.finder.language
    lines, warnings = _bounded(document.lines)
    rows = split_sections(lines, language)
    name = blank_name(rows, language)
    blank_private_sentences(rows, language)
    jobs = find_jobs(rows, language, as_of)
    clearance = find_held([_without_name(row) for row in rows], as_of)
    degree = find_degree([_without_name(row) for row in rows], as_of)
    sites = [each.location for each in requirements if each.location and not each.remote]
    town = find_town(rows, lexicon)
    relocation = find_relocation(rows, sites, lexicon)
    start = find_start(rows, lexicon, as_of)
    blank_contact_details(rows)
    sentences = list(read_rows(rows, lexicon))
    skills = read_skills(sentences, jobs, requirements, lexicon)
    certificates = read_certificates(sentences, requirements, lexicon, as_of)
    agencies = read_agencies(sentences, asked_for(Kind.AGENCY, requirements), lexicon)
    years, years_evidence = _years(jobs, skills.unrelated_jobs, sentences, lexicon)

    candidate = Candidate(
        id=candidate_id,
        clearance=clearance.clearance,
        degree=degree.degree,
        skills=skills.held,
        loose_skills=skills.loose,
        skill_years=[SkillYears(skill=skill, years=count) for skill, count in skills.years.items()],
        certifications=certificates.held[:MOST_ENTRIES],
        certification_details=certificates.details[:MOST_ENTRIES],
        agencies=[agency.value for agency in agencies][:MOST_ENTRIES],
        years_experience=years,
        location=town.value if town else None,
        will_relocate=relocation.value == "true" if relocation else None,
        available_in_days=int(start.value) if start and start.field == "available_in_days" else None,
        available_on=start.value if start and start.field == "available_on" else "",
    )
    evidence = (
        *clearance.evidence,
        *skills.evidence,
        *certificates.evidence,
        *agencies,
        *years_evidence,
        *degree.evidence,
        *filter(None, (town, relocation, start)),
    )
    if (
        years is not None
        and years < (every := years_of(jobs))
        and any(years < each.min_years <= every for each in requirements)
    ):
        warnings.append(
            f"Of {every:g} years of dated work, {years:g} are in the posting's field. Check the rest."
        )
    if sites and not town:
        warnings.append("The address has no town that the model knows. Give a nearby one in a roster.")
    if not jobs and not skills.held:
        warnings.append("No dated job and no skill was found. Check that the file is a résumé, in English.")
    return ResumeReading(candidate, name, evidence, (*warnings, *clearance.warnings))


def _bounded(lines: Sequence[Line]) -> tuple[list[Line], list[str]]:
    kept, left = [], _MOST_CHARACTERS
    for line in lines[:_MOST_LINES]:
        if text := line.text[: min(left, _LONGEST_LINE)].strip():
            kept.append(line._replace(text=text))
            left -= len(text)
    if sum(len(line.text.strip()) for line in lines) == _MOST_CHARACTERS - left:
        return kept, []
    return kept, [
        f"Part of the text was not read: the limits are {_MOST_CHARACTERS:,} characters, "
        f"{_MOST_LINES:,} lines, and {_LONGEST_LINE:,} characters to a paragraph."
    ]


def _without_name(row: Row) -> Line:
    return (
        row.line
        if row.text == row.line.text
        else row.line._replace(text=row.text.replace("||", "").strip("|, "))
    )


def _years(
    jobs: Sequence[Job], unrelated: set[int], sentences: Sequence[Sentence], lexicon: Lexicon
) -> tuple[float | None, list[Evidence]]:
    """The years of the dated jobs. With none, the most that is stated, as in "12 years of experience"."""
    field = "years_experience"
    if any(job.counted for job in jobs):
        notes = [
            _UNPAID if not job.counted else _UNRELATED if job.number in unrelated else "" for job in jobs
        ]
        described = {each.row.job for each in sentences if not each.row.names_job}
        left_out = [job for job, note in zip(jobs, notes, strict=True) if note == _UNRELATED]
        for at, job in enumerate(jobs):
            if job.number not in described and heads_roles(job, jobs[at + 1 :], left_out):
                notes[at] = notes[at] or _BY_ROLE
        years = years_of(job for job, note in zip(jobs, notes, strict=True) if not note)
        return years, [
            Evidence(
                field, f"{years:g}", job.row.line.text[:_LONGEST_QUOTE], job.words, job.row.line.page, note
            )
            for job, note in zip(jobs, notes, strict=True)
        ]
    stated = [
        (float(count), each, run)
        for each in sentences
        if each.row.section in (Section.TOP, Section.SUMMARY, Section.WORK, Section.SKILLS)
        for count, run in find_years(each.passage.tokens, lexicon.finder.language)
        if each.passage.claimed[run.start]
    ]
    if not stated:
        return None, []
    years, each, run = max(stated, key=lambda found: found[0])
    return years, [each.evidence(field, f"{years:g}", run.start, run.stop)]
