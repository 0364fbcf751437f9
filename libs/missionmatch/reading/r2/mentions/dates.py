"""Dates as résumés write them: "March 2023", "03/2023", "Spring 2019", "2027-03-31" or only a year."""

import calendar
import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SEASONS = {"spr": (3, 5), "sum": (6, 8), "fal": (9, 11), "aut": (9, 11), "win": (1, 2)}
_NAME = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|fall|autumn|winter"
)
_YEAR = r"(?:19[5-9]\d|20[0-6]\d)"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_DATE = re.compile(
    rf"""(?=[\dadfjmnosw])(?<![\w$])(?<!\d\.)(?:  # Its first character rules out most places at once.
        (?P<y1>{_YEAR})[-/.]?(?P<m1>0[1-9]|1[0-2])(?:[-/.](?P<d1>[0-3]\d))?(?![/\d])
      | (?:(?P<d2>{_DAY})[ ]?)?(?P<name>{_NAME})\.?(?:[ ](?P<d3>{_DAY}),?(?=[ ]{_YEAR}))?
        (?:[ ,/-]{{0,3}}(?:of[ ])?(?P<y2>{_YEAR})|(?:[ ]?['’‘]|[ -])(?P<short2>\d\d))
      | (?P<m3>{_MONTH})[/.-](?:(?P<d4>[0-3]?\d)[/.-])?(?P<y3>{_YEAR})
      | (?P<d6>1[3-9]|2\d|3[01])[/.-](?P<m5>{_MONTH})[/.-](?P<y6>{_YEAR})
      | (?P<m4>{_MONTH})/(?:(?P<d5>[0-3]?\d)/)?(?P<short4>\d\d)(?!/)
      | (?P<y5>{_YEAR})
    )(?![\w%+])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_TWO_DIGITS = re.compile(r"\d\d")
_REMEMBERED_TEXTS = 128  # Several steps read each line of a résumé.
_LAST_SHORT_YEAR = 49  # '49 is 2049, and '50 is 1950.


class Period(NamedTuple):
    """The days that `text[start:end]` could mean."""

    first: date
    last: date
    start: int
    end: int

    @property
    def is_year(self) -> bool:
        return (self.first.month, self.last.month) == (1, 12)


def find_dates(text: str) -> list[Period]:
    return list(_dates(text)) if _TWO_DIGITS.search(text) else []


@lru_cache(_REMEMBERED_TEXTS)
def _dates(text: str) -> tuple[Period, ...]:
    return tuple(map(_period, _DATE.finditer(text)))


def _period(found: re.Match[str]) -> Period:
    def first_of(*groups: str) -> str:
        return next(filter(None, map(found.group, groups)), "")

    if short := first_of("short2", "short4"):
        year = int(short) + (2000 if int(short) <= _LAST_SHORT_YEAR else 1900)
    else:
        year = int(first_of("y1", "y2", "y3", "y5", "y6"))
    if name := first_of("name")[:3].casefold():
        months = _SEASONS.get(name) or (_MONTHS.index(name) + 1, _MONTHS.index(name) + 1)
    else:
        months = (int(month),) * 2 if (month := first_of("m1", "m3", "m4", "m5")) else (1, 12)
    length = calendar.monthrange(year, months[1])[1]
    day = int(first_of("d1", "d2", "d3", "d4", "d5", "d6").lower().rstrip("stndrh") or 0)
    days = (day, day) if 1 <= day <= length and months[0] == months[1] else (1, length)
    return Period(date(year, months[0], days[0]), date(year, months[1], days[1]), *found.span())
