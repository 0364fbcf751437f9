"""Seeded two-page PDF résumés, worded from the model's vocabulary so that hardly a line repeats."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache

import pypdfium2

from missionmatch.reading.r1.files import data_file, data_files
from missionmatch_scoring.registry import model_files
from tools.example_documents import as_pdf

PAGES = 2
_SLOT = re.compile(r"\{(\w+)\}")

# A trade's file of skills, its file of certificates, and its job titles.
_TRADES = (
    ("cloud", "technology", "Cloud Engineer; DevOps Engineer; Platform Engineer; Solutions Architect"),
    ("cyber", "security", "SOC Analyst; Security Engineer; Penetration Tester; ISSO"),
    ("data", "technology", "Data Scientist; Data Engineer; Database Administrator; Research Analyst"),
    ("software", "technology", "Software Engineer; Web Developer; Test Engineer; Programmer"),
    ("infrastructure", "technology", "Systems Administrator; Network Engineer; Help Desk Technician"),
    ("intelligence", "security", "All-Source Analyst; Imagery Analyst; Collection Manager"),
    ("logistics", "trades", "Supply Specialist; Warehouse Supervisor; Logistics Analyst"),
    ("programme", "management", "Program Manager; Budget Analyst; Contracts Specialist"),
    ("trades", "trades", "Maintenance Technician; Electrician; Welder; Foreman"),
)
_WORDS = {
    "did": "Built; Led; Designed; Maintained; Ran; Improved; Planned; Delivered; Rebuilt; Automated; "
    "Reviewed; Supported; Managed; Tested; Documented; Introduced; Coordinated; Standardized; Audited",
    "doing": "cutting; reducing; lowering; trimming; holding down; bringing down",
    "cost": "rework; downtime; overtime; the backlog; late deliveries; open findings; waiting time; "
    "error rates; annual spending; escalations; repeat visits; the time to close a request",
    "work": "a pilot; the nightly process; a recovery plan; the intake queue; quarterly reviews; a new site; "
    "the reporting cycle; a legacy system; standard procedures; an urgent upgrade; the annual inspection",
    "people": "analysts; engineers; technicians; customers; new hires; users; field staff; contractors",
    "when": "each week; every quarter; ahead of schedule; under budget; on short notice; in the first year; "
    "with no lost time; during a reorganization; across three shifts; without added staff",
    "quality": "Dependable; Careful; Hands-on; Versatile; Practical; Seasoned; Resourceful; Methodical",
    "grade": "Senior; Lead; Associate; Principal; Staff; Junior",
    "company": "Systems; Federal; Solutions LLC; Group; Technologies, Inc.; Services; Partners; Corporation",
    "month": "January; Feb; March; Apr; May; June; Jul; August; Sept; October; Nov; December",
    "degree": "B.S. in; Bachelor of Science,; M.S. in; Associate of Applied Science,; B.A. in; Master's in",
    "subject": "Computer Science; Mathematics; Business Administration; History; Electrical Engineering",
    "clearance": "Active TS/SCI; Secret clearance, active; Top Secret, granted {year}; Public Trust; "
    "TS/SCI with CI polygraph ({month} {year}); Previously held a Secret clearance; U.S. citizen",
    "terms": "Willing to relocate; Available in {few} weeks; Available immediately; Open to travel",
}
_DUTIES = (
    "{did} {work} with {skill} and {skill}, {doing} {cost} by {percent} {when}",
    "{did} {skill} for {many} {people} at {few} sites, and wrote the guide to {skill} that they still use",
    "Used {skill}, {skill} and {other} to take {project} from a proposal to daily use {when}",
    "{did} {work} for {agency}, working closely with {few} {people} on {skill}",
    "Trained {many} {people} in {skill}, which ended up {doing} {cost} by about {percent}",
    "Responsible for {skill} on {project}, a ${few}.{few}M effort; briefed its status to leadership {when}",
    "{did} {work} after finding that {skill} no longer met the needs of {many} {people}",
    "Moved {project} from {skill} to {skill} {when}, while keeping {work} running for {people}",
    "Served as the point of contact for {skill} and {other}, answering some {many} requests a month",
    "{did} and {done} {skill} ({skill}, {skill}) in support of {work}",
    "Worked with {people} who handled {other}, and took over {skill} when {project} grew to {many} seats",
    "Recognized by the customer in {year} for {doing} {cost} through better {skill}",
)
_SUMMARIES = (
    "{quality} {title} with {few} years of experience in {skill}, {skill} and {skill}.",
    "Known for {doing} {cost} and for explaining {skill} to {people} in plain words.",
    "Has supported {agency} and {agency}, most recently on {project}.",
    "Currently learning {other}, and looking for a team that values {skill}.",
    "Comfortable with {skill}, with some exposure to {other} but no production experience with {other}.",
)
_CERTIFICATES = ("{certificate}", "{certificate}, {year}", "{certificate} (expires {month} 2028)")
_SYLLABLES = "an bel cor da el fen gar hol is jor ka lin mor nes ol pra quin ros sal tor ul ven wick yar"


def resumes(count: int, seed: int = 1) -> Iterator[bytes]:
    """A smaller count gives the first of a larger one's. One in four has a sidebar."""
    for number in range(count):
        writer = _Writer(random.Random(f"{seed} {number}"))
        duties = writer.random.randint(30, 36)
        while _pages(pdf := as_pdf(writer.resume(duties, has_sidebar=number % 4 == 3))) != PAGES:
            duties -= 2
        yield pdf


