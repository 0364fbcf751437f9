"""A page's words, each with its place and style.

Calls into PDFium are most of the cost of reading a PDF. So a word is asked only about its first and last
character, unless the two were drawn apart, and the calls skip ctypes' checking of arguments.
"""

import ctypes
import math
import re
import struct
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from missionmatch.documents import refusals
from missionmatch.documents.lines.visibility import Colour

_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")  # PDFium's marks for a hyphen at the end of a row.
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-bd|cmbx|sfbx|cmssbx|-medi$")
_EDGES = struct.Struct("8f")  # Left, top, right and bottom, of a first character and of a last.
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)

Box = tuple[float, float, float, float]  # Left, bottom, right and top, in the page's own coordinates.


def unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """A PDFium function that takes its arguments on trust. A handle must be given as a ctypes pointer.

    It keeps the interpreter's lock, since letting go of it takes as long as most of these calls do.
    """
    bare = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_object_at = unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_box_at = unchecked(raw.FPDFText_GetLooseCharBox)
_origin_at = unchecked(raw.FPDFText_GetCharOrigin)
_matrix_at = unchecked(raw.FPDFText_GetMatrix)
_fill_at = unchecked(raw.FPDFText_GetFillColor)
_stroke_at = unchecked(raw.FPDFText_GetStrokeColor)
_size_at = unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_mode_of = unchecked(raw.FPDFTextObj_GetTextRenderMode)
_font_of = unchecked(raw.FPDFTextObj_GetFont, ctypes.c_void_p)


class Style(NamedTuple):
    size: float
    bold: bool
    ink: Colour
    opacity: float  # 0 for text that is not painted at all.
    turns: int  # Quarter turns from upright.
    is_symbol: bool


@dataclass(slots=True, eq=False)
class Word:
    """`left`, `right` and `baseline` are measured with the page's text upright, and from the top down."""

    text: str
    box: Box
    style: Style
    drawn_by: int  # The address of its text object.
    left: float
    right: float
    baseline: float
    after_space: bool
    order: int  # In which it was drawn.


def words(page: pypdfium2.PdfPage) -> list[Word]:
    with closing(page.get_textpage()) as text_page:
        found = _Words(text_page.raw).all()
    turns = Counter([word.style.turns for word in found]).most_common(1)
    if turns and turns[0][0]:
        for word in found:
            _stand_upright(word, turns[0][0])
    return found


def _stand_upright(word: Word, turns: int) -> None:
    left, bottom, right, top = word.box
    word.left, word.right, word.baseline = {
        1: (bottom, top, right),
        2: (-right, -left, top),
        3: (-top, -bottom, -left),
    }[turns]
    word.style = word.style._replace(turns=(word.style.turns - turns) % 4)


class _Words:
    def __init__(self, handle: Any) -> None:
        self._page = handle
        self._styles: dict[int, tuple[Style, float]] = {}
        self._fonts: dict[int, tuple[bool, bool]] = {}
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._colour_out = [ctypes.byref(each) for each in self._colour]

    def all(self) -> list[Word]:
        page, found = self._page, list[Word]()
        edges = (ctypes.c_float * 8)()
        first, last = ctypes.byref(edges), ctypes.byref(edges, _EDGES.size // 2)
        text = self._text()
        shown = text.replace("\x02", "-").replace("\ufffe", "-")
        for match in _WORD.finditer(text):
            start, end = match.span()
            drawn_by = _object_at(page, start)
            is_whole = end - start == 1 or drawn_by == _object_at(page, end - 1)
            after_space = text[start - 1] == " "
            for begin, stop, address in [(start, end, drawn_by)] if is_whole else self._pieces(start, end):
                if address and _box_at(page, begin, first) and _box_at(page, stop - 1, last):
                    left, top, right, bottom, left2, top2, right2, bottom2 = _EDGES.unpack(edges)
                    style, baseline = self._styles.get(address) or self._style(address, begin, top - bottom)
                    # Quicker than calling min and max.
                    left, right = left2 if left2 < left else left, right2 if right2 > right else right
                    bottom, top = bottom2 if bottom2 < bottom else bottom, top2 if top2 > top else top
                    # Whatever letters an icon stands for are not on the page.
                    piece = "•" if style.is_symbol else shown[begin:stop]
                    if math.isfinite(left + bottom + right + top + baseline + style.size):
                        box = (left, bottom, right, top)
                        found.append(
                            Word(piece, box, style, address, left, right, baseline, after_space, begin)
                        )
                after_space = False
        return found

    def _text(self) -> str:
        """One character for each of PDFium's, so that a place in the text is a place in the page."""
        count = max(0, raw.FPDFText_CountChars(self._page))
        if count > refusals.MAX_CHARACTERS:
            raise refusals.too_long()
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._page, 0, count, buffer)
        text = bytes(buffer)[: 2 * count].decode("utf-16-le", "replace")
        if written == count + 1 and len(text) == count:
            return text
        code_at = unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
        return "".join(chr(min(code_at(self._page, index), 0x10FFFF)) for index in range(count))

    def _pieces(self, start: int, end: int) -> list[tuple[int, int, int]]:
        addresses = [_object_at(self._page, index) for index in range(start, end)]
        edges = [at for at in range(len(addresses)) if not at or addresses[at] != addresses[at - 1]]
        return [
            (start + a, start + b, addresses[a])
            for a, b in zip(edges, [*edges[1:], end - start], strict=True)
        ]

    def _style(self, address: int, index: int, height: float) -> tuple[Style, float]:
        """The style and the baseline that all of a text object's characters share."""
        page, handle, matrix = self._page, ctypes.c_void_p(address), self._matrix
        _matrix_at(page, index, ctypes.byref(matrix))
        _origin_at(page, index, ctypes.byref(self._x), ctypes.byref(self._y))
        mode = _mode_of(handle)
        (_stroke_at if mode in _OUTLINED else _fill_at)(page, index, *self._colour_out)
        red, green, blue, alpha = [each.value for each in self._colour]
        turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 if matrix.b or matrix.a < 0 else 0
        size = abs(_size_at(page, index)) * math.hypot(matrix.c, matrix.d)
        if not turns and size < height / 4:  # A Type 3 font has its scale in the font.
            size = height
        bold, is_symbol = self._font(_font_of(handle))
        bold = bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        opacity = 0 if mode in _UNPAINTED else alpha / 255
        self._styles[address] = (
            Style(size, bold, (red, green, blue), opacity, turns, is_symbol),
            -self._y.value,
        )
        return self._styles[address]

    def _font(self, address: int) -> tuple[bool, bool]:
        if address not in self._fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(ctypes.cast(address, raw.FPDF_FONT), name, len(name))
            is_symbol = re.search(rb"(?i)wingding|webding|dingbat|awesome", name.value) is not None
            self._fonts[address] = _BOLD.search(name.value) is not None, is_symbol
        return self._fonts[address]
