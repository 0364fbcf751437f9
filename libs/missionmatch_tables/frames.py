"""A table's columns in Polars, for files too long to walk row by row.

`Table.rows` defines what a file says. Polars parses a text file only while it is so regular that the two
cannot differ, and the few rows that might not be data are still judged by `layout`.
"""

import codecs
import csv
import re
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice

import polars as pl

from missionmatch_tables.folding import SPACES, clean
from missionmatch_tables.layout import FOOTER, TOTAL, UNIT, is_total_or_footer
from missionmatch_tables.table import Dialect, Table
from missionmatch_tables.text.delimited import MAX_LINE

ROW = "row"

_CHUNK_BYTES = 2 << 20
_BATCH_ROWS, _BATCH_CELLS = 50_000, 1_000_000

_Types = Mapping[int, pl.DataType]


class _Irregular(Exception):
    """The text has something on which Polars and `Table.rows` might disagree."""


def read_frame(table: Table, columns: Mapping[str, int], repetitive: Collection[str] = ()) -> pl.DataFrame:
    """The columns at the given positions as text, under the given names, with the row numbers as ROW.

    Those named in `repetitive` are Categorical, which is far smaller, and are left for the caller to strip.
    """
    # Categories of their own, because Polars' default ones would outlive the file.
    types = {
        at: pl.Categorical(pl.Categories.random()) if name in repetitive else pl.String()
        for name, at in columns.items()
    }
    if table.grid.dialect:
        with suppress(_Irregular, UnicodeError, pl.exceptions.PolarsError):
            return pl.concat(_parsed(table, table.grid.dialect, columns, types), rechunk=False)
    return pl.concat(_walked(table, columns, types), rechunk=False)


