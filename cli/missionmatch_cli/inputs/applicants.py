"""The flags that say how to read applicant files, and the account of how they were read.

The files themselves go to the EEO service unread.
"""

import functools
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from missionmatch.exceptions import InvalidInput, Violation
from missionmatch_cli.inputs.flags import RoleFlags
from missionmatch_cli.output import atomic_file, notify

if TYPE_CHECKING:
    from missionmatch.eeo.v1.files_pb2 import (
        FileMapping,
        FileProblem,
        FileReading,
        TableReading,
        ValueReading,
    )

MAPPING_FORMAT = 1

_ROLES = (
    *("id", "gender", "race", "ethnicity", "age", "disability", "veteran", "consent"),
    *("outcome", "reason", "score", "job", "application", "stage", "date"),
    *("count", "selected", "not_selected", "withdrawn", "undecided"),
)
_FLAGS = RoleFlags(_ROLES, "gender=Sex", "gender:1=Male")
_NAMES_SHOWN = 8
_LEFT_OUT = {
    "not_data": "titles, totals or footers",
    "repeated": "repeats of an application or a person",
    "undecided": "with no decision yet",
    "withdrawn": "withdrawn",
    "not_applicant": "never applied",
    "no_score": "with no score",
    "unmatched": "with demographics but no application",
    "filtered": "outside the period or jobs",
    "no_consent": "without consent",
    "no_answers": "with no answers",
}


def _once(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> str | None:
    """Click would keep the last of several, and the user would take the report to cover them all."""
    if len(set(given)) > 1:
        raise InvalidInput("it is given more than once. Run one audit for each.", field=option.opts[0])
    return given[0] if given else None


_OPTIONS = (
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="ROLE=HEADER",
        help=f"Give a column its role: {', '.join(_ROLES)}.",
    ),
    click.option(
        "--value",
        "values",
        multiple=True,
        metavar="ROLE:TEXT=MEANING",
        help="Give a value its meaning, as in gender:1=Male.",
    ),
    click.option(
        "--ignore", "ignored_columns", multiple=True, metavar="HEADER", help="Do not use this column."
    ),
    click.option(
        "--pass-mark",
        multiple=True,
        callback=_once,
        metavar="X",
        help="A score at or above X counts as selected.",
    ),
    click.option(
        "--by",
        "split_by",
        multiple=True,
        callback=_once,
        metavar="HEADER|year|quarter",
        help="Audit each value of this column apart, or each year or quarter.",
    ),
    click.option(
        "--group",
        "group_columns",
        multiple=True,
        metavar="HEADER",
        help="Audit this column's values as groups.",
    ),
    click.option("--stages", metavar="A,B,C", help="The stages, first to last. Adds a section for each."),
    click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="Read this sheet of a workbook."),
    click.option(
        "--header-row", type=click.IntRange(1, 2**31 - 1), metavar="N", help="The row of the headers."
    ),
    click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250."),
    click.option("--separator", metavar="MARK", help="The mark between cells, or tab."),
    click.option(
        "--date-order", type=click.Choice(["dmy", "mdy"], case_sensitive=False), help="Settles 01/02/2026."
    ),
    click.option(
        "--decimal-mark", type=click.Choice(["point", "comma"], case_sensitive=False), help="Settles 1,234."
    ),
    click.option(
        "--mapping",
        "saved",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Use a saved mapping. Other flags override it.",
    ),
    click.option(
        "--save-mapping",
        "save_to",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Save these flags, to use again with --mapping.",
    ),
)
_PLAIN_FLAGS = (
    "ignored_columns",
    "pass_mark",
    "split_by",
    "group_columns",
    "sheets",
    "header_row",
    "encoding",
    "separator",
    "date_order",
    "decimal_mark",
)


