"""`score`, `read`, `screen` and `pool add` on postings and résumés."""

import json
import re

import pytest

from missionmatch.documents import model_data
from missionmatch.scoring.v1.scoring_pb2 import GetModelDataResponse
from missionmatch_cli.inputs import documents
from missionmatch_cli.inputs.requirements.postings import is_posting
from missionmatch_cli.inputs.roster.kind import are_resumes
from missionmatch_cli.inputs.roster.options import RosterOptions
from tests.cli.documents import PEOPLE, POSTING, RESUMES, write_pile
from tests.cli.files import REQUIREMENTS, ROSTER, TWIN

DAY = ("--as-of", "2026-12-01")
FILES = [f"{person['name']}.txt" for person in PEOPLE[:3]]


@pytest.fixture
def pile(tmp_path):
    return write_pile(tmp_path)


def verdicts(ran):
    return [
        (each["candidate_id"], each["band"], each["total"], each["gaps"], each["unscored"])
        for each in ran.json["results"]
    ]


def test_a_posting_and_a_folder_give_each_person_with_their_file_and_quotes(cli, pile):
    posting, resumes, _ = pile
    (resumes / "scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    (resumes / ".DS_Store").write_bytes(b"\0")
    ran = cli("score", posting, resumes, *DAY, "--json")
    results = ran.json["results"]
    assert [(each["source"], each["band"]) for each in results] == list(
        zip(FILES, ("green", "yellow", "red"), strict=True)
    )
    assert results[0]["name"] == "Adaeze Okwuosa" and results[0]["as_of"] == "2026-12-01"
    assert any("Wrote Python services" in each["quote"] for each in results[0]["evidence"])
    assert [(each["source"], "again" in each["cause"]) for each in ran.json["unreadable"]] == [
        ("scan.pdf", True)
    ]
    assert ran.json["postings"][0]["requirement"]["id"] == "platform-engineer"
    assert "as of 2026-12-01" in ran.stderr

    text = cli("score", posting, *resumes.glob("*.*[tf]"), "--candidate", FILES[1]).stdout
    assert "Baruch Zylberman" in text and "Adaeze" not in text and "Not read: scan.pdf" in text


def test_a_reader_that_was_started_on_another_model_reads_nothing(cli, pile, tmp_path, monkeypatch):
    posting, resumes, _ = pile
    expected = verdicts(cli("score", posting, resumes, *DAY, "--json"))
    stale = GetModelDataResponse(model={"version": "2.0.0", "digest": "ab" * 32, "rules_revision": 2})
    model_data._keep(model_data._path(tmp_path / "models", stale.model.digest), stale)
    monkeypatch.setattr(documents, "_cache", lambda: tmp_path / "models")
    monkeypatch.setattr(documents, "_READERS", {})
    assert verdicts(cli("score", posting, resumes, *DAY, "--json")) == expected
    assert len(documents._READERS) == 2 and stale.model.digest in documents._READERS


@pytest.mark.parametrize("form", ["yaml", "xlsx", "csv", "json"])
def test_reading_and_then_scoring_gives_what_scoring_the_documents_gives(cli, pile, tmp_path, form):
    posting, resumes, _ = pile
    (resumes / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    job, people = tmp_path / f"job.{form}", tmp_path / f"people.{form}"
    assert cli("read", "posting", posting, "-o", job).status == 0
    assert "Not read: old.doc" in cli("read", "resume", resumes, "--for", job, *DAY, "-o", people).stderr
    again = cli("score", job, people, *DAY, "--json")
    assert verdicts(again) == verdicts(cli("score", posting, resumes, *DAY, "--json"))
    assert [each["extra"]["File"] for each in again.json["results"]] == FILES


@pytest.mark.parametrize("form", ["csv", "yaml"])
def test_the_ids_that_every_pile_gets_are_not_recorded(cli, pile, acme, tmp_path, form):
    people = tmp_path / f"people.{form}"
    cli("read", "resume", pile[1], *DAY, "-o", people)
    for command in (("pool", "add", people), ("screen", REQUIREMENTS, people, "--applied")):
        assert "ids that `read resume` gives" in cli(*command, "--org", acme.name).refusal
    people.write_text(re.sub(r"\bP(\d)\b", r"P2041\1", people.read_text("utf-8")), "utf-8")
    assert "3 added" in cli("pool", "add", people, "--org", acme.name).stdout


def test_an_employers_own_short_ids_are_recorded(read):
    for roster in ("ID,File,Skills\nP1,a.pdf,SQL\n", "ID,Loose skills\nP1,SQL\n"):
        assert list(read(roster, recorded=True, model="2.0.0")) == ["P1"]


def test_read_shows_the_quote_behind_each_fact(cli, pile):
    posting, resumes, _ = pile
    assert "# “Experience with AWS or Azure”" in cli("read", "posting", posting).stdout
    [found] = cli("read", "resume", resumes / FILES[0], "--json").json["documents"]
    assert found.keys() >= {"source", "candidate", "evidence", "warnings"}
    assert "Python" in found["candidate"]["skills"] and "Quillbase" not in found["candidate"]["skills"]


def test_a_roster_with_a_resume_column_is_screened_verified_and_replayed(cli, pile, acme, tmp_path):
    posting, _, roster = pile
    command = (roster, "--org", acme.name, "--applied", *DAY, "--json")
    assert "missionmatch read posting" in cli("screen", posting, *command).refusal
    cli("read", "posting", posting, "-o", tmp_path / "job.yaml")
    roster.write_text(roster.read_text() + "\nc4,resumes/lost.pdf")
    ran = cli("screen", tmp_path / "job.yaml", *command)
    assert [each[:2] for each in verdicts(ran)] == [("c1", "green"), ("c2", "yellow"), ("c3", "red")]
    assert "row 5" in ran.json["unreadable"][0]["cause"]
    assert [each["candidate_id"] for each in acme.payloads("aedt.score.served")] == ["c1", "c2", "c3"]
    assert cli("log", "verify", "--org", acme.name).status == 0
    replayed = cli("log", "replay", "--org", acme.name)
    assert replayed.status == 0 and re.search(r"\b3\b", replayed.stdout)


def test_a_rosters_own_cells_win_over_the_resume_and_the_resume_over_an_assumption(cli, pile):
    posting, _, roster = pile
    rows = [f"a,resumes/{FILES[0]},,Java", f"b,resumes/{FILES[1]},Active Secret,", "c,,Active Secret,Python"]
    roster.write_text("\n".join(["ID,Resume,Clearance,Skills", *rows]))
    results = cli("score", posting, roster, *DAY, "--assume", "years=0", "--json").json["results"]
    a, b, c = sorted(results, key=lambda each: each["candidate_id"])
    assert (a["band"], b["band"], c["band"]) == ("red", "green", "red")
    assert {"clearance", "skills"} & {each["field"] for each in a["evidence"]} == {"clearance"}
    assert b["extra"]["Name"] == "Baruch Zylberman" and "source" not in c


def test_the_pool_takes_resumes_through_a_roster_and_not_alone(cli, pile, org):
    _, resumes, roster = pile
    assert "the columns ID and Resume" in cli("pool", "add", resumes, "--org", org).refusal
    assert cli("pool", "add", roster, "--org", org, "--json").json["added"] == 3


def test_what_cannot_be_done_with_documents_is_refused_with_the_remedy(cli, pile, tmp_path):
    posting, resumes, roster = pile
    (tmp_path / "empty").mkdir()
    (tmp_path / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    for arguments, words in (
        ((posting, ROSTER, "--model", "1.3.0"), "no rules for reading"),
        ((REQUIREMENTS, resumes, "--model", "1.3.0"), "no rules for reading"),
        ((posting, resumes, roster), "must be given alone"),
        ((posting, resumes, "--assume", "status=active"), "these are résumés"),
        ((posting, tmp_path / "empty"), "no document"),
        ((posting, tmp_path / "old.doc"), "old.doc: "),
        ((posting, resumes, tmp_path / "absent.pdf"), "No such file"),
        ((posting, resumes, "-o", resumes / FILES[0]), "is an input"),
    ):
        assert words in cli("score", *arguments).refusal


@pytest.mark.parametrize(
    ("content", "name", "is_resume"),
    [
        (RESUMES[1], "cv.txt", True),
        ("RÉSUMÉ\nAnn Example\n", "cv.txt", True),
        ("Ann Example, PMP\nSkills\nPython, SQL\nExperience\n", "cv.txt", True),
        ('{"basics": {"name": "Ann Example"}, "skills": [{"name": "SQL"}]}', "resume.json", True),
        ('{"id": "7", "skills": ["SQL"], "work": "remote"}', "roster.json", False),
        (TWIN.read_bytes(), "roster.json", False),
        (ROSTER.read_bytes(), "roster.txt", False),
        ("Bench, May\n\nName\tYears\nAnn\t3\n", "export.txt", False),
        ("Skills\nSQL\n", "roster", False),
        ("| Name | Skills |\n|---|---|\n| Ann | SQL |\n", "bench.md", False),
        ("# Ann Example\n\n| Skill | Years |\n|---|---|\n| SQL | 3 |\n", "cv.md", True),
    ],
)
def test_a_resume_is_told_from_a_roster(write, content, name, is_resume):
    assert are_resumes([write(content, name)], RosterOptions()) == is_resume


@pytest.mark.parametrize(
    ("content", "posting"),
    [
        (POSTING, True),
        ("ID: 4471\nTitle: Welder\nDuties: Weld.\nQualifications: Three years of TIG welding.", True),
        (REQUIREMENTS.read_bytes(), False),
        ("ID: a\nMin Years: 3", False),
        ("ID\tMin years\na\t3", False),
        ('{"id": "a"}', False),
    ],
)
def test_a_posting_is_told_from_requirements_in_a_text_file(write, content, posting):
    assert is_posting(write(content, "job.txt")) == posting


def test_each_reference_case_is_scored_and_nothing_private_is_sent(cli, shared, tmp_path, sent):
    bands = []
    for file in sorted((shared / "cases/documents").glob("*.json")):
        case, folder = json.loads(file.read_bytes()), tmp_path / file.stem
        folder.mkdir()
        people = {f"{each['id']}.txt": each for each in case["candidates"]}
        for name, text in {"posting.txt": case["posting"]}.items() | {
            (n, p["resume"]) for n, p in people.items()
        }:
            (folder / name).write_text(text, "utf-8")
        results = cli("score", folder / "posting.txt", folder, *DAY, "--json").json["results"]
        assert {each["source"] for each in results} == people.keys()
        bands += [(people[each["source"]]["band"], each["band"]) for each in results]
        wire = b"".join(sent)
        assert [text for each in people.values() for text in each["private"] if text.encode() in wire] == []
    assert ("red", "green") not in bands and {("green", "green"), ("red", "red")} <= set(bands)
