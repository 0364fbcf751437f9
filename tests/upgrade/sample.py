"""A small sample of all that this version stores. Its people are invented, and it holds no key."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from missionmatch_cli.rosters.journal import open_journal
from missionmatch_cli.stack.postgres import OLDEST_MAJOR
from tests.harness import ROOT

FOLDER = Path(__file__).with_name("releases")
RELEASES = sorted(FOLDER.glob("*.*.*"))
FACTS = "facts.json"

ORG = ("--org", "upgrade")
SCREEN = ("screen", "requirements.yaml", "roster.csv", "--applied", *ORG)
ONE_PAIR = ("--requirement", "cloud-security-engineer", "--candidate", "C-006")

# Nothing here can be read without the saved mapping.
APPLICANTS = "Sx,Result,Heads\n1,70,30\n1,50,10\n2,70,10\n2,50,30\n"
MAPPING = (
    *("--column", "gender=Sx", "--column", "score=Result", "--column", "count=Heads", "--pass-mark", "60"),
    *("--value", "gender:1=Male", "--value", "gender:2=Female"),
)
FIXTURE = {
    "id": "half",
    "requirement": {"id": "r", "skills": [{"name": "SQL", "mandatory": True}, {"name": "Tableau"}]},
    "candidate": {"id": "c", "skills": ["Tableau"]},
    "expected": {"band": "red", "rationale": "Lacks the one mandatory skill.", "mandatory_gaps": ["SQL"]},
}


def runner(stack, folder):
    def run(*arguments):
        done = stack.run(*arguments, cwd=folder)
        assert done.returncode == 0, f"{arguments}: {done.stdout}{done.stderr}"
        return done

    return run


def make(folder, stack):
    if stack.programs(stack.clusters["records-db"]).major != OLDEST_MAJOR:
        sys.exit(f"Put PostgreSQL {OLDEST_MAJOR} first on the PATH: it cannot read a newer one's dumps.")
    folder.mkdir()
    run = runner(stack, folder)
    _write_every_kind_of_entry(folder, stack, run)
    (folder / "report.json").write_text(_compact(run("eeo", "report", *ORG, "--json").json), "utf-8")
    run("eeo", "fetch", "latest", *ORG, "-o", "counts.csv")
    (folder / "checkpoint.txt").write_text(run("log", "checkpoint", *ORG).stdout, "utf-8")
    run("log", "export", *ORG, "-o", "export.jsonl")

    (folder / "applicants.csv").write_text(APPLICANTS, "utf-8")
    run("eeo", "audit", "applicants.csv", *MAPPING, "--save-mapping", "mapping.json")
    (folder / "cases" / "data").mkdir(parents=True)
    (folder / "cases" / "data" / "fixtures.json").write_text(_compact([FIXTURE]), "utf-8")
    run("eval", "--testdata", "cases", "--update-snapshot")

    facts = {
        "model_version": run("org", "model", *ORG, "--json").json["model"]["model_version"],
        "verify": run("log", "verify", *ORG, "--json").json,
        "replay": run("log", "replay", *ORG, "--json").json,
        "history": run("log", "history", "C-001", *ORG, "--json").json,
    }
    (folder / FACTS).write_text(_compact(facts), "utf-8")
    shutil.copy(stack.home.path / "screenings.sqlite", folder)
    run("backup", "backup")
    (folder / "backup" / "keys.tar").unlink()
    shutil.copytree(stack.home.path / "ledger", folder / "ledger")


def _write_every_kind_of_entry(folder, stack, run):
    for name in ("requirements.yaml", "roster.csv"):
        shutil.copy(ROOT / "examples" / name, folder)
    with open_journal(stack.home.path):
        pass
    with closing(sqlite3.connect(stack.home.path / "screenings.sqlite")) as journal, journal:
        journal.execute(
            "UPDATE secret SET key = zeroblob(32)"
        )  # So that not even a sample's secret is committed.

    run(*SCREEN, "--requirement", "data-scientist")
    run(*SCREEN, *ONE_PAIR)
    run("pool", "add", "roster.csv", *ORG)
    run("pool", "remove", "C-012", *ORG)
    run(*SCREEN, "--requirement", "all-source-analyst", "--candidate", "C-001", "--candidate", "C-002")
    run("slate", "all-source-analyst", "C-001", "C-002", *ORG)
    run("decide", "all-source-analyst", "C-001", "selected", *ORG)
    run("close", "all-source-analyst", *ORG)
    run("eeo", "import", ROOT / "examples" / "self-identification.csv", *ORG)
    run("eeo", "identify", "C-011", "--consent-version", "1", "--gender", "female", "--race", "asian", *ORG)
    run("eeo", "identify", "C-002", "--consent-version", "1", "--veteran", "--40-or-over", *ORG)
    run("eeo", "withdraw", "C-003", *ORG)
    entries = run("log", "history", "C-005", *ORG, "--json").json["entries"]
    evaluation = next(entry["sequence"] for entry in entries if entry["evaluation"])
    run("log", "void", evaluation, "--reason", "Screened by mistake", *ORG)
    run("log", "hold", "--reason", "A review", *ORG)
    run("log", "release", "--reason", "The review is over", *ORG)
    run("log", "erase", "C-004", "--yes", *ORG)


def _compact(data):
    return json.dumps(data, separators=(",", ":")) + "\n"
