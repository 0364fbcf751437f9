"""A release's ledger is read by every later one. Release 1.0.0 kept none."""

import pytest

from missionmatch_server.ledger import KEEPERS, Event, Ledger
from tests.upgrade.sample import RELEASES


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_the_ledger_gives_what_a_restore_must_not_undo(release):
    notes = [note for keeper in KEEPERS for note in Ledger(release / "ledger", keeper).read()]
    assert [
        (note.kind, note.organisation, note.subject) for note in notes if note.kind is not Event.BEGUN
    ] == [
        ("hold.placed", "upgrade", ""),
        ("hold.released", "upgrade", ""),
        ("candidate.erased", "upgrade", "C-004"),
        ("answers.withdrawn", "upgrade", "C-003"),
    ]
