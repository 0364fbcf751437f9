"""A cache bounded by memory, for values whose size a caller chooses and `lru_cache` would only count."""

from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """A dictionary that starts again when it is over budget, so that a hit costs one look-up and no lock.

    Threads that race lose at worst an entry, or one entry's share of the count.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._spent = 0

    def keep(self, key: _Key, value: _Value, *, size: int) -> _Value:
        """Remember and return `value`, which with its key takes about `size` bytes."""
        if self._spent + size > self._budget:
            self.clear()
        self._spent += size
        self[key] = value
        return value

    def clear(self) -> None:
        super().clear()
        self._spent = 0
