"""How a replica follows erasures, whichever replica made them, and forgets the words that it has cached."""

import gc
import threading
from collections.abc import Callable
from functools import _lru_cache_wrapper
from typing import Any

from missionmatch.exceptions import MissionMatchError
from missionmatch_scoring.engine.memo import Memo
from missionmatch_scoring.records.queries.pool import last_erasures
from missionmatch_server.database import Database
from missionmatch_server.logs import log_fault

FORGET_SECONDS = 2.0


def watch(look: Callable[[], None]) -> threading.Event:
    """Call `look` again and again, until the event that is returned is set."""
    closed = threading.Event()

    def run() -> None:
        while not closed.wait(FORGET_SECONDS):
            try:
                look()
            except MissionMatchError:
                continue  # The database is away, and has logged it.
            except Exception as error:
                log_fault("erasures not followed", error)

    threading.Thread(target=run, name="erasures", daemon=True).start()
    return closed


class Caches:
    """The process's bounded caches. One that callers' text can reach must be bounded, so these hold it all.

    Nothing in them says whose words they are, so any erasure empties them all. They are found through the
    collector, because many are private to a frozen model. Make this before `gc.freeze`, which hides them.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._early = _emptiers()
        self._seen: list[dict[str, int]] = [{}, {}]

    def forget_if_erased(self) -> None:
        """It empties them at two looks running, since a call that was under way may fill them again."""
        with self._database.connection() as connection:
            latest = last_erasures(connection)
        if any(earlier != latest for earlier in self._seen):
            for empty in (*self._early, *_emptiers()):
                empty()
            gc.collect()
        self._seen = [self._seen[-1], latest]


def _emptiers() -> list[Callable[[], None]]:
    found: list[Any] = gc.get_referrers(Memo, _lru_cache_wrapper)  # An instance refers to its class.
    bounded = [each for each in found if isinstance(each, _lru_cache_wrapper) and each.cache_info().maxsize]
    return [each.clear for each in found if isinstance(each, Memo)] + [each.cache_clear for each in bounded]
