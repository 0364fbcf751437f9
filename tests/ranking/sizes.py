from contextlib import contextmanager

import pytest

from missionmatch_scoring.ranking import pools
from missionmatch_scoring.ranking.index import pool, saved


@contextmanager
def small_segments(page, largest):
    """In this process only, so that a few people fill several segments."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (pool, pools, saved):
            patch.setattr(module, "PAGE", page)
            patch.setattr(module, "LARGEST", largest, raising=False)
        yield
