"""What is nearly a certificate, a skill, a degree or a clearance, and is not one. All are invented."""

import pytest

from missionmatch.reading.r2.lexicon import Kind, Standing
from missionmatch.scoring.v1.types_pb2 import (
    CLEARANCE_LEVEL_NOT_STATED,
    DEGREE_BACHELOR,
    DEGREE_HIGH_SCHOOL,
    Requirement,
)
from tests.reading.test_postings import asked, skills
from tests.reading.test_resumes import asking, job, read, work

NETWORKS = job("Network Engineer", "Configured Cisco routers, BGP and OSPF")


def with_top(lexicon, line, *requirements):
    return read(lexicon, f"Pat Doe\n{line}\nEXPERIENCE\n{NETWORKS}", *requirements).candidate


@pytest.mark.parametrize(
    ("entry", "held"),
    [
        ("CCNA training", False),
        ("CISSP certification course, 2024", False),
        ("Trained for the CCNA", False),
        ("Security+ (Udemy)", False),
        ("Took the CCNA course and passed the exam", True),
        ("Training: CCNA", True),
        ("OSHA 30 training", True),
        ("Forklift training", True),
    ],
)
def test_a_course_holds_a_certificate_only_if_it_earns_it(lexicon, entry, held):
    mentions = lexicon.mentions(entry, [Kind.CERTIFICATION], listed=Kind.CERTIFICATION)
    assert any(each.standing is Standing.HELD for each in mentions) is held


def test_a_course_does_not_undo_a_certificate_that_is_named_elsewhere(lexicon):
    course = f"EXPERIENCE\n{NETWORKS}EDUCATION\nCCNA course, 2019"
    assert not read(lexicon, f"Pat Doe\n{course}").candidate.certifications
    assert read(lexicon, f"Pat Doe\nEngineer, CCNA\n{course}").candidate.certifications == ["CCNA"]


@pytest.mark.parametrize(
    ("line", "skill", "held"),
    [
        ("Opened the Chai Wan depot", "wide area networks", False),
        ("Rebuilt the Wan links", "wide area networks", True),
        ("Mathematics (C), Physics (B)", "C", False),
        ("Wrote embedded firmware (C)", "C", True),
        ("To contribute to the growth of the organization", "organization", False),
        ("Organization, typing", "organization", True),
        ("The platform team deploys our code to Terraform", "Terraform", False),
        ("Our team deploys the cloud with Terraform", "Terraform", True),
        ("My manager reviews the Terraform plans", "Terraform", False),
        ("Terraform came up twice last year, and I have not used it", "Terraform", False),
        ("Use Terraform; the shop also has Frobnitz, but I have not used it", "Terraform", True),
        ("Terraform is on our roadmap", "Terraform", False),
        ("Designed BGP routing for 40 sites", "manufacturing engineering", False),
        ("Configure ASR 1000 edge devices", "speech recognition", False),
        ("Run SolarWinds and NetFlow collectors", "NetFlow", True),
        ("Produced 35 courses in Storyline 360", "Articulate Storyline", True),
        ("Produced 35 online courses with Lectora", "Articulate Storyline", False),
    ],
)
def test_a_word_is_a_skill_only_in_its_sense_and_as_the_writers_own(lexicon, line, skill, held):
    text = work(job("Network Engineer", "Configured Cisco routers, BGP and OSPF", line))
    assert (skill in read(lexicon, text).candidate.skills) is held


def test_a_phone_number_is_no_military_occupation(lexicon):
    assert with_top(lexicon, "703-555-0111") == with_top(lexicon, "703-555-0199")


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("TS/SCI, CI poly requested", "Active TS/SCI"),
        ("TS/SCI, CI poly (awaiting adjudication)", "Active TS/SCI"),
        ("TS/SCI, full-scope poly taken Oct 2026, results pending", "Active TS/SCI"),
        ("Secret (TS upgrade in progress)", "Active Secret"),
        ("Secret clearance, Top Secret under adjudication", "Active Secret"),
        ("Active Secret. Top Secret investigation opened in March 2026", "Active Secret"),
        ("Secret clearance, reinvestigation in progress", "Active Secret"),
        ("Security clearance: None, never applied", "No clearance"),
    ],
)
def test_what_is_pending_is_not_held_and_takes_nothing_away(lexicon, line, held):
    assert with_top(lexicon, line).clearance == with_top(lexicon, held).clearance
    assert with_top(lexicon, line).clearance.level != CLEARANCE_LEVEL_NOT_STATED


