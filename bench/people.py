"""Seeded candidates as varied as real ones, and requirements to score them against."""

import random
from collections.abc import Iterator
from itertools import accumulate

from missionmatch.jsonform import from_dict
from missionmatch.scoring.v1 import types_pb2 as pb

_COMMON_SKILLS = [
    "Python",
    "SQL",
    "Excel",
    "Linux",
    "AWS",
    "Java",
    "Agile",
    "Git",
    "machine learning",
    "Tableau",
    "Docker",
    "PostgreSQL",
    "Kubernetes",
    "technical writing",
    "JavaScript",
    "Splunk",
    "RMF",
    "Azure",
    "data analysis",
    "C++",
    "Terraform",
    "Power BI",
    "incident response",
    "all-source analysis",
    "project management",
    "ML",
    "Jira",
    "Spark",
    "R",
    "PyTorch",
    "ArcGIS",
    "SIGINT",
    "Ansible",
    "Cisco",
    "K8s",
    "Amazon Web Services",
    "link analysis",
    "penetration testing",
    "MySQL",
    "React",
    "TensorFlow",
    "systems engineering",
    "security architecture",
    "OSINT",
    "VMware",
    "MATLAB",
    "Red Hat",
    "NLP",
    "Go",
    "Kafka",
    "forklift",
    "inventory management",
    "C#",
    "Hadoop",
    "digital forensics",
    "malware analysis",
    "Ghidra",
    "DoDAF",
    "Rust",
    "COBOL",
]
_CERTIFICATIONS = [
    "Security+",
    "CISSP",
    "PMP",
    "CCNA",
    "CEH",
    "Sec+",
    "CySA+",
    "CISM",
    "Network+",
    "OSCP",
    "GCIH",
    "CASP+",
]
_AGENCIES = ["Army", "Navy", "Air Force", "DIA", "NSA", "NGA", "DHS", "FBI", "DISA", "CIA", "NRO", "CENTCOM"]
_TOWNS = [
    "Reston, VA",
    "Chantilly, VA",
    "Arlington, VA",
    "Washington, DC",
    "Fort Meade, MD",
    "Columbia, MD",
    "Bethesda, MD",
    "Huntsville, AL",
    "Tampa, FL",
    "San Antonio, TX",
    "Denver, CO",
    "Colorado Springs, CO",
    "San Diego, CA",
    "Dayton, OH",
    "Norfolk, VA",
    "Augusta, GA",
    "St. Louis, MO",
    "Omaha, NE",
    "Honolulu, HI",
    "Albuquerque, NM",
]
_LEVELS = [pb.CLEARANCE_LEVEL_NONE, pb.CLEARANCE_LEVEL_PUBLIC_TRUST, pb.CLEARANCE_LEVEL_TOP_SECRET] + 2 * [
    pb.CLEARANCE_LEVEL_SECRET,
    pb.CLEARANCE_LEVEL_TS_SCI,
]
_POLYGRAPHS = [pb.POLYGRAPH_CI, pb.POLYGRAPH_FULL_SCOPE, pb.POLYGRAPH_ANY] + 3 * [pb.POLYGRAPH_NONE]
_STATUSES = pb.ClearanceStatus.values() + 10 * [pb.CLEARANCE_STATUS_ACTIVE]
# Zipf's law, which skills in résumés roughly follow.
_POPULARITY = list(accumulate(1 / rank for rank in range(3, 3 + len(_COMMON_SKILLS))))


