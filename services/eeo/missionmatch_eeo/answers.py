"""What a person said about themselves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from missionmatch_eeo.impact.groups import Gender, Race, RaceAnswer, report_race

if TYPE_CHECKING:  # An audit of a file has no use for NumPy.
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, repr=False)
class Answers:
    """The answers as given; what is missing was declined. It has no repr, so it cannot slip into a log."""

    gender: Gender | None = None
    races: frozenset[RaceAnswer] = frozenset()
    hispanic: bool | None = None
    age_40_or_over: bool | None = None
    disability: bool | None = None
    veteran: bool | None = None

    @property
    def traits(self) -> tuple[bool | None, ...]:
        """The answer for each of TRAITS."""
        return self.age_40_or_over, self.disability, self.veteran

    @property
    def race(self) -> Race | None:
        return report_race(self.races, self.hispanic)


@dataclass(frozen=True, slots=True, repr=False)
class Answered:
    """The people, by number, who gave the same answers."""

    answers: Answers
    people: "NDArray[np.intp]"
