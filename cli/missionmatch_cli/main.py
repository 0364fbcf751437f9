"""The `missionmatch` command. It imports a command's module only to run it, so that `--help` is quick."""

import atexit
import errno
import gc
from importlib import import_module
from typing import Any

import click

from missionmatch import MissionMatchError, __version__

# Section, then name: ("module:attribute" under commands/, summary).
COMMANDS = {
    "Start here": {
        "demo": ("demo:demo", "Run the whole dry run: benchmark, sample and report."),
    },
    "Score and screen": {
        "score": ("score:score", "Score résumés or a roster for a job, and record nothing."),
        "read": ("read:read", "Write out what a posting or a résumé says, to correct it."),
        "staff": ("staff:staff", "Fill a proposal's seats from a bench, and record nothing."),
        "screen": ("screen:screen", "Score a roster for hiring, and record it."),
        "pool": ("pool:pool", "Add to, list or remove from the pool that is ranked."),
        "rank": ("rank:rank", "Find the best people in the pool for a requirement."),
        "match": ("rank:match", "Find the best open requirements for one person."),
        "open": ("rank:open_requirements", "Record requirements without screening anyone."),
        "resolve": ("resolve:resolve", "Show how a skill, a place or a clearance is read."),
        "notice": ("notice:notice", "Print the qualifications that a requirement assesses."),
    },
    "Measure accuracy": {
        "eval": ("eval:evaluate", "Run the benchmark, or compare two model versions."),
        "calibrate": ("calibrate:calibrate", "Test the semantic matcher's threshold."),
        "models": ("models:models", "List the model versions, show one, or fetch the embedding."),
    },
    "Measure impact": {
        "eeo": ("eeo.reports:eeo", "Audit a file or report on the record; keep self-identification."),
        "sample": ("sample:sample", "Make a demo organisation from a seed."),
    },
    "Keep the record": {
        "requirements": ("lookups:requirements", "List the open requirements, with their counts."),
        "slate": ("selection:slate", "Put people forward, take them off, or list the slate."),
        "decide": ("selection:decide", "Record what people decided, singly or from a file."),
        "close": ("selection:close", "Close a requirement: the undecided become not selected."),
        "explain": ("lookups:explain", "Explain a recorded score to the candidate."),
        "log": ("log:log", "Verify, replay or export the record; look up, hold or erase."),
        "org": ("org:org", "Show or change the model that an organisation screens with."),
    },
    "Run the stack": {
        "up": ("operations.stack:up", "Start the local stack."),
        "status": ("operations.stack:status", "Show each part's health, and certificates near their end."),
        "down": ("operations.stack:down", "Stop the local stack, and keep its data."),
        "certificate": ("operations.certificate:certificate", "Issue, renew, revoke and list certificates."),
        "backup": ("operations.backup:backup", "Save the local stack's two databases and its keys."),
        "restore": ("operations.backup:restore", "Fill an empty local stack from a backup."),
    },
}

_EXIT_STATUS = {"DATA_LOSS": 1, "UNAVAILABLE": 3, "RESOURCE_EXHAUSTED": 3, "INTERNAL": 3}
_BAD_INPUT = 2
# A service names a request's field, and the user typed a flag.
_FLAGS = {
    "organisation": "--org",
    "page_token": "--page-token",
    "scope.from_date": "--from",
    "scope.to_date": "--to",
    "scope.jobs": "--job",
    "options.exclude_small_reason": "--exclude-small",
    "edition.publication": "--publish",
    "consent_basis": "--consent-basis",
    "skew_component": "--skew-through",
}


def _in_flags(error: MissionMatchError) -> str:
    message = str(error)
    for each in error.violations:
        if each.field in _FLAGS:
            message = message.replace(str(each), f"{_FLAGS[each.field]}: {each.description}")
    return message


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """As a process. A short command would spend much of its time looking for garbage among modules."""
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in COMMANDS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for section in COMMANDS.values():
            if cmd_name in section:
                module, attribute = section[cmd_name][0].split(":")
                command: click.Command = getattr(
                    import_module(f"missionmatch_cli.commands.{module}"), attribute
                )
                for each in getattr(command, "commands", {}).values():
                    each.short_help = each.get_short_help_str(limit=200)  # Wrapped, where Click would cut it.
                return command
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:<12}", summary) for name, (_, summary) in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MissionMatchError as error:
            message, status = _in_flags(error), _EXIT_STATUS.get(error.code, _BAD_INPUT)
        except KeyboardInterrupt:
            message, status = "Interrupted.", 130  # Click's own status, 1, would read as a failed gate.
        except UnicodeEncodeError as error:
            if error.encoding != "utf-8":
                raise
            message, status = "An argument is not UTF-8 text. Check the terminal's encoding.", _BAD_INPUT
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            message, status = (
                f"{error.filename}: {error.strerror}." if error.filename else str(error),
                _BAD_INPUT,
            )
        from missionmatch_cli.output import notify

        notify(f"Error: {message}")
        raise click.exceptions.Exit(status)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="missionmatch")
def main() -> None:
    """Score candidates against contract labour requirements, and prove the scores accurate and fair.

    Exit status: 0 done, 1 a gate failed, 2 bad input, 3 a service is out of reach.

    \b
    Example:
      missionmatch score examples/requirements.yaml examples/roster.csv
    """
