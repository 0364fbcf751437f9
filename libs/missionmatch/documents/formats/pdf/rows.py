"""Words to runs, and runs to rows. Distances are in ems: multiples of the size of the type."""

from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from missionmatch.documents.formats.pdf.words import Box, Word
from missionmatch.documents.lines import characters
from missionmatch.documents.lines.draft import Span

_SAME_BASELINE = 0.4
_SPACE = 0.17
_FAR_APART = 1.1
_AFTER_A_BULLET = 4.0


@dataclass(slots=True)
class Run:
    """Words close together on one baseline. `left` is its bullet's, and `indent` its first word's."""

    spans: list[Span]
    text: str
    left: float
    indent: float
    right: float
    baseline: float
    size: float
    first_word: float  # Its width.
    bullet: bool
    page: int
    order: int = 0


Row = list[Run]


def rows(words: list[Word], dots: list[Box], page: int) -> list[Row]:
    """From the top down, and each from left to right. Text that is sideways comes last."""
    upright = [word for word in words if not word.style.turns]
    runs = [run for level in _levels(upright) for near in _near(level) if (run := _run(near, dots, page))]
    found: list[Row] = []
    for run in sorted(runs, key=attrgetter("baseline")):
        first = found[-1][0] if found else None
        if first and run.baseline - first.baseline <= _SAME_BASELINE * min(run.size, first.size):
            found[-1].append(run)
        else:
            found.append([run])
    if sideways := [word for word in words if word.style.turns]:
        text, left, foot = as_text(sideways), sideways[0].left, max(word.baseline for word in words) + 50
        found.append([Run([Span(text, 1)], text, left, left, left, foot, 1, 0, False, page)])
    return [sorted(row, key=attrgetter("left")) for row in found]


def as_text(words: list[Word]) -> str:
    """In the order in which they were drawn."""
    return words[0].text + "".join(
        " " * (word.after_space or word.baseline != before.baseline) + word.text
        for before, word in pairwise(words)
    )


def _levels(words: list[Word]) -> list[list[Word]]:
    """Words that share a baseline. A superscript shares that of the word before it."""
    for before, word in pairwise(words):
        if word.baseline != before.baseline:
            size = max(word.style.size, before.style.size)
            if (
                abs(word.baseline - before.baseline) < size / 2
                and -size / 2 < word.left - before.right < size
            ):
                word.baseline = before.baseline
    levels: list[list[Word]] = []
    limit = float("-inf")
    for word in sorted(words, key=attrgetter("baseline")):
        if word.baseline > limit:
            levels.append([])
            limit = word.baseline + min(word.style.size, 12) * _SAME_BASELINE / 2
        levels[-1].append(word)
    return levels


def _near(level: list[Word]) -> list[list[Word]]:
    level.sort(key=attrgetter("left"))
    if _is_justified(level):
        return [level]
    groups = [[level[0]]]
    for word in level[1:]:
        group = groups[-1]
        before = group[-1]
        size = word.style.size if word.style is before.style else max(word.style.size, before.style.size)
        gap = (word.left - before.right) / size
        if word.text == before.text and (
            word.left - before.left < (before.right - before.left) / 3 or word.style.is_symbol
        ):
            continue  # Drawn twice, for a shadow or to look bold.
        is_after_bullet = gap > _FAR_APART and len(group) == 1 and characters.is_bullet_mark(before.text)
        if gap > (_AFTER_A_BULLET if is_after_bullet else _FAR_APART):
            groups.append([word])
        else:
            group.append(word)
    return groups


def _is_justified(level: list[Word]) -> bool:
    """Prose whose spaces were all stretched alike, to fill the row."""
    if len(level) < 4 or not level[2].left - level[1].right > _FAR_APART * level[1].style.size:
        return False
    gaps = [word.left - before.right for before, word in pairwise(level)]
    is_prose = any(word.text in ("and", "of", "on", "the", "to", "in", "for", "with") for word in level)
    return is_prose and max(gaps) < 1.2 * min(gaps)


def _run(words: list[Word], dots: list[Box], page: int) -> Run | None:
    left = words[0].left
    bullet = characters.is_bullet_mark(words[0].text) and (
        len(words) == 1
        or words[1].left - words[0].right > _SPACE * words[1].style.size
        or words[0].text > "~"
    )
    if bullet and not (words := words[1:]):
        return None
    spans = _spans(words)
    size, baseline = max(spans, key=lambda span: len(span.text)).size, words[0].baseline
    for dot in dots if not bullet else ():
        if 0 < left - dot[2] < 2 * size and 0 < baseline + (dot[1] + dot[3]) / 2 < 0.7 * size:
            bullet, left = True, dot[0]
    text = "".join(span.text for span in spans)
    first_word = (words[-1].right - words[0].left) * len(text.partition(" ")[0]) / len(text)
    first_word = max(first_word, words[0].right - words[0].left)
    bullet = bullet or characters.split_bullet(text)[0]
    return Run(
        spans,
        text,
        left,
        words[0].left,
        words[-1].right,
        baseline,
        size,
        first_word,
        bullet,
        page,
        words[0].order,
    )


def _spans(words: list[Word]) -> list[Span]:
    gaps = [word.left - before.right for before, word in pairwise(words)]
    style = words[0].style
    # Some programs draw each letter by itself, with no more room between them than usual.
    parted = (
        word.after_space or gap > _SPACE * style.size for gap, word in zip(gaps, words[1:], strict=True)
    )
    may_be_spaced = len(words[0].text) < 3 and 2 * sum(parted) > len(gaps)
    if may_be_spaced and characters.is_letter_spaced(" ".join(word.text for word in words)):
        between_words = sorted(gaps)[len(gaps) // 2] + _SPACE * style.size
        text = "".join(
            " " * (gap > between_words) + word.text for gap, word in zip([0, *gaps], words, strict=True)
        )
        return [Span(text, style.size, style.bold)]
    spans, text = [], words[0].text
    for gap, word in zip(gaps, words[1:], strict=True):
        if gap > _SPACE * word.style.size or (word.after_space and gap > -0.3 * word.style.size):
            text += " "
        if word.style is not style and word.style[:2] != style[:2]:
            spans.append(Span(text, style.size, style.bold))
            text, style = "", word.style
        text += word.text
    return [*spans, Span(text, style.size, style.bold)]