def candidates(count: int, seed: int = 1) -> Iterator[pb.Candidate]:
    """People with up to 15 skills, in no order of id. One in five names a skill that nobody else does."""
    draw = random.Random(seed)
    for number in range(count):
        skills = list(
            dict.fromkeys(draw.choices(_COMMON_SKILLS, cum_weights=_POPULARITY, k=draw.randint(6, 14)))
        )
        if draw.random() < 0.2:
            skills.append(f"in-house tool {number}")
        level = draw.choice(_LEVELS)
        polygraph = draw.choice(_POLYGRAPHS) if level == pb.CLEARANCE_LEVEL_TS_SCI else pb.POLYGRAPH_NONE
        yield pb.Candidate(
            id=f"c-{draw.getrandbits(24):06x}-{number}",
            clearance=pb.HeldClearance(level=level, polygraph=polygraph, status=draw.choice(_STATUSES)),
            skills=skills,
            certifications=draw.choices(_CERTIFICATIONS, k=draw.randrange(3)),
            agencies=draw.choices(_AGENCIES, k=draw.randrange(3)),
            years_experience=draw.randrange(300) / 10 if draw.random() < 0.95 else None,
            location=draw.choice(_TOWNS) if draw.random() < 0.95 else None,
            will_relocate=draw.choice((True, False, None)),
            available_in_days=draw.choice((0, 7, 14, 21, 30, 45, 60, 90, None)),
        )


def profiles(count: int, seed: int = 1) -> Iterator[pb.Candidate]:
    """The same people with what a résumé adds for model 2.0.0: a degree, years on skills, and dates."""
    draw = random.Random(seed)
    for each in candidates(count, seed):
        each.degree = draw.choice(pb.Degree.values())
        for skill in each.skills[:3]:
            each.skill_years.add(skill=skill, years=draw.randint(1, 120) / 10)
        each.loose_skills.extend(draw.choices(_COMMON_SKILLS, k=draw.randrange(2)))
        if each.certifications and draw.random() < 0.3:
            last_day = f"{draw.randint(2024, 2032)}-{draw.randint(1, 12):02}-28"
            each.certification_details.add(name=each.certifications.pop(), expires_on=last_day)
        yield each


def _requirement(name: str, mandatory: str, preferred: str = "", **conditions: object) -> pb.Requirement:
    skills = [{"name": skill, "mandatory": True} for skill in mandatory.split(", ")]
    skills += [{"name": skill} for skill in preferred.split(", ") if skill]
    return from_dict({"id": name, "skills": skills, **conditions}, pb.Requirement)


REQUIREMENTS = {
    "typical": _requirement(
        "typical",
        "Python, SQL, machine learning",
        "AWS, Docker, Tableau, Spark",
        clearance={"level": "secret"},
        certifications=[{"name": "IAT II"}],
        agency="DIA",
        min_years=5,
        location="Reston, VA",
        start_within_days=30,
    ),
    # Next to nobody is Green, so the limiting condition is worked out too.
    "rare": _requirement(
        "rare",
        "malware analysis, Ghidra, Rust, C++",
        "Python, digital forensics",
        clearance={"level": "ts_sci", "polygraph": "full_scope"},
        certifications=[{"name": "OSCP"}],
        agency="NSA",
        min_years=10,
        location="Fort Meade, MD",
    ),
    # Two people in five tie for first place.
    "mass-tie": _requirement("mass-tie", "Python", clearance={"level": "public_trust"}),
}


def _detailed(requirement: pb.Requirement) -> pb.Requirement:
    made = pb.Requirement()
    made.CopyFrom(requirement)
    if made.min_years:
        made.skills[0].min_years = 2
        made.skills[1].alternatives.append("Spark")
        made.education_paths.add(degree=pb.DEGREE_BACHELOR, min_years=made.min_years)
        made.education_paths.add(degree=pb.DEGREE_HIGH_SCHOOL, min_years=made.min_years + 4)
    return made


# With what only model 2.0.0 can ask: years on a skill, a choice of skills, and a degree or more years.
DETAILED_REQUIREMENTS = {name: _detailed(each) for name, each in REQUIREMENTS.items()}


def requirements(count: int, seed: int = 1) -> list[pb.Requirement]:
    """Variations on the typical one, each with skills, years and a place of its own."""
    draw, made = random.Random(seed), []
    for number in range(count):
        skills = draw.sample(_COMMON_SKILLS[:30], 7)
        made.append(each := pb.Requirement())
        each.CopyFrom(REQUIREMENTS["typical"])
        each.id, each.min_years, each.location = f"r-{number}", draw.randint(2, 10), draw.choice(_TOWNS)
        for skill, name in zip(each.skills, skills, strict=True):
            skill.name = name
    return made
