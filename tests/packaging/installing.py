"""Running installers, as ourselves or as an ordinary user with nothing of ours."""

import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

from tests.harness import ROOT

UV = ROOT / ".venv" / "bin" / "uv"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
DEPENDENCIES = [Requirement(each) for each in PROJECT["project"]["dependencies"]]

_NETWORK_SETTINGS = ("SSL_CERT_", "UV_INDEX", "UV_DEFAULT_INDEX", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}: {done.returncode}\n{done.stdout[-6000:]}{done.stderr[-6000:]}"
    return done


@dataclass(frozen=True)
class User:
    home: Path
    account: dict

    @property
    def environment(self):
        network = {
            name: value for name, value in os.environ.items() if name.upper().startswith(_NETWORK_SETTINGS)
        }
        return network | {
            "HOME": str(self.home),
            "PATH": f"{self.home}/venv/bin:/usr/bin:/bin",
            "LANG": "C.UTF-8",
        }

    def run(self, *command):
        return run(*command, cwd=self.home, env=self.environment, **self.account)

    def install(self, what):
        """Root's own Python may be closed to others, so then the system's is used."""
        shutil.copy(UV, self.home)
        if self.account:
            run("chown", "-R", f"{self.account['user']}:{self.account['group']}", self.home)
        python = "/usr/bin/python3" if self.account else Path(sys.executable).resolve()
        self.run("./uv", "venv", "--python", python, "venv")
        self.run("./uv", "pip", "install", "--python", "venv/bin/python", what)


@contextmanager
def ordinary_user():
    account = {}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    with tempfile.TemporaryDirectory(prefix="missionmatch-user-") as home:
        yield User(Path(home), account)
