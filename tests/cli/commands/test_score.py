import csv
import io
import json
import random

import openpyxl
import pytest

from tests.cli.files import REQUIREMENTS, ROSTER, TWIN, as_csv, as_workbook, example_rows

ANALYST = ("--requirement", "all-source-analyst")
FIRST_MODEL = ("--model", "1.3.0")
HOSTILE = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "[bold]x[/]",
    "<r><t>x</t></r>",
    "http://example.com",
    "007",
    "{=1}",
]


def verdicts(ran):
    return [(each["candidate_id"], each["band"], each["total"]) for each in ran.json["results"]]


def test_it_scores_with_nothing_running_and_stores_nothing(run_alone, tmp_path):
    done = run_alone("score", REQUIREMENTS, ROSTER, *ANALYST, *FIRST_MODEL, "--json")
    assert verdicts(done)[0] == ("C-001", "green", "93.14")
    assert not list((tmp_path / "home").rglob("*"))


def test_a_name_that_the_locale_cannot_show_does_not_stop_the_results(run, write):
    roster = write("Name,Skills\nCandidate é,SQL\n")
    done = run("score", REQUIREMENTS, roster, *ANALYST, env={"PYTHONIOENCODING": "ascii"})
    assert "Candidate \\xe9" in done.stdout


def test_the_golden_scores_come_out_exactly(cli, write, shared):
    expected = [("93.14", "93.14", "green"), ("73.92", "73.92", "yellow"), ("73.33", "59.99", "red")]
    for case, figures in zip(json.loads((shared / "cases/golden.json").read_bytes()), expected, strict=True):
        files = (write(json.dumps(case[side]), f"{side}.json") for side in ("requirement", "candidate"))
        [result] = cli("score", *files, *FIRST_MODEL, "--json").json["results"]
        assert (result["points"], result["total"], result["band"]) == figures


def test_real_requirements_are_scored_against_the_example_roster(cli, shared):
    results = cli("score", shared / "cases/real-requirements.json", ROSTER, "--json").json["results"]
    assert len({(each["requirement_id"], each["candidate_id"]) for each in results}) == 20 * 12


def test_json_has_every_pair_best_first_with_the_extra_columns(cli):
    results = cli("score", REQUIREMENTS, ROSTER, "--json").json["results"]
    order = [(-float(each["total"]), -float(each["points"]), each["candidate_id"]) for each in results[12:24]]
    assert len(results) == 36 and order == sorted(order)
    assert {"components", "gaps", "model_version", "model_digest"} <= results[0].keys()
    assert results[0]["extra"] == {"Name": "Candidate 001", "Notes": "Referred by the programme office"}


def test_the_roster_and_its_twin_give_the_same_results_in_batches_of_any_size(cli):
    whole = cli("score", REQUIREMENTS, ROSTER, "--json").json
    assert cli("score", REQUIREMENTS, TWIN, "--json", max_batch_pairs=7).json == whole
    assert cli("score", REQUIREMENTS, "-", "--json", input=ROSTER.read_bytes()).json == whole


def test_the_text_says_who_to_call_and_why(cli):
    text = cli("score", REQUIREMENTS, ROSTER, *ANALYST).stdout
    assert "2 Green (submit), 1 Yellow (worth a call), 9 Red" in text
    [line] = [line for line in text.splitlines() if "Candidate 003" in line]
    assert "Yellow" in line and "Confirm: Has a polygraph of unstated type" in line
    assert "Check by hand: US citizenship" in text and "And 4 more" in text
    assert "Meets every scored condition." in text


def test_explain_gives_each_components_weight_credit_and_matches(cli):
    only = ("--requirement", "data-scientist", "--candidate", "C-008")
    text = " ".join(cli("score", REQUIREMENTS, ROSTER, *only, "--explain").stdout.split())
    assert "Mandatory skills 30 1.0000" in text and "SQL by PostgreSQL (narrower)" in text
    assert "C-001" not in text


