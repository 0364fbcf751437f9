"""Fresh installs, outside the checkout. They download their dependencies."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.harness import ROOT
from tests.packaging.installing import DEPENDENCIES, UV, ordinary_user, run

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(900)]

# The stack also looks where distributions keep PostgreSQL. This is the command on a machine with none there.
WITH_NO_POSTGRES = """
from missionmatch_cli.main import main
from missionmatch_cli.stack import postgres

assert postgres._USUAL_PLACES
postgres._USUAL_PLACES = ()
main()
"""

# Between them, these use every dependency.
ON_THE_OLDEST = (
    "tests/client",
    "tests/contract/test_recordings.py",
    "tests/contract/test_names.py",
    "tests/documents/test_text_formats.py",
    "tests/documents/test_pdf.py",
    "tests/staffing/test_assignment.py",
    "tests/tables/test_workbooks.py",
    "tests/engine/test_frozen.py",
    "tests/impact/test_documents.py",
    "tests/intake/applications/test_applications.py",
    "tests/cli/inputs/test_requirements.py",
    "tests/semantic/test_placing.py",
    "tests/server/test_serving.py",
)
TEST_TOOLS = ("hypothesis", "openpyxl", "psutil", "pypdf", "pytest", "pytest-timeout", "xlwt")
# It goes on to run what it fetched, as the stack does. py-rattler can crash a Python that exits at once.
FETCH = """
import pathlib, subprocess, sys
from missionmatch_cli.stack import postgres

folder = pathlib.Path(sys.argv[1])
postgres.fetch(folder)
subprocess.run([folder / "bin" / "postgres", "--version"], check=True)
"""


@pytest.fixture
def user():
    with ordinary_user() as made:
        yield made


def assert_the_demo_ran(done, user):
    assert "A score, explained" in done.stdout and "Does it fall harder on any group?" in done.stdout
    (report,) = user.home.rglob("reports/demo-*.html")
    assert report.stat().st_uid != 0


def test_on_the_oldest_dependencies_that_are_allowed_the_tests_pass(dist, tmp_path):
    (wheel,) = dist.glob("*.whl")
    python = tmp_path / "venv" / "bin" / "python"
    install = (UV, "pip", "install", "--python", python)
    # Old releases have no wheels for new Pythons.
    run(UV, "venv", "--python", sys.executable if sys.version_info < (3, 12) else "3.11", tmp_path / "venv")
    run(*install, "--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml")
    run(*install, wheel, *TEST_TOOLS)

    listed = json.loads(run(UV, "pip", "list", "--python", python, "--format", "json").stdout)
    installed = {canonicalize_name(each["name"]): Version(each["version"]) for each in listed}
    bounds = {each.name: Version(next(iter(each.specifier)).version) for each in DEPENDENCIES}
    assert {name: installed[name] for name in bounds} == bounds
    options = ("-q", "--tb=short", "--basetemp", tmp_path / "scratch")
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # Or every process would compile its imports again.
    run(python, "-m", "pytest", *options, *ON_THE_OLDEST, cwd=ROOT, env=cached)
    assert "(PostgreSQL) 17." in run(python, "-c", FETCH, tmp_path / "postgres").stdout


def test_from_the_wheel_an_ordinary_user_runs_the_demo_on_a_fetched_postgres(dist, user):
    (wheel,) = dist.glob("*.whl")
    user.install(shutil.copy(wheel, user.home))
    done = user.run("python", "-c", WITH_NO_POSTGRES, "demo")
    assert_the_demo_ran(done, user)
    assert "Fetching PostgreSQL" in done.stderr


def test_from_the_wheel_a_posting_and_a_folder_of_resumes_give_a_shortlist(dist, user):
    (wheel,) = dist.glob("*.whl")
    user.install(shutil.copy(wheel, user.home))
    examples = Path(shutil.copytree(ROOT / "examples", user.home / "examples"))
    posting, resumes = min(examples.glob("posting.*")), examples / "resumes"
    done = user.run("missionmatch", "score", posting, resumes, "-o", user.home / "shortlist.html")
    page = (user.home / "shortlist.html").read_text("utf-8")
    assert f"Read {len(list(resumes.iterdir()))} résumés" in done.stderr
    assert all(file.name in page for file in resumes.iterdir()) and "Green" in page
    assert not list(user.home.rglob("PG_VERSION"))


def test_from_a_git_url_an_ordinary_user_runs_the_demo_with_no_postgres_on_the_path(user):
    repository = user.home / "missionmatch.git"
    git = (
        "git",
        "--git-dir",
        repository,
        "--work-tree",
        ROOT,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test",
    )
    run("git", "init", "--bare", repository)
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "The files as they stand", cwd=ROOT)
    user.install(f"git+{repository.as_uri()}")
    assert shutil.which("postgres", path=user.environment["PATH"]) is None
    assert_the_demo_ran(user.run("missionmatch", "demo"), user)
