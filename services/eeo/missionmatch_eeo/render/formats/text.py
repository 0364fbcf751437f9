"""A document as plain text in 80 columns."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from missionmatch_eeo.render.blocks import (
    DEMO_MARK,
    Blanks,
    Block,
    Bullets,
    Chart,
    Document,
    Entry,
    Facts,
    Findings,
    Heading,
    Headline,
    Label,
    Paragraph,
    Table,
    printable,
)

WIDTH = 80
_GAP = "  "
_LEAST_PROSE = 24


def as_text(document: Document) -> bytes:
    lines = [*_wrap(document.title.upper()), *_wrap(document.subtitle)]
    demo_mark = ["", *_wrap(DEMO_MARK)] if document.demo_data else []
    lines += demo_mark
    previous: Block | None = None
    for block in document.blocks:
        if not (isinstance(previous, Heading) and previous.level > 1):
            lines.append("")
        lines += _lines(block)
        previous = block
    return "".join(f"{line.rstrip()}\n" for line in [*lines, *demo_mark]).encode()


def _lines(block: Block) -> Sequence[str]:
    match block:
        case Heading(text, 1):
            return [*_wrap(text), "=" * WIDTH]
        case Heading(text) | Headline(text) | Paragraph(text):
            return _wrap(text)
        case Bullets(items):
            return [line for item in items for line in _wrap(item, "- ")]
        case Facts(pairs):
            width = max(len(name) for name, _ in pairs)
            return [line for name, value in pairs for line in _wrap(value, name.ljust(width) + _GAP)]
        case Findings(pairs):
            return [line for label, text in pairs for line in _wrap(f"{_entry(label).upper()}. {text}", "- ")]
        case Chart():
            return list(_table(block.table))
        case Blanks(names):
            return [f"{name}: ".ljust(WIDTH // 2, "_") for name in names]
        case Table():
            return list(_table(block))


def _wrap(text: str, lead: str = "", width: int = WIDTH) -> list[str]:
    return textwrap.wrap(
        printable(text), width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _table(table: Table) -> Iterator[str]:
    """Titles wrap first, then prose and names. Figures never do. A name that cannot has its own line."""
    rows = [[_entry(entry) for entry in row] for row in table.rows]
    columns = [[row[index] for row in rows if len(row) > 1] for index in range(len(table.columns))]
    titles = [column.title for column in table.columns]
    room = WIDTH - len(_GAP) * (len(columns) - 1)

    widths = [max(map(len, [title, *column])) for title, column in zip(titles, columns, strict=True)]
    if sum(widths) > room:
        titles = [title.replace("-", "- ") for title in titles]
        widths = [
            max(map(len, [*title.split(), *column])) for title, column in zip(titles, columns, strict=True)
        ]
        for index, column in enumerate(table.columns):
            if column.align == "prose":
                widths[index] = min(widths[index], max(_LEAST_PROSE, widths[index] + room - sum(widths)))
        widths[0] = min(widths[0], max(len(titles[0]), room - sum(widths[1:])))

    def line(texts: Sequence[str]) -> Iterator[str]:
        wrapped = [
            [text] if 0 < len(text) <= width and text == text.strip() else _wrap(text, width=width)
            for text, width in zip(map(printable, texts), widths, strict=True)
        ]
        for parts in zip_longest(*wrapped, fillvalue=""):
            yield _GAP.join(
                part.rjust(width) if column.align == "right" else part.ljust(width)
                for part, width, column in zip(parts, widths, table.columns, strict=True)
            )

    yield from line(titles)
    full_width = sum(widths) + len(_GAP) * (len(widths) - 1)
    if rows and len(rows[0]) > 1:
        yield "-" * full_width
    for row in rows:
        if len(row) == 1:
            *above, last = _wrap(row[0], "-- ") or ["--"]
            yield from [*above, f"{last} ".ljust(full_width, "-")]
        elif any(len(word) > widths[0] for word in row[0].split()):
            yield from [*_wrap(row[0]), *line(["", *row[1:]])]
        else:
            yield from line(row)


def _entry(entry: Entry) -> str:
    if isinstance(entry, Label) and entry.tone == "adverse":
        return entry.text.upper()
    return printable(entry if isinstance(entry, str) else entry.text)
