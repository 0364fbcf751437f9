"""`log history`, `void`, `hold`, `release` and `erase`."""

import sys

import click

from missionmatch.scoring.v1 import record_pb2 as pb
from missionmatch_cli.connecting import connect
from missionmatch_cli.output import emit, json_option, notify, org_option, plain
from missionmatch_cli.results.history_text import render_history
from missionmatch_cli.results.receipts import report
from missionmatch_cli.wording import counted
from missionmatch_server.identity import Role

_reason_option = click.option("--reason", required=True, metavar="TEXT", help="Why. It is recorded.")


@click.command()
@click.argument("candidate_id")
@org_option
@json_option
def history(candidate_id: str, org: str, as_json: bool) -> None:
    """Show what the tool said about one person, under which model, and what people decided.

    \b
    Example:
      missionmatch log history C-104 --org acme
    """
    request = pb.GetCandidateHistoryRequest(organisation=org, candidate_id=candidate_id)
    whole = pb.GetCandidateHistoryResponse()
    with connect(Role.CUSTODIAN, "scoring") as client:
        for reply in client.record.GetCandidateHistory(request):
            whole.MergeFrom(reply)
    emit(whole, as_json, lambda: render_history(whole.entries))


@click.command()
@click.argument("sequences", metavar="ENTRY...", type=click.IntRange(1, 2**63 - 1), nargs=-1, required=True)
@org_option
@_reason_option
@json_option
def void(sequences: tuple[int, ...], org: str, reason: str, as_json: bool) -> None:
    """Mark evaluations as made by mistake. They stay on the chain, and reports leave them out.

    `log history` and `screen --json` give their entries' numbers. It cannot be undone, except by screening
    again.

    \b
    Example:
      missionmatch log void 412 414 --org acme --reason "Screened against the wrong requirement"
    """
    request = pb.VoidEvaluationsRequest(organisation=org, sequences=dict.fromkeys(sequences), reason=reason)
    with connect(Role.CUSTODIAN, "scoring") as client:
        reply = client.record.VoidEvaluations(request)
    already = f"; {reply.unchanged:,} already void" if reply.unchanged else ""
    report(reply, as_json, f"Voided {counted(reply.voided, 'evaluation')}{already}.")


@click.command()
@org_option
@_reason_option
@json_option
def hold(org: str, reason: str, as_json: bool) -> None:
    """Forbid erasure in an organisation, until `log release`.

    People can still withdraw their consent. The reason is never erased, so name a case, not a person.

    \b
    Example:
      missionmatch log hold --org acme --reason "Compliance review 2026-14"
    """
    with connect(Role.CUSTODIAN, "scoring") as client:
        reply = client.record.PlaceHold(pb.PlaceHoldRequest(organisation=org, reason=reason))
    report(reply, as_json, f"{org} is on hold: nobody in it can be erased.")


@click.command()
@org_option
@_reason_option
@json_option
def release(org: str, reason: str, as_json: bool) -> None:
    """End an organisation's hold, and so allow erasure again.

    \b
    Example:
      missionmatch log release --org acme --reason "Review 2026-14 is closed"
    """
    with connect(Role.CUSTODIAN, "scoring") as client:
        reply = client.record.ReleaseHold(pb.ReleaseHoldRequest(organisation=org, reason=reason))
    report(
        reply, as_json, f"{org} is no longer on hold." if reply.receipt.entries else f"{org} was not on hold."
    )


@click.command()
@click.argument("candidate_id")
@org_option
@click.option("--allow-missing", is_flag=True, help="Also for someone who only answered the EEO questions.")
@click.option("--yes", is_flag=True, help="On a terminal, do not ask first.")
@json_option
def erase(candidate_id: str, org: str, allow_missing: bool, yes: bool, as_json: bool) -> None:
    """Erase a person's profiles and explanations, and have EEO erase their demographics.

    It cannot be undone. Their opaque id, bands, totals, gates and decisions stay on the chain. An
    employer must keep hiring records for at least a year (29 CFR 1602.14), so check that these may go.

    \b
    Example:
      missionmatch log erase C-104 --org acme
    """
    notify(
        "Hiring records must be kept for at least a year (29 CFR 1602.14), and until any charge is settled."
    )
    question = plain(f"Erase {candidate_id} from {org}? It cannot be undone.")
    if not yes and sys.stdin.isatty() and not click.confirm(question, err=True):
        raise KeyboardInterrupt
    request = pb.EraseCandidateRequest(
        organisation=org, candidate_id=candidate_id, allow_missing=allow_missing
    )
    with connect(Role.CUSTODIAN, "scoring") as client:
        reply = client.record.EraseCandidate(request)
    deleted = f"their profiles, explanations and reasons, {reply.erased_bodies:,} in all"
    report(reply, as_json, f"Erased {candidate_id}, deleting {deleted}.")
