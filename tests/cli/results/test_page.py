"""The shortlist page."""

import html
import io
import json
import re
import shutil

import openpyxl
import pypdf
import pytest
import tinyhtml5
from hypothesis import given
from hypothesis import strategies as st

from missionmatch.scoring.v1 import types_pb2
from missionmatch_cli.results.page import questions
from missionmatch_cli.results.page.blind import Blindfold
from missionmatch_cli.results.page.outcomes import quote
from tests.browser import chromium
from tests.harness import ROOT

HOSTILE = '<img src=x onerror="go()"><script>go()</script>'
JOB = {
    "id": "ops",
    "title": f"Operator {HOSTILE}",
    "skills": [{"name": "Python", "mandatory": True}, {"name": "Zorblat"}],
    "location": "Reston, VA",
    "unscored": [HOSTILE],
}
ROSTER = (
    "ID,Name,Email,Skills,Location,Rate\n"
    'ann.lee,Ann Lee,ann@example.com,"Ms. Lee wrote her tools in Python","Reston, VA",$181\n'
    'C-2,<b>Bo</b>,bo@example.com,Python,"Reston, VA",<script>go()</script>\n'
    "C-3,Cy Young,cy@example.com,Welding,,$99\n"
)


class Page:
    def __init__(self, markup):
        self.markup, self.root = markup, tinyhtml5.parse(markup, namespace_html_elements=False)
        self.text = words(self.root.find("body"))

    def grid(self):
        table = self.root.find(".//table[@class='grid']")
        headers, *rows = [[words(cell) for cell in row] for row in table.iter("tr")]
        return [dict(zip(headers, row, strict=True)) for row in rows]

    def person(self, name):
        return next(words(each) for each in self.root.iter("details") if name in words(each.find("summary")))


def words(element):
    return " ".join("".join(element.itertext()).split())


@pytest.fixture
def page(cli):
    def make(*arguments):
        done = cli(*arguments, "--format", "html")
        assert done.status == 0, done.stderr
        return Page(done.stdout)

    return make


