"""Revision 1's folding, with the same results and at less cost: reading folds the same names many times."""

from functools import lru_cache

from missionmatch.reading.r1 import folding

_REMEMBERED = 16_384


@lru_cache(_REMEMBERED)
def fold(text: str) -> str:
    return text.lower() if text.isascii() and text.isalnum() else folding.fold(text)