def _walked(table: Table, columns: Mapping[str, int], types: _Types) -> Iterator[pl.DataFrame]:
    rows, batch = table.rows(), min(_BATCH_ROWS, _BATCH_CELLS // len(table.headers) + 1)
    schema = {ROW: pl.UInt32(), **{name: types[at] for name, at in columns.items()}}
    while True:
        some = list(islice(rows, batch))
        data = {name: [row.cells[at] for row in some] for name, at in columns.items()}
        yield pl.DataFrame({ROW: [row.number for row in some], **data}, schema=schema)
        if len(some) < batch:
            return


def _parsed(
    table: Table, dialect: Dialect, columns: Mapping[str, int], types: _Types
) -> Iterator[pl.DataFrame]:
    table.skipped.clear()
    schema = {str(at): types.get(at, pl.String()) for at in range(len(table.headers))}
    wanted = [
        (_cleaned(str(at)) if types[at] == pl.String else pl.col(str(at)).fill_null("")).alias(name)
        for name, at in columns.items()
    ]
    spaces = _literal(SPACES)
    labels = f"{TOTAL}|{FOOTER}|{UNIT}|{_literal(next(filter(None, table.headers)))}"
    doubtful = f"(?is)^[{spaces}]*(?:{labels})?[{spaces}]*$"
    pieces, count = _pieces(dialect, schema), 0
    # The next piece is parsed while this one is sifted, or a core would stand idle between them.
    with ThreadPoolExecutor(1) as meanwhile:
        coming = meanwhile.submit(next, pieces, None)
        while piece := coming.result():
            table.limits.check_cancelled()
            coming = meanwhile.submit(next, pieces, None)
            number, whole = piece
            frame = whole.slice(max(0, table.header_row + 1 - number))
            if unwanted := _not_data(frame, doubtful, table):
                frame = frame.filter(~pl.col(ROW).is_in(unwanted))
            count += frame.height
            table.limits.check_rows(count, table.place())
            table.limits.check_lines(number + whole.height - 1, table.place())
            yield frame.select(ROW, *wanted)


def _pieces(dialect: Dialect, schema: Mapping[str, pl.DataType]) -> Iterator[tuple[int, pl.DataFrame]]:
    """Every row of the file, a chunk at a time, each with the number of its first."""
    # A line of our own comes first, because Polars takes the width from whichever line does.
    ruler, number = dialect.separator.join(schema).encode() + b"\n", 1
    for chunk in _chunks(dialect, ruler):
        _check_regular(chunk, dialect.separator)
        # Polars pads short rows, so many of them under a wide header would take memory out of all proportion.
        if len(schema) > 8 and chunk.count(b"\n") * len(schema) > max(len(chunk), _CHUNK_BYTES):
            raise _Irregular
        frame = pl.read_csv(
            chunk,
            separator=dialect.separator,
            schema=schema,
            empty_string_is_null=False,
            row_index_name=ROW,
            row_index_offset=number,
        )
        yield number, frame
        number += frame.height


def _literal(text: str) -> str:
    return "".join(f"\\x{{{ord(character):x}}}" for character in text)


def _cleaned(column: str) -> pl.Expr:
    return pl.col(column).cast(pl.String).fill_null("").str.strip_chars(SPACES)


def _not_data(rows: pl.DataFrame, doubtful: str, table: Table) -> list[int]:
    """Empty rows, totals and footers. Only a row whose first cell is blank or like a label can be."""
    suspects = rows["0"].cast(pl.String).fill_null("").str.contains(doubtful)
    if not suspects.any():
        return []
    rows = rows.filter(suspects)
    first_filled = pl.coalesce(_cleaned(name).replace("", None) for name in rows.columns[1:])
    rows = rows.with_columns(first=first_filled)
    unwanted: list[int] = rows.filter(pl.col("first").is_null())[ROW].to_list()
    for number, *cells in rows.filter(pl.col("first").str.contains(doubtful)).drop("first").iter_rows():
        if is_total_or_footer([clean(cell or "") for cell in cells], table.headers):
            table.skipped.append(number)
            unwanted.append(number)
    return unwanted


def _chunks(dialect: Dialect, prefix: bytes) -> Iterator[bytes]:
    """The file in UTF-8, cut between rows, with `prefix` before each piece."""
    file, rest = dialect.file, b""
    file.seek(0)
    decoder = None if dialect.encoding == "utf-8" else codecs.getincrementaldecoder(dialect.encoding)()
    if not decoder and file.read(3) != codecs.BOM_UTF8:
        file.seek(0)
    while block := file.read(_CHUNK_BYTES):
        block = decoder.decode(block).encode() if decoder else block
        end = block.rfind(b"\n") + 1
        inside_quotes = (rest.count(b'"') + (b'"' in block and block.count(b'"', 0, end))) % 2 == 1
        while inside_quotes and end:
            earlier = block.rfind(b"\n", 0, end - 1) + 1
            inside_quotes, end = not block.count(b'"', earlier, end) % 2, earlier
        if end:
            yield b"".join((prefix, rest, memoryview(block)[:end]))
        rest = block[end:] if end else rest + block
        if len(rest) > MAX_LINE:
            raise _Irregular
    if decoder:
        decoder.decode(b"", final=True)
    if rest:
        yield prefix + rest + b"\n"


def _check_regular(chunk: bytes, separator: str) -> None:
    """Regular text has quotes only around whole cells, and a carriage return only before a line feed."""
    stride = csv.field_size_limit() // 2
    if any(chunk.find(b"\n", at, at + stride) < 0 for at in range(0, len(chunk), stride)):
        raise _Irregular
    if b'"' in chunk:
        mark = _literal(separator)
        cell = rf'(?:"(?:[^"]|"")*"|[^"\r\n{mark}]*)'
        irregular = (
            pl.Series([chunk])
            .cast(pl.String)
            .to_frame("text")
            .select(
                ~pl.col("text").str.contains(rf"\A(?:{cell}(?:{mark}|\r?\n))*\z")
                | pl.col("text").str.contains('=""', literal=True)
            )
        )
        if irregular.item():
            raise _Irregular
    elif b"\r" in chunk and re.search(rb"\r[^\n]", chunk):
        raise _Irregular
