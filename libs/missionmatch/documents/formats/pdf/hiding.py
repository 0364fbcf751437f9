"""Which words a person can see.

Most words are plainly dark on paper. A word is in doubt when it is pale, on something of its own colour,
under something, or clipped. Then the page is drawn with and without the words in doubt, and the pixels
decide.
"""

from typing import NamedTuple

from missionmatch.documents.formats.pdf.drawing import Drawing
from missionmatch.documents.formats.pdf.pixels import LETTER_WIDTH, Pixels
from missionmatch.documents.formats.pdf.words import Word
from missionmatch.documents.lines import visibility

_SHRUNK = 0.7  # Of the smallest size, for a page whose text is all small.
_SHADOW_WITHIN = 6  # Objects, in the order of drawing.


class Sorted(NamedTuple):
    seen: list[Word]
    unseen: list[Word]
    is_recognised: bool  # The words seen are a scan's recognised text.


def sort(words: list[Word], drawing: Drawing) -> Sorted:
    legible = _legible(words, drawing)
    painted = [word for word in legible if word.style.opacity]
    seen = set(painted) - _lost(_doubtful(painted, drawing), words, drawing)
    if len(seen) == len(words):
        return Sorted(words, [], is_recognised=False)
    # A scan's text is a layer over, or under, its picture. So is that of letters drawn as shapes.
    is_layer = len(seen) < len(legible) / 5
    traced = [word for word in legible if word not in seen and (is_layer or _is_outlined(word, drawing))]
    bare = Pixels(drawing, without=words) if traced else None
    inked = [word for word in traced if bare and bare.has_ink(word.box)]
    is_traced = is_layer and len(inked) > len(traced) / 2
    if is_traced or not is_layer:
        seen.update(inked)
    return Sorted(
        [word for word in words if word in seen],
        [word for word in words if word not in seen],
        is_traced and drawing.is_mostly_picture,
    )


def may_be_a_copy(word: Word, seen: list[Word], drawing: Drawing) -> bool:
    """A shadow is, and so is a row that a browser cut off here and drew again on the next page."""
    _, bottom, _, top = drawing.paper
    if word.drawn_by in drawing.clipped or not bottom < word.box[1] < word.box[3] < top:
        return True
    return any(
        abs(word.baseline - each.baseline) < 2 and each.left - 2 < word.left < each.right for each in seen
    )


def _legible(words: list[Word], drawing: Drawing) -> list[Word]:
    """On the paper, large enough, and not squeezed."""
    left, bottom, right, top = drawing.paper
    smallest = visibility.SMALLEST_POINTS * min(1, (right - left) / LETTER_WIDTH)
    if sum(word.style.size >= 2 * smallest for word in words) < len(words) / 20:
        smallest *= _SHRUNK
    return [
        word
        for word in words
        if word.style.size >= smallest
        and left < (word.box[0] + word.box[2]) / 2 < right
        and bottom < (word.box[1] + word.box[3]) / 2 < top
        and (
            word.right - word.left >= len(word.text) * smallest / 5 or len(word.text) < 4 or word.style.turns
        )
    ]


def _doubtful(words: list[Word], drawing: Drawing) -> list[Word]:
    objects: dict[int, list[Word]] = {}
    for word in words:
        objects.setdefault(word.drawn_by, []).append(word)
    inks = {(drawn[0].style.ink, drawn[0].style.opacity) for drawn in objects.values()}
    pale = {
        (ink, opacity) for ink, opacity in inks if not visibility.stands_out(ink, visibility.WHITE, opacity)
    }
    doubtful = []
    for address, drawn in objects.items():
        first, last, order = drawn[0].box, drawn[-1].box, drawing.order.get(address, 0)
        ink, opacity = drawn[0].style.ink, drawn[0].style.opacity
        left, right, middle = min(first[0], last[0]), max(first[2], last[2]), (first[1] + first[3]) / 2
        if (
            (ink, opacity) in pale
            or address in drawing.clipped
            or any(
                after > order or not (colour and visibility.stands_out(ink, colour, opacity))
                for box, colour, after in drawing.shapes
                if box[1] < middle < box[3] and box[0] < right and left < box[2]
            )
        ):
            doubtful += drawn
    return doubtful


def _lost(doubtful: list[Word], words: list[Word], drawing: Drawing) -> set[Word]:
    """Those that are like what is behind them, or that change no pixel."""
    if not doubtful:
        return set()
    in_doubt = {word.drawn_by for word in doubtful}
    others = [word for word in words if word.drawn_by not in in_doubt]
    drawn, bare = Pixels(drawing, without=others), Pixels(drawing, without=words)
    # Of a word and its shadow, PDFium gives only the first to be drawn. The other stays on the page.
    unreported = drawing.texts - {drawing.order.get(word.drawn_by, 0) for word in words}

    def shows(word: Word) -> bool:
        if any(
            visibility.stands_out(word.style.ink, each, word.style.opacity) for each in bare.colours(word.box)
        ):
            is_a_mark = not any(map(str.isalnum, word.text))  # An underscore has no ink in its box's middle.
            if is_a_mark or drawn.rows(word.box) != bare.rows(word.box):
                return True
        order = drawing.order.get(word.drawn_by, 0)
        return not unreported.isdisjoint(range(order, order + _SHADOW_WITHIN)) and bare.has_ink(word.box)

    return {word for word in doubtful if not shows(word)}


def _is_outlined(word: Word, drawing: Drawing) -> bool:
    """Unpainted, and beside shapes that are no taller than its own letters."""
    (left, bottom, right, top), em = word.box, word.style.size
    return not word.style.opacity and any(
        bottom - 1 < box[1] and box[3] < top + 1 and left - em < box[2] and box[0] < right + em
        for box in [*drawing.dots, *(shape.box for shape in drawing.shapes if shape.colour)]
    )