def test_a_workbook_of_800_people_comes_back_ranked_with_names_and_gaps(cli, write, tmp_path):
    headers, *body = example_rows()
    chance = random.Random(6)
    people = {
        f"Candidate {n:03}": [*(chance.choice(body)[column] for column in range(2, 10)), f"Note {n}"]
        for n in range(1, 801)
    }
    book = as_workbook(People=[headers[1:], *([name, *cells] for name, cells in people.items())])
    ran = cli("score", REQUIREMENTS, write(book, "people.xlsx"), *ANALYST, "-o", tmp_path / "ranked.xlsx")
    assert (ran.status, ran.stdout) == (0, "")

    top, *rest = openpyxl.load_workbook(tmp_path / "ranked.xlsx").active.values
    rows = [dict(zip(top, row, strict=True)) for row in rest]
    assert sorted(row["Name"] for row in rows) == list(people)
    assert [row["Rank"] for row in rows] == list(range(1, 801))
    assert [row["Total"] for row in rows] == sorted((row["Total"] for row in rows), reverse=True)
    assert {row["Band"] for row in rows} == {"Green", "Yellow", "Red"}
    for row in rows:
        assert row["Notes"] == f"Note {row['Candidate ID']}" == people[row["Name"]][-1]
        assert bool(row["Gaps"]) == (row["Band"] != "Green")
        assert ("Holds no clearance" in (row["Gaps"] or "")) == (people[row["Name"]][0] == "None")


@pytest.fixture
def hostile(write):
    return write(as_csv([["Name", "Skills", "=Band()"], *([text, "SQL", "x"] for text in HOSTILE)]))


def test_users_text_is_never_a_formula_or_a_link_in_a_workbook(cli, hostile, tmp_path):
    cli("score", REQUIREMENTS, hostile, *ANALYST, "-o", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value.strip() for cell in sheet["D"][1:]] == HOSTILE
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["D"] + sheet["E"]} == {("s", None)}


def test_users_text_is_never_a_formula_in_csv(cli, hostile):
    rows = list(
        csv.reader(io.StringIO(cli("score", REQUIREMENTS, hostile, *ANALYST, "--format", "csv").stdout))
    )
    assert [row[3].removeprefix("'") for row in rows[1:]] == HOSTILE
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("flags", [(), ("--explain",), ("--format", "csv")])
def test_users_text_cannot_steer_a_terminal(cli, write, flags):
    ran = cli("score", REQUIREMENTS, write("Name,Skills,\x1b]0;t\n[bold]x\x1b]0;t\a,SQL,x\n"), *flags)
    assert "[bold]x" in ran.stdout and "\x1b" not in ran.stdout + ran.stderr


def test_names_and_notes_never_leave_the_machine(cli, sent):
    assert "Candidate 001" in cli("score", REQUIREMENTS, ROSTER).stdout
    assert b"C-001" in b"".join(sent)
    assert b"Candidate 0" not in b"".join(sent) and b"Referred" not in b"".join(sent)


def test_a_demographic_roster_is_refused_before_anything_is_sent(cli, write, sent):
    roster = write("ID,Clearance,Gender\na,Secret,Female\n")
    message = cli("score", REQUIREMENTS, roster).refusal
    assert not sent
    assert '--ignore "Gender"' in message and "eeo import" in message and "Female" not in message
    assert "Female" not in json.dumps(cli("score", REQUIREMENTS, roster, "--ignore", "gender", "--json").json)


def test_it_warns_of_facts_that_are_asked_about_and_that_the_roster_lacks(cli, write):
    roster = write("ID,Clearance,Skills\na,TS/SCI,SQL\n")
    warned = cli("score", REQUIREMENTS, roster, *ANALYST).stderr
    assert all(f"about {role}," in warned for role in ("years_experience", "location", "status", "polygraph"))
    assert "about certifications" not in warned and "about skills" not in warned
    assert "about status" not in cli("score", REQUIREMENTS, roster, "--assume", "status=active").stderr


def test_it_warns_of_a_column_that_may_matter_and_of_rows_that_may_not_be_people(cli, write):
    roster = write("Name,Poly,Poly status,Years\nx,CI,Expired,3\nNight shift,,,\n,,,3\n")
    warned = cli("score", REQUIREMENTS, roster).stderr
    assert '"Poly status" may bear on polygraph' in warned and "rows 3, 4: little or nothing" in warned
    assert "may bear" not in cli("score", REQUIREMENTS, roster, "--keep", "Poly status").stderr