def _pages(pdf: bytes) -> int:
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)


@cache
def _spellings(table: str) -> dict[str, list[tuple[str, ...]]]:
    """Each entry's name and aliases, by its file."""
    files = data_files(model_files("2.0.0"), table)
    return {file.stem: [(each.name, *each.aliases) for each in file.entries()] for file in files}


@cache
def _towns() -> list[str]:
    return data_file(model_files("2.0.0"), "places/cities").lines()


class _Writer:
    """One person, who has a trade and some sixty of its skills."""

    def __init__(self, chance: random.Random) -> None:
        self.random = chance
        trade, certificates, titles = chance.choice(_TRADES)
        skills, number = _spellings("skills"), chance.randint
        own = chance.sample(skills[trade], 60)
        self._slots: dict[str, Callable[[], object]] = {
            "skill": lambda: self._spelling(own),
            "other": lambda: self._spelling(skills[chance.choice(("office", chance.choice(_TRADES)[0]))]),
            "certificate": lambda: self._spelling(_spellings("certifications")[certificates]),
            "agency": lambda: self._spelling(_spellings("agencies")[chance.choice(("civilian", "defence"))]),
            "title": lambda: chance.choice(titles.split("; ")),
            "town": lambda: chance.choice(_towns()),
            "name": lambda: "".join(chance.sample(_SYLLABLES.split(), number(2, 3))).title(),
            "project": lambda: self._fill(chance.choice(("Project {name}", "the {name} contract"))),
            "done": lambda: self._fill("{did}").lower(),
            "few": lambda: number(2, 9),
            "many": lambda: f"{number(12, 2400):,}",
            "percent": lambda: f"{number(8, 70)}%",
            "year": lambda: number(2012, 2025),
            "digits": lambda: number(100, 999),
        }

    def resume(self, duties: int, *, has_sidebar: bool) -> str:
        """In the form that `tools.example_documents` sets."""
        chance = self.random
        top = ["{name} {name}", "{town} | ({digits}) 555-0{digits} | {name}@example.com", "{terms}", ""]
        main = ["SUMMARY", " ".join(chance.sample(_SUMMARIES, 4)), "PROFESSIONAL EXPERIENCE"]
        jobs, until, year = chance.randint(4, 6), "Present", 2026
        for _ in range(jobs):
            year -= chance.randint(2, 4)
            main += [f"{{grade}} {{title}}\t{{month}} {year} - {until}", "{name} {company}, {town}"]
            main += [f"- {duty}" for duty in chance.sample(_DUTIES, duties // jobs)]
            until = f"{{month}} {year}"
        side = ["CLEARANCE", "{clearance}", "SKILLS"]
        side += [", ".join(["{skill}"] * chance.randint(5, 9)) for _ in range(2)] + ["{other}, {other}"]
        side += ["CERTIFICATIONS", *chance.choices(_CERTIFICATES, k=chance.randint(2, 4))]
        side += ["EDUCATION", f"{{degree}} {{subject}}, {{name}} University, {year}"]
        return self._fill("\n".join([*top, *main, *["---"] * has_sidebar, *side]))

    def _fill(self, text: str) -> str:
        def choice(slot: re.Match[str]) -> str:
            if slot[1] in self._slots:
                return str(self._slots[slot[1]]())
            return self._fill(self.random.choice(_WORDS[slot[1]].split("; ")))

        return _SLOT.sub(choice, text)

    def _spelling(self, entries: list[tuple[str, ...]]) -> str:
        spellings = self.random.choice(entries)
        return spellings[0] if self.random.random() < 0.6 else self.random.choice(spellings)