@pytest.fixture(scope="module")
def pile(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/resumes", tmp_path_factory.mktemp("pile") / "resumes")
    (folder / "zed-scan.pdf").write_bytes(b"%PDF-1.4 cut short")
    (folder / "jose-pepe-python.txt").write_text(
        "José O'Brien\n12 Elm Street, Reston, VA 20190\n\nEXPERIENCE\n"
        "JOSE O'BRIEN (he/him, 703-555-0100, jo@example.com, github.com/job) "
        "or Pepe wrote his tools in Python.\n"
    )
    return folder


@pytest.fixture(scope="module")
def shortlist(run_once, pile):
    return run_once("score", "examples/posting.pdf", pile, "--as-of", "2026-12-01")


@pytest.fixture(scope="module")
def run_once(stack, tmp_path_factory):
    def make(*arguments):
        path = tmp_path_factory.mktemp("page") / "shortlist.html"
        done = stack.run(*arguments, "-o", path)
        assert done.returncode == 0, done.stderr
        return Page(path.read_text())

    return make


@pytest.fixture
def roster(write):
    return write(json.dumps(JOB), "job.json"), write(ROSTER)


def test_it_opens_with_how_the_posting_was_read_and_says_that_nothing_was_recorded(shortlist):
    assert [words(each) for each in shortlist.root.iter("h2")] == [
        "How the posting was read",
        "Who meets what",
        "Each person",
    ]
    asked = words(shortlist.root.find(".//dl"))
    assert "Terraform or CloudFormation Experience with Terraform or CloudFormation" in asked
    assert "Check by handU.S. citizenship" in asked
    assert "Meets every scored requirement." in shortlist.text
    assert "as of 2026-12-01" in shortlist.text
    assert "Nothing was recorded." in shortlist.text


def test_the_examples_span_the_bands_and_equal_totals_tie(shortlist):
    rows = {row["Person"]: row for row in shortlist.grid()}
    assert [(rows[name]["#"], rows[name]["Band"]) for name in ("Amara Okonkwo", "Daniel Reyes")] == [
        ("1", "Green"),
        ("2", "Green"),
    ]
    assert {rows[name]["#"] for name in ("Helen Cho", "Priya Raman", "Marcus Bell")} == {"3="}
    assert rows["Tom Lindqvist hidden text"]["Band"] == "Red"
    helen = rows["Helen Cho"]
    assert (helen["AWS"], helen["Kubernetes"], helen["Ansible"], rows["Priya Raman"]["Clearance"]) == tuple(
        "✓✕–?"
    )


def test_each_criterion_has_the_words_that_met_it_or_that_did_not_count(shortlist):
    assert "Operate the team's production k8s clusters" in shortlist.person("Daniel Reyes")
    assert "Active TS/SCI" in shortlist.person("Amara Okonkwo")
    assert "Support the developers who run the Kubernetes clusters The words" in shortlist.person("Helen Cho")
    assert "Studying for Security+" in shortlist.person("Marcus Bell")


def test_a_question_comes_with_the_band_that_a_good_answer_gives_and_a_gap_promises_none(shortlist):
    assert "is it active? Good answers would make it Green" in shortlist.person("Priya Raman")
    assert "When will you hold Security+?" in shortlist.person("Marcus Bell")
    assert "Green" not in shortlist.person("Marcus Bell")
    assert "Ask on a call" not in shortlist.person("Amara Okonkwo")


def test_every_kind_of_gap_has_a_question():
    assert set(questions._QUESTIONS) == set(types_pb2.GapCode.values()) - {0}


def test_hidden_text_and_unreadable_files_are_on_the_page(shortlist):
    assert "They earned nothing: AWS Kubernetes Terraform" in shortlist.person("Tom Lindqvist")
    assert "zed-scan.pdf: This PDF file is damaged" in shortlist.text
    assert len(shortlist.grid()) == 7


def test_a_blind_page_has_no_name_file_name_contact_or_pronoun_even_in_a_quote(run_once, pile):
    blind = run_once("score", "examples/posting.pdf", pile, "--blind")
    private = [word for path in pile.iterdir() for word in re.findall("[a-z]{3,}", path.stem)]
    private.remove("python")
    private += [
        "josé",
        "brien",
        "elm",
        "20190",
        "0100",
        "example",
        "github",
        "he",
        "him",
        "his",
        "veteran",
    ]
    assert set(private) & set(re.findall(r"\w+", blind.markup.lower())) == set()
    assert not re.search(r"\.(docx|pdf|txt)", blind.markup)
    assert "wrote […] tools in Python" in blind.text
    assert "A file: This PDF file is damaged" in blind.text


def test_a_blind_roster_loses_ids_that_are_names(page, roster):
    blind = page("score", *roster, "--blind")
    assert [row["Person"] for row in blind.grid()] == ["Candidate 1", "Candidate 2", "Candidate 3"]
    assert not re.search(r"(?i)\b(ann|lee|ms|her|young)\b", blind.markup)


@given(
    st.sampled_from(["Zoë Ångström", "Will Long", "Li Na", "Mary-Ann O'Neil", "DeShawn J. Washington III"]),
    st.booleans(),
)
def test_a_blindfold_leaves_the_same_text_whoever_wrote_it(name, is_she):
    text = (
        f"{name.upper()} will run long jobs; {'she' if is_she else 'he'} is at {name.split()[0]}@example.com"
    )
    assert Blindfold([name])(f"{text}, on ASP.NET") == "[…] will run long jobs; […] is at […], on ASP.NET"


@given(st.integers(1, 200), st.integers(0, 200))
def test_a_long_quote_is_cut_around_its_words(before, after):
    cut = quote("word " * before + "Python" + " word" * after, "Python")
    assert cut.words == "Python"
    assert len(cut.before + cut.after) < 300


def test_a_roster_gets_the_page_and_its_text_stays_text(page, roster):
    shown = page("score", *roster, "--show", "rate", "--assume", "relocate=no")
    assert [row["Rate"] for row in shown.grid()] == ["<script>go()</script>", "$181", "$99"]
    assert "Ms. Lee wrote her tools in Python" in shown.person("Ann Lee")
    assert shown.text.count(HOSTILE) == 2
    assert "Assumed for those who do not state it" in shown.text
    assert "only the same words meet them: Zorblat" in shown.text
    assert not {"script", "img", "link", "iframe"} & {each.tag for each in shown.root.iter()}
    assert all(each.get("href").startswith("#") for each in shown.root.iter("a"))


def test_extra_columns_stay_off_unless_asked_for(page, roster):
    assert not re.search(
        r"181|example\.com", page("score", *roster).markup.partition("</style>")[2].partition("<footer")[0]
    )


def test_a_cut_through_a_tie_is_said(page, roster):
    assert "2 more were scored. Of those, 1 tie with the last" in page("score", *roster, "--top", "1").text


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        (["--format", "html", "--show", "Salary"], 'not an extra column. Use one of "Name"'),
        (["--format", "html", "--show", "Email", "--blind"], "would undo --blind"),
        (["--json", "--blind"], "applies only to the page"),
    ],
)
def test_a_flag_that_the_page_cannot_honour_is_refused(cli, roster, flags, refusal):
    assert refusal in cli("score", *roster, *flags).refusal