def test_skipped_rows_are_named_and_the_rest_are_scored(cli, write):
    roster = write("ID,Clearance\na,Secret\nb,Cleared\n")
    assert "--skip-bad-rows" in cli("score", REQUIREMENTS, roster).refusal
    ran = cli("score", REQUIREMENTS, roster, *ANALYST, "--skip-bad-rows", "--json")
    assert [verdict[0] for verdict in verdicts(ran)] == ["a"]
    assert 'row 3, column "Clearance"' in ran.stderr and "row 3" in ran.json["skipped"][0]["place"]
    assert (
        len(verdicts(cli("score", REQUIREMENTS, roster, *ANALYST, "--value", "clearance:cleared=", "--json")))
        == 2
    )


def test_what_only_the_service_refuses_comes_back_as_a_row_and_a_column(cli, write, monkeypatch):
    monkeypatch.setattr("missionmatch_cli.inputs.roster.facts.LONGEST_ENTRY", 2000)
    roster = write(f"ID,Key skills\nz,SQL\nb,{'s' * 1001}\na,SQL\n")
    [line] = cli("score", REQUIREMENTS, roster).refusal.split("Error: ")[1].splitlines()
    assert 'roster.csv, row 3, column "Key skills": It has 1,001 characters' in line


def test_a_refusal_leaves_an_earlier_output_as_it_was(cli, write, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    assert cli("score", REQUIREMENTS, write("ID,Years\na,lots\n"), "-o", tmp_path / "out.csv").refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_results_never_replace_the_roster(cli, write):
    roster = write(ROSTER.read_bytes())
    assert "is an input" in cli("score", REQUIREMENTS, roster, "-o", roster).refusal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((ROSTER, REQUIREMENTS), "requirements come before"),
        ((REQUIREMENTS, "absent.csv"), "absent.csv: No such file"),
        ((REQUIREMENTS, ROSTER, "--model", "9.9"), "no such model"),
        ((REQUIREMENTS, ROSTER, "--requirement", "x"), 'has no "x"'),
        ((REQUIREMENTS, ROSTER, "--candidate", "x"), 'has no "x"'),
        ((REQUIREMENTS, ROSTER, "--column", "skils=Notes"), "Did you mean skills?"),
        ((REQUIREMENTS, ROSTER, "--value", "years:3"), "not complete"),
        ((REQUIREMENTS, ROSTER, "--assume", "status=lovely"), "--assume status"),
        ((REQUIREMENTS, ROSTER, "-o", "out.pdf"), "--format"),
        ((REQUIREMENTS, ROSTER, "-o", "out.xlsx", "--json"), "Make them agree"),
    ],
)
def test_bad_arguments_are_refused_with_the_remedy(cli, arguments, message):
    assert message in cli("score", *arguments).refusal


def test_resolve_shows_how_terms_and_clearances_are_read(cli):
    known, unknown = cli("resolve", "skill", "k8s", "Pythn", "--json", max_batch_pairs=1).json["terms"]
    assert (known["match"], known["canonical"]) == ("alias", "Kubernetes")
    assert unknown["match"] == "unknown" and "Python" in unknown["suggestions"]
    [held] = cli("resolve", "clearance", "active TS/SCI w/ CI poly", "--json").json["terms"]
    assert (held["level"], held["polygraph"], held["status"]) == ("ts_sci", "ci", "active")
    assert "Near: Python" in cli("resolve", "skill", "Pythn").stdout


def test_the_notice_lists_what_is_assessed_and_what_a_person_checks(cli):
    text = cli("notice", REQUIREMENTS, "--requirement", "cloud-security-engineer").stdout
    assert all(
        words in text for words in ("AWS or Azure, from the first day", "At least 6 years", "Travel up to")
    )
    assert "availability" not in text
    assert len(cli("notice", REQUIREMENTS, "--json").json["requirements"]) == 3


@pytest.mark.parametrize("name", ["", "Ann"])
def test_a_row_that_may_continue_the_person_above_is_named(cli, write, name):
    rows = [["Ann", "Secret", "Python"], [name, "", "SQL"], [name, "", "R"], ["Bo", "", "SQL"]]
    ran = cli("score", REQUIREMENTS, write(as_csv([["Name", "Clearance", "Skill"], *rows])), *ANALYST)
    assert "rows 3, 4: the name is missing or repeats the one above" in ran.stderr