def mapping_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags to a command, which receives them as one argument, `mapping`."""

    @functools.wraps(command)
    def with_mapping(
        *,
        columns: tuple[str, ...],
        values: tuple[str, ...],
        stages: str | None,
        saved: Path | None,
        save_to: Path | None,
        **rest: Any,
    ) -> None:
        flags = {name: rest.pop(name) for name in _PLAIN_FLAGS}
        flags |= {"columns": [*map(_column, columns)], "values": [*map(_value, values)]}
        flags["stages"] = stages and [stage.strip() for stage in stages.split(">" if ">" in stages else ",")]
        mapping = _merged(saved, flags)
        try:
            command(mapping=mapping, **rest)
        except SystemExit as stop:
            if stop.code == 1:  # A gate failed, so the files were read.
                _save(mapping, save_to)
            raise
        _save(mapping, save_to)

    decorated: Callable[..., None] = with_mapping
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def show_reading(reading: "FileReading") -> None:
    """Prints how the files were read, to standard error. Raises InvalidInput if they were refused."""
    if reading.problems:
        raise InvalidInput(violations=map(_violation, reading.problems))
    lines = [line for table in reading.tables for line in _table_lines(table)]
    left_out = [
        f"{left.count:,} {_LEFT_OUT.get(_word(left, 'reason'), 'other')}" for left in reading.left_out
    ]
    lines.append(f"Rows left out: {'; '.join(left_out) or 'none'}.")
    lines += [f"Warning: {warning}" for warning in reading.warnings]
    notify("".join(" ".join(line.splitlines()) + "\n" for line in lines))


def _column(flag: str) -> dict[str, str]:
    return dict(zip(("role", "header"), _FLAGS.column(flag), strict=True))


def _value(flag: str) -> dict[str, str]:
    return dict(zip(("role", "text", "meaning"), _FLAGS.value(flag, blank_text=True), strict=True))


def _merged(saved: Path | None, flags: dict[str, Any]) -> "FileMapping":
    """A flag replaces what the saved mapping says of the same role, column, value or setting."""
    from missionmatch.eeo.v1.files_pb2 import FileMapping
    from missionmatch.jsonform import from_dict

    given = {name: list(flag) if isinstance(flag, tuple) else flag for name, flag in flags.items() if flag}
    mapping = from_dict(given, FileMapping)
    if not saved:
        return mapping
    from missionmatch_tables.folding import value_key

    earlier = _load(saved)
    roles = {column.role for column in mapping.columns}
    headers = {
        value_key(name) for name in (*mapping.ignored_columns, *(column.header for column in mapping.columns))
    }
    texts = {(value.role, value_key(value.text)) for value in mapping.values}
    mapping.columns.extend(
        old for old in earlier.columns if old.role not in roles and value_key(old.header) not in headers
    )
    mapping.values.extend(old for old in earlier.values if (old.role, value_key(old.text)) not in texts)
    mapping.ignored_columns.extend(old for old in earlier.ignored_columns if value_key(old) not in headers)
    for name in ("columns", "values", "ignored_columns", *given):
        earlier.ClearField(name)  # type: ignore[arg-type]
    earlier.MergeFrom(mapping)
    return earlier


def _load(path: Path) -> "FileMapping":
    from missionmatch.eeo.v1.files_pb2 import FileMapping
    from missionmatch.jsonform import from_dict
    from missionmatch_tables import read_records

    with path.open("rb") as file:
        data = next((record.value for record in read_records(file, str(path), unwrap=False)), None)
    if not isinstance(data, dict) or data.pop("mapping_format", None) != MAPPING_FORMAT:
        raise InvalidInput(
            f'it is not a mapping with "mapping_format": {MAPPING_FORMAT}, the one that this version reads. '
            "Make it again with --save-mapping.",
            field=str(path),
        )
    try:
        return from_dict(data, FileMapping)
    except InvalidInput as error:
        found = (Violation(f"{path}, {each.field}", each.description) for each in error.violations)
        raise InvalidInput(violations=found) from None


def _save(mapping: "FileMapping", path: Path | None) -> None:
    from missionmatch.jsonform import to_dict

    if path:
        stated = {field.name for field, _ in mapping.ListFields()}
        fields = {name: value for name, value in to_dict(mapping).items() if name in stated}
        with atomic_file(path) as file:
            text = json.dumps({"mapping_format": MAPPING_FORMAT, **fields}, indent=2, ensure_ascii=False)
            file.write(text.encode() + b"\n")
        notify(f"Saved the mapping to {path}.")


def _word(message: Any, field: str) -> str:
    from missionmatch.jsonform import enum_words

    return enum_words(message.DESCRIPTOR.fields_by_name[field].enum_type).get(getattr(message, field), "")


def _table_lines(table: "TableReading") -> Iterator[str]:
    sheet = f', sheet "{table.sheet}"' if table.sheet else ""
    header = f" below the headers in row {table.header_row}" if table.header_row > 1 else ""
    yield f"Read {table.file}{sheet} ({table.format}): {_rows(table.rows)}{header}."
    for column in table.columns:
        if not column.role:
            continue
        role = _word(column, "role")
        yield f'  {role:<9} "{column.header}"' + (f": {column.note}" if column.note else "")
        if role == "age" and len(column.values) > _NAMES_SHOWN:
            yield from _ages(column.values)
            continue
        shown = column.values[:_NAMES_SHOWN] if role == "job" else column.values
        for value in shown:
            meaning = "" if value.meaning == value.text else f" → {value.meaning}"
            yield f"  {value.rows:>13,}  {value.text or '(blank)'}{meaning}"
        if len(shown) < len(column.values):
            yield f"  {table.rows - sum(value.rows for value in shown):>13,}  in other jobs"
    if unused := [f'"{column.header}"' for column in table.columns if not column.role]:
        yield f"  not used  {', '.join(unused)}"


def _ages(values: Iterable["ValueReading"]) -> Iterator[str]:
    """A line for each meaning, where a line for each age would fill the screen."""
    by_meaning: dict[str, list[ValueReading]] = {}
    for value in sorted(values, key=lambda value: (len(value.text), value.text)):
        by_meaning.setdefault(value.meaning, []).append(value)
    for meaning, its in by_meaning.items():
        texts = [value.text or "(blank)" for value in its]
        if len(texts) > 2 and all(map(str.isdigit, texts)):
            texts = [f"{texts[0]} to {texts[-1]}"]
        yield f"  {sum(value.rows for value in its):>13,}  {', '.join(texts)} → {meaning}"


def _violation(problem: "FileProblem") -> Violation:
    place = [
        problem.file,
        problem.row and f"row {problem.row}",
        problem.column and f'column "{problem.column}"',
    ]
    values = "".join(f"\n  {_quoted(value)}: {_rows(value.rows)}" for value in problem.values)
    return Violation(", ".join(part for part in place if part), problem.description + values)


def _quoted(value: "ValueReading") -> str:
    return '"' + " ".join(value.text.splitlines()) + '"'


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"