@pytest.mark.parametrize(
    ("following", "degree"),
    [
        ("Completed 84 of 120 credits. No degree awarded.", DEGREE_HIGH_SCHOOL),
        ("Pikes Peak College, 30 credits, no degree", DEGREE_BACHELOR),
    ],
)
def test_the_next_line_can_say_that_a_degree_was_not_finished(lexicon, following, degree):
    text = f"Pat Doe\nEDUCATION\nBachelor of Science, State University, 2013 - 2016\n{following}"
    assert read(lexicon, text).candidate.degree == degree


@pytest.mark.parametrize(
    ("condition", "licences", "held"),
    [
        ("Ohio RN license", "Texas RN license, active", False),
        ("Ohio RN license", "Texas RN license\nOhio RN license: application submitted", False),
        ("Ohio RN license", "Texas RN license\nOhio RN license", True),
        ("Ohio RN license", "Texas RN license, multistate", True),
        ("Ohio RN license", "RN license", True),
        ("Virginia RN license", "West Virginia RN license", False),
        ("RN license from Ohio or any other state", "Texas RN license", True),
    ],
)
def test_another_states_licence_does_not_meet_a_posting_that_names_one(lexicon, condition, licences, held):
    requirement = Requirement(id="r", unscored=[condition])
    candidate = read(lexicon, f"Pat Doe\nLICENSES\n{licences}", requirement).candidate
    assert ("registered nurse" in candidate.certifications) is held


def test_citizenship_is_left_to_a_person_and_never_sent(lexicon):
    requirement = asked("BGP", "Must be a U.S. citizen")
    assert requirement.unscored == ["Must be a U.S. citizen"]
    on_a_visa = with_top(lexicon, "Work authorization: H-1B. Not a U.S. citizen.", requirement)
    assert on_a_visa == with_top(lexicon, "U.S. citizen", requirement)


def test_an_earlier_career_does_not_put_someone_outside_their_trade(lexicon):
    text = work(
        job(
            "Warehouse Associate",
            "Loaded and unloaded trucks with a pallet jack for the day shift and for the night shift too",
            "Do inventory counts every week in the small parts aisles, with a partner from the next shed",
        ),
        job(
            "Housekeeper",
            "Carpet cleaning, window cleaning, laundry, floor care and trash removal for sixteen rooms a day",
            "Pressure washing and snow removal around the building, in whatever weather the season brought",
            dates="2015 - 2019",
        ),
    )
    candidate = read(lexicon, text, asking("loading and unloading", "inventory counts")).candidate
    assert "cycle counting" in candidate.skills


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("Welder with experience, 2010 - 2024\nEXPERIENCE\nWelder, Acme, 2020 - 2024\n- Welded pipe", 4),
        ("Member of Technical Staff, 2020 - 2024\n- Wrote Java services", 4),
        ("Team member, varsity soccer, 2010 - 2014\nCrew Member, Acme, 2020 - 2024\n- Cooked", 4),
    ],
)
def test_a_headline_is_no_job_and_a_member_of_staff_has_one(lexicon, text, years):
    assert read(lexicon, f"Pat Doe\n{text}").candidate.years_experience == years


@pytest.mark.parametrize(
    "line",
    [
        "Welder, Acme, since December 2022",
        "Welder, Acme, mid-2020 to mid-2024",
        "Welder, Acme, between 2020 and 2024",
        "Welder, Acme, 12/2022 → now",
        "Welder, Acme, 01JUL2020 - 30JUN2024",
        "I have been a welder at the Acme yard since December 2022.",
    ],
)
def test_a_jobs_dates_are_read_in_their_rarer_forms(lexicon, line):
    assert read(lexicon, f"Pat Doe\n{line}\n- Welded pipe").candidate.years_experience == 4


@pytest.mark.parametrize(
    ("bullet", "required"),
    [
        ("Three years of welding; internships and co-ops included", ["welding"]),
        ("Recent (last three years) coding in Java", ["Java"]),
        ("Five years of welding; apprenticeship time counts", ["welding"]),
        ("Forklift operation experience (we will certify you)", ["Forklift operation"]),
        ("Splunk experience (we will train you)", []),
        ("Five years of welding, at least two of them in pipe welding", ["welding", "pipe welding"]),
    ],
)
def test_a_remark_on_a_qualification_neither_adds_a_skill_nor_waives_one(bullet, required):
    assert skills(asked(bullet)) == required


def test_writing_code_does_not_suggest_writing_prose(lexicon):
    def loose(line):
        return read(lexicon, work(job("Engineer", line))).candidate.loose_skills

    assert "written communication" in loose("Wrote for the newsletter")
    assert "written communication" not in loose("Wrote Python tools")


def test_a_preferred_list_keeps_what_follows_a_degree():
    assert skills(asked("Welding", "Preferred: a master's degree; xAPI"), mandatory=False) == ["xAPI"]
