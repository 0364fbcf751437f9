"""Columns with few distinct values. Python reads each distinct text once, and Polars does the rest."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

from missionmatch.eeo.v1 import files_pb2
from missionmatch_eeo.intake.log import ReadingLog, Value, could_be_demographic, listed, value_readings
from missionmatch_eeo.intake.mapping import Mapping
from missionmatch_eeo.intake.roles import DEMOGRAPHIC, NAMED_ROLES, TRAITS, Role
from missionmatch_eeo.intake.source import Source
from missionmatch_eeo.intake.spellings.demographics import DECLINED, declines
from missionmatch_eeo.intake.spellings.headers import role_of
from missionmatch_eeo.intake.spellings.labels import means_everyone
from missionmatch_eeo.intake.spellings.meanings import CHOICES, meaning_of, read_value
from missionmatch_eeo.intake.spellings.outcomes import Outcome, are_layoffs, read_layoff
from missionmatch_eeo.intake.thresholds import STRAY_AGES_SHARE, VALUES_SHOWN
from missionmatch_eeo.intake.values.hire_dates import HIRED
from missionmatch_tables.demographics import is_demographic_header
from missionmatch_tables.folding import clean, fold, means_blank, value_key
from missionmatch_tables.frames import ROW

KEPT = "a layoff, so those who were kept count as selected"


@dataclass(frozen=True, slots=True)
class Dictionary:
    """A column's distinct texts, sorted. The frame holds their positions here."""

    texts: list[str]

    def rows(self, numbers: pl.Series) -> Counter[str]:
        # `value_counts` would first list the positions of each value's rows.
        counted = numbers.to_frame("number").lazy().group_by("number").len().collect(engine="streaming")
        return Counter({self.texts[number]: rows for number, rows in counted.sort("number").iter_rows()})

    def decode(self, numbers: pl.Series, codes: dict[str, int | None], dtype: type[pl.DataType]) -> pl.Series:
        return pl.Series(numbers.name, [codes.get(text) for text in self.texts], dtype).gather(numbers)


@dataclass(frozen=True, slots=True)
class Names:
    """Jobs or stages, numbered across all the files. Spellings that differ in case or spacing are one."""

    numbers: dict[str, int] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)

    def number(self, name: str) -> int:
        number = self.numbers.setdefault(value_key(name), len(self.names))
        if number == len(self.names):
            self.names.append(" ".join(unicodedata.normalize("NFC", name).split()))
        return number


def encode(column: pl.Series, distinct: pl.Series) -> tuple[Dictionary, pl.Series]:
    """A Categorical column as positions in a dictionary, where texts that differ by stray spaces are one."""
    cleaned = dict(zip(distinct.to_physical(), map(clean, distinct), strict=True))
    texts = sorted(set(cleaned.values()))
    positions = {text: at for at, text in enumerate(texts)}
    by_category = [
        positions.get(cleaned.get(category, "")) for category in range(max(cleaned, default=0) + 1)
    ]
    smallest = pl.UInt8 if len(texts) < 256 else pl.UInt32
    return Dictionary(texts), pl.Series(column.name, by_category, smallest).gather(column.to_physical())


def read_categories(
    source: Source,
    role: Role,
    frame: pl.DataFrame,
    dictionary: Dictionary,
    mapping: Mapping,
    log: ReadingLog,
) -> pl.Series:
    """The column as codes, null where blank. Everything not understood is reported at once."""
    rows, given = dictionary.rows(frame[role]), mapping.codes[role]
    header = source.table.headers[source.columns[role]]
    items = {fold(text): code for text, code in given.items() if re.search(r"[^\W\d]|^\d+$", text)}
    # Among letter codes, NA is as likely Native American as not available.
    lettered = role is not Role.GENDER and any(len(text) == 1 and text in "WBwb" for text in rows)
    layoffs = role is Role.OUTCOME and are_layoffs(header, rows)
    everyone = {text for text in rows if source.is_summary and role in NAMED_ROLES and means_everyone(text)}
    codes: dict[str, int | None] = {}
    for text in rows:
        if value_key(text) in given:
            codes[text] = given[value_key(text)]
        elif text in everyone:
            codes[text] = None
        elif role is Role.OUTCOME and text == HIRED:
            codes[text] = Outcome.HIRED
        elif (means_blank(text) or text == "None") and not (lettered and text.upper() == "NA"):
            codes[text] = None
        elif code := read_layoff(text, header) if layoffs else read_value(role, text, header, items):
            codes[text] = code
    if layoffs:
        _check_layoffs(source, codes, log)
    if role in TRAITS and not source.column(role).mapped:
        codes = _without_asking(source, role, rows, codes, log)
    meanings = {text: "everyone" if text in everyone else meaning_of(role, it) for text, it in codes.items()}
    values = grouped(rows, lambda text: meanings.get(text, ""))
    source.column(role).values.extend(value_readings(values))
    if unknown := [value for value in values if not value[1]]:
        wrong = [number for number, text in enumerate(dictionary.texts) if text in rows and text not in codes]
        first = frame.filter(pl.col(role).is_in(wrong))[ROW][0]
        understood = sum(rows[text] for text, code in codes.items() if code) / rows.total()
        report_values(
            source,
            role,
            source.columns[role],
            _unknown_values(role, unknown),
            unknown,
            first,
            understood,
            log,
        )
    return dictionary.decode(frame[role], codes, pl.UInt16)