def test_rank_and_match_get_the_page_which_says_that_they_were_recorded(cli, page, org):
    assert cli("pool", "add", "examples/roster.csv", "--org", org).status == 0
    ranked = page(
        "rank", "examples/requirements.yaml", "--org", org, "--top", 3, "--roster", "examples/roster.csv"
    )
    assert len(ranked.root.findall(".//section")) > 1
    assert "These scores are in the hiring record." in ranked.text
    assert "Nothing was recorded" not in ranked.text
    assert page("match", "C-010", "--org", org).root.findall(".//details")


def test_a_long_list_is_folded_and_leaves_nobody_out(page, write):
    crowd = write("ID,Skills\n" + "".join(f"C-{number},Python\n" for number in range(300)), "crowd.csv")
    people = [
        each
        for each in page("score", write(json.dumps(JOB), "job.json"), crowd).root.iter("details")
        if each.get("id")
    ]
    assert (len(people), sum("open" in each.attrib for each in people)) == (300, 25)


def test_in_a_browser_it_never_scrolls_sideways_and_prints_whole(shortlist, tmp_path):
    frames = "".join(
        f'<iframe width="{width}" srcdoc="{html.escape(shortlist.markup)}"></iframe>' for width in (1200, 360)
    )
    measure = """onload = () => document.body.textContent = [...document.querySelectorAll("iframe")]
        .map(frame => frame.contentDocument.documentElement)
        .map(page => page.scrollWidth - page.clientWidth)"""
    assert "<body>0,0</body>" in chromium(tmp_path, f"<script>{measure}</script><body>{frames}", "--dump-dom")
    chromium(tmp_path, shortlist.markup, f"--print-to-pdf={tmp_path / 'page.pdf'}")
    pages = [
        each.extract_text()
        for each in pypdf.PdfReader(io.BytesIO((tmp_path / "page.pdf").read_bytes())).pages
    ]
    assert "Framework" in pages[0].partition("Who meets what")[2]
    assert "Do you hold a clearance?" in "".join(pages)


def test_the_workbook_has_what_is_met_what_was_hidden_and_what_was_not_read(cli, pile, tmp_path):
    assert cli("score", "examples/posting.pdf", pile, "-o", tmp_path / "results.xlsx").status == 0
    headers, *values = openpyxl.load_workbook(tmp_path / "results.xlsx").active.values
    rows = {row["File"]: row for row in (dict(zip(headers, each, strict=True)) for each in values)}
    assert "Mandatory skills: AWS; Terraform; Python" in rows["helen-cho.docx"]["Meets"]
    assert "Clearance" in rows["helen-cho.docx"]["Meets"]
    assert "Clearance" not in rows["priya-raman.pdf"]["Meets"]
    assert "Hidden text earned nothing" in rows["tom-lindqvist.pdf"]["Reading warnings"]
    assert rows["zed-scan.pdf"]["Band"] is None
    assert "damaged" in rows["zed-scan.pdf"]["Reading warnings"]


def test_the_columns_of_the_first_release_keep_their_places_in_csv(cli, roster):
    assert (
        cli("score", *roster, "--format", "csv")
        .stdout.splitlines()[0]
        .endswith(
            'Gaps,"Preferred, not met",Check by hand,Not in the vocabulary,Model,Meets,'
            "Warnings about the whole file"
        )
    )
