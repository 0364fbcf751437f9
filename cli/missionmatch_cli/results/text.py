"""Results on a terminal: who to call, and why."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from missionmatch.scoring.v1 import types_pb2
from missionmatch_cli.inputs.roster.headers import is_name
from missionmatch_cli.output import plain, table
from missionmatch_cli.results.rankings import STANDING, Ranking, Result, Results
from missionmatch_cli.results.score_text import MEANINGS, band_name, band_text, explain, gap_lines
from missionmatch_cli.results.unknown_entries import costly, remedy
from missionmatch_cli.results.warnings import reading_warnings, to_check
from missionmatch_cli.wording import some

# Unless --top says otherwise: as many as can be taken in at a glance, and only the nearest of the Reds.
_MOST_SHOWN = 25
_MOST_REDS_SHOWN = 5
# An id is copied into the next command, so even a UUID stays whole. A long one has the name below it.
_SHORT_ID = 16
_LONGEST_ID = 36


def results_text(results: Results, top: int | None, *, explained: bool) -> Iterator[RenderableType]:
    names = [header for header in results.extra_headers if is_name(header)]
    needs_remedy = False
    for key, ranking in results.rankings.items():
        worth_a_call = ranking.bands.total() - ranking.bands[types_pb2.BAND_RED]
        shown = list(results.best(key, top or min(worth_a_call + _MOST_REDS_SHOWN, _MOST_SHOWN)))
        yield Text(plain(ranking.heading), style="bold underline")
        if shown:
            yield _tally(ranking)
        if explained:
            for result in shown:
                yield Text()
                yield explain(result.score, _name(result, names))
                yield from filter(None, [_standing(result)])
        elif shown:
            yield _table(ranking, shown, names)
        notes = list(ranking.notes)
        notes += (
            f"{each.source.file}: {text}"
            for each in shown
            if each.source
            for text in reading_warnings(each.source)
        )
        if shown and shown[0].score.unscored and not (explained or ranking.of_requirements):
            notes.append(f"Check by hand: {'; '.join(shown[0].score.unscored)}")
        if hidden := ranking.bands.total() - len(shown):
            notes.append(f"And {hidden:,} more. --top N shows more, and -o results.xlsx saves them.")
        needs_remedy |= any(costly(result.score) for result in shown)
        if hidden and not ranking.of_requirements:
            ids = {result.score.candidate_id for result in shown}
            if unseen := [own_id for own_id in results.doubtful(key) if own_id not in ids]:
                notes.append(to_check(unseen))
                needs_remedy = True
        yield from (Text(plain(note)) for note in notes)
        yield Text()
    yield from (Text(plain(f"Not read: {each.source}: {each.cause}")) for each in results.unreadable)
    first = next(results.all(1), None)
    if first and needs_remedy:
        yield Text(f"An entry that is not understood earns nothing. {remedy(bool(first.score.as_of))}")
    if first and not explained:
        semantic = ", with semantic matching" * first.score.semantic
        yield Text(f"Model {first.score.model_version}{semantic}. --explain shows every point.", style="dim")


def _tally(ranking: Ranking) -> Text:
    counts = (
        Text.assemble(f"{ranking.bands[band]:,} ", band_text(band), f" ({meaning})")
        for band, meaning in MEANINGS.items()
    )
    return Text(", ").join(counts)


def _table(ranking: Ranking, shown: list[Result], names: list[str]) -> Table:
    ids = [
        each.score.requirement_id if ranking.of_requirements else each.score.candidate_id for each in shown
    ]
    longest = max(map(len, ids))
    named = bool(names) and not ranking.of_requirements
    beside = named and longest <= _SHORT_ID
    rows = table(
        ">#", "Requirement" if ranking.of_requirements else "ID", *["Name"] * beside, "Band", ">Total", "Why"
    )
    for column in rows.columns[1:-3]:
        column.max_width = _LONGEST_ID
    rows.columns[1].no_wrap = longest <= _LONGEST_ID
    for result, own_id in zip(shown, ids, strict=True):
        score = result.score
        who = [own_id, *[_name(result, names)] * named]
        cells = (Text(plain(text)) for text in (who if beside else ["\n".join(who)]))
        rows.add_row(
            str(result.rank),
            *cells,
            band_text(score.band),
            score.total,
            Text.assemble(_standing(result), _why(score)),
        )
    return rows


def _standing(result: Result) -> Text:
    return Text(f"{plain(result.extra[STANDING])}\n", style="bold") if STANDING in result.extra else Text()


def _why(score: types_pb2.Score) -> Text:
    lines = [_reason(score)]
    if entries := costly(score):
        lines.append(Text.assemble(("Not understood", "cyan"), plain(f": {some(entries, 2)}.")))
    return Text("\n").join(lines)


def _reason(score: types_pb2.Score) -> Text:
    """A Green's missing preferences, a Yellow's gaps, or what stopped a Red."""
    if not score.gaps:
        lacking = "; ".join(term for part in score.components for term in part.missing)
        return Text(
            plain("Meets every scored condition." + (f" Lacks preferred: {lacking}." if lacking else ""))
        )
    lines = gap_lines(score)
    stops = sum(gap.gate == types_pb2.GATE_STOP for gap in score.gaps)
    if stops and len(lines) > 1:
        lines = [lines[0] + Text(f" (+{len(lines) - 1} more)", style="dim")]
    elif score.band == types_pb2.BAND_RED and not stops:
        lines.append(Text(f"Together these make it {band_name(score.band)}.", style="dim"))
    return Text("\n").join(lines)


def _name(result: Result, headers: list[str]) -> str:
    return " ".join(" ".join(result.extra.get(header, "") for header in headers).split())