def read_groups(source: Source, numbers: pl.Series, dictionary: Dictionary, names: Names) -> pl.Series:
    """A column of --group. Each value is a group, numbered from 1, unless it is a blank or a refusal."""
    rows = dictionary.rows(numbers)
    codes: dict[str, int | None] = {
        text: 1 + names.number(text)
        for text in sorted(rows, key=lambda text: (-rows[text], text))
        if not (
            means_blank(text)
            or (len(text) > 1 and declines(text))
            or (source.is_summary and means_everyone(text))
        )
    }
    column = source.reading.columns[source.groups[numbers.name]]
    if column.role == files_pb2.COLUMN_ROLE_GROUP:
        values = grouped(rows, lambda text: names.names[code - 1] if (code := codes.get(text)) else "unknown")
        column.values.extend(value_readings(values))
    return dictionary.decode(numbers, codes, pl.UInt16)


def _check_layoffs(source: Source, codes: dict[str, int | None], log: ReadingLog) -> None:
    column = source.column(Role.OUTCOME)
    column.note = KEPT
    laid_off = [text for text in codes if read_layoff(text, column.header) is Outcome.NOT_SELECTED]
    if wrong := [text for text in laid_off if (codes[text] or 0) >= Outcome.PASSED]:
        log.problem(
            "A layoff is not a selection: the rates compared are of those who were kept. "
            f"Leave out the --value for {listed(wrong)}.",
            file=source.table.place(),
            column=column.header,
        )


def _without_asking(
    source: Source, role: Role, rows: Counter[str], codes: dict[str, int | None], log: ReadingLog
) -> dict[str, int | None]:
    """A trait that the user did not ask for stops no audit. What is not understood counts as unknown."""
    if not (unknown := sorted(rows.keys() - codes.keys(), key=lambda text: (-rows[text], text))):
        return codes
    header, lost = source.column(role).header, sum(rows[text] for text in unknown)
    understood = sum(rows[text] for text, code in codes.items() if code)
    numbers = sum(rows[text] for text in unknown if text.isdigit())
    unusable = lost > understood or numbers > STRAY_AGES_SHARE * (lost + understood)
    cause = "is not understood, or spans 40" if role is Role.AGE else "is not understood"
    effect = "so the column was not used" if unusable else f"and their {role} counts as unknown"
    log.could_not_test(
        f'In {max(lost / rows.total(), 0.01):.0%} of the rows, "{header}" {cause}, {effect}. '
        f'To see the values and give them meanings, add --column "{role}={header}".'
    )
    return dict.fromkeys(rows) if unusable else codes | dict.fromkeys(unknown, DECLINED)


def grouped(rows: Counter[str], meaning: Callable[[str], str]) -> list[Value]:
    """Spellings that differ only in case or spacing, together under the commonest."""
    values: dict[tuple[str, str], Value] = {}
    for text, count in sorted(rows.items(), key=lambda item: (-item[1], item[0])):
        key = (value_key(text), meaning(text))
        spelling, _, earlier = values.get(key, (text, "", 0))
        values[key] = (spelling, key[1], earlier + count)
    return list(values.values())


def report_values(
    source: Source,
    role: str,
    at: int,
    cause: str,
    values: list[Value],
    first_row: int,
    understood: float,
    log: ReadingLog,
) -> None:
    """Names the first row too, but only where the column is plainly what its role says it is."""
    header = source.table.headers[at]
    harmless = (
        role not in (*DEMOGRAPHIC, *TRAITS)
        and not is_demographic_header(header)
        and (understood >= 0.5 or role_of(header) == role)
        and len(values) <= VALUES_SHOWN
        and not any(could_be_demographic(text) for text, _, _ in values)
    )
    row = first_row if harmless else 0
    log.problem(
        cause, file=source.table.place(), column=source.reading.columns[at].header, row=row, values=values
    )


def _unknown_values(role: Role, unknown: list[Value]) -> str:
    count = "1 value is" if len(unknown) == 1 else f"{len(unknown):,} values are"
    return (
        f'{count} not understood as {role}. Give each a meaning with --value "{role}:TEXT=MEANING", '
        f"where MEANING is {CHOICES[role]}. If the column is wrong, use --column or --ignore."
    )


def check_blank_outcomes(source: Source, outcomes: pl.Series, log: ReadingLog) -> None:
    """A column that marks only the hires would make every rate 100%, and so pass anything."""
    present = {code and min(code, Outcome.PASSED) for code in outcomes.unique()}
    layoffs = source.column(Role.OUTCOME).note == KEPT
    missing = Outcome.PASSED if layoffs and Outcome.NOT_SELECTED in present else Outcome.NOT_SELECTED
    if None in present and {Outcome.PASSED, Outcome.NOT_SELECTED} - present == {missing}:
        shown = (value.text for value in source.column(Role.OUTCOME).values)
        blank = next((text for text in shown if means_blank(text) or text == "None"), "")
        log.problem(
            f"Nobody is marked as {missing.meaning.replace('_', ' ')}, so a blank could mean that, or no "
            "decision yet. "
            f'Give --value "outcome:{blank}={missing.meaning}" or --value "outcome:{blank}=undecided".',
            file=source.table.place(),
            column=source.column(Role.OUTCOME).header,
        )


def check_applied_counts(source: Source, outcomes: pl.Series, mapping: Mapping, log: ReadingLog) -> None:
    """Under "Applied 100, Hired 30", the hundred are not all undecided, and may include the thirty."""
    if not source.has(Role.COUNT) or Outcome.NOT_SELECTED in outcomes.unique():
        return
    for value in source.column(Role.OUTCOME).values:
        if fold(value.text) == "applied" and value_key(value.text) not in mapping.codes[Role.OUTCOME]:
            log.problem(
                f'Nobody is marked as not selected. If "{value.text}" includes those selected, make it a '
                "column headed Applicants, beside one headed Hired. If not, give "
                f'--value "outcome:{value.text}=not_selected" or --value "outcome:{value.text}=undecided".',
                file=source.table.place(),
                column=source.column(Role.OUTCOME).header,
            )
