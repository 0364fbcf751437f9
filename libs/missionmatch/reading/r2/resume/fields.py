"""Reads a résumé against a posting's field, such as "six years of warehouse work".

Few people write the field's name. Their titles and their work show it, and their other jobs are not in it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from missionmatch.reading.r2.folding import fold
from missionmatch.reading.r2.lexicon import Basis, Kind, Lexicon
from missionmatch.reading.r2.resume.claims import LACKING, Claim
from missionmatch.reading.r2.resume.passages import Sentence
from missionmatch.scoring.v1.types_pb2 import RequiredSkill, Requirement


def field_claims(requirement: Requirement, claims: Sequence[Claim], lexicon: Lexicon) -> Iterator[Claim]:
    """The field is held by someone whose jobs show most of the posting's other required skills."""
    required = [skill for skill in requirement.skills if skill.mandatory]
    if not required or not _is_field(required[0], requirement, lexicon):
        return
    in_jobs = [claim for claim in claims if claim.in_job and claim.is_full]
    others = (keys_of(skill, lexicon) for skill in required[1:])
    shown = [[claim for claim in in_jobs if claim.keys & keys] for keys in others]
    count = sum(map(bool, shown))
    keys = keys_of(required[0], lexicon)
    hoped_for = any(claim.hit.standing in LACKING and claim.keys & keys for claim in claims)
    if count > 1 and count * 2 >= len(shown) and not hoped_for:
        table = lexicon.table(Kind.SKILL)
        for part in lexicon.read_asked(Kind.SKILL, required[0].name).choices[0]:
            term = table.read(part)
            for claim in (claim for found in shown for claim in found):
                hit = replace(claim.hit, name=term.canonical or part, basis=Basis.IMPLICATION, years=None)
                yield replace(claim, hit=hit, keys=table.satisfies(term.key))


def unrelated_jobs(
    requirements: Sequence[Requirement],
    claims: Sequence[Claim],
    sentences: Sequence[Sentence],
    lexicon: Lexicon,
) -> set[int]:
    """The jobs that are described, and have no sign of any of the requirements' skills, trades or titles."""
    skills = [skill for each in requirements for skill in each.skills]
    if not requirements or not all(any(skill.mandatory for skill in each.skills) for each in requirements):
        return set()
    language, table = lexicon.finder.language, lexicon.table(Kind.SKILL)
    asked = set[str]().union(*(keys_of(skill, lexicon) for skill in skills))
    needed = set[str]().union(*(keys_of(skill, lexicon) for skill in skills if skill.mandatory))
    trades = {lexicon.finder.senses.trade(table.name(key)) for key in needed if key in table}
    # Every job has some office skill, so those show the field only of a posting that asks for nothing else.
    trades = trades - {"office"} or trades
    titles = telling_title(requirements, lexicon)
    related: set[int | None] = set()
    signs: dict[int | None, set[str]] = {}
    for claim in claims:
        job = claim.sentence.row.job
        sure = claim.is_full or (claim.asked and not claim.refusal)
        if sure and (claim.trade in trades or (not claim.trade and claim.keys & asked)):
            signs.setdefault(job, set()).add(claim.hit.name)
            enough = len(signs[job]) >= language.limits["terms_that_show_a_field"]
            if enough or claim.keys & asked or claim.sentence.row.names_job:
                related.add(job)
    # One sign will do in a job that has no more of any other trade.
    others = Counter(
        job
        for job, _ in {
            (c.sentence.row.job, c.hit.name)
            for c in claims
            if c.is_full and c.trade not in (*trades, "office")
        }
    )
    related |= {job for job in signs if others[job] <= len(signs[job])}
    described, titled = set[int](), set[int]()
    practised = _practised_in(claims, needed, lexicon)
    for each in sentences:
        if each.row.job is None or each.for_agencies:
            continue
        if not each.row.names_job:
            described.add(each.row.job)
        elif not titles.isdisjoint(token.stem for token in each.passage.tokens):
            practised.add(each.row.job)
        elif trades != {"office"} and any(
            (trades - language.words("desk_trades")).isdisjoint(*own)
            for _, _, own in language.occupations.longest(each.passage.tokens)
        ):
            titled.add(each.row.job)
    # A title of another occupation outweighs a stray term, such as the statistics that a teacher taught.
    return ((described - related) | titled) - practised if trades else set()


def _practised_in(claims: Sequence[Claim], needed: set[str], lexicon: Lexicon) -> set[int | None]:
    """The jobs that show the required skills, or others of their families, in a title or in two sentences."""
    senses, table = lexicon.finder.senses, lexicon.table(Kind.SKILL)
    families = {senses.family(table.name(key)) for key in needed if key in table}
    # Office skills show the field only of an office job.
    at_desk = 2 * sum(key in table and senses.trade(table.name(key)) == "office" for key in needed) > len(
        needed
    )
    near = [
        claim
        for claim in claims
        if claim.is_full
        and (claim.trade != "office" or (at_desk and claim.keys & needed))
        and (
            claim.keys & needed
            or (fold(claim.hit.name) in table and senses.family(claim.hit.name) in families)
        )
    ]
    counts = Counter(job for job, _ in {(claim.sentence.row.job, id(claim.sentence)) for claim in near})
    enough = lexicon.finder.language.limits["terms_that_show_a_field"]
    titled = {claim.sentence.row.job for claim in near if claim.sentence.row.names_job}
    return titled | {job for job, count in counts.items() if count >= enough}


def _is_field(skill: RequiredSkill, requirement: Requirement, lexicon: Lexicon) -> bool:
    """A posting's field comes first. It is a line of work, as job titles and the posting's title name one."""
    if not requirement.min_years or skill.min_years not in (0, requirement.min_years):
        return False
    language = lexicon.finder.language
    title = title_stems([requirement], lexicon)
    for text in (skill.name, *skill.alternatives):
        name = lexicon.table(Kind.SKILL).read(text).canonical or text
        stems = lexicon.stems(name).split() + lexicon.stems(text).split()
        is_work = not language.stems("field_words").isdisjoint(stems)
        is_product = any(
            each.name != each.name.lower()
            and not language.stems("field_words").issuperset(language.stems_of(each.name))
            for each in lexicon.mentions(name, [Kind.SKILL])
            if each.basis is Basis.SPELLING
        )
        if not is_product and (is_work or not title.isdisjoint(stems)):
            return True
    return False


def title_stems(requirements: Sequence[Requirement], lexicon: Lexicon) -> set[str]:
    language = lexicon.finder.language
    return {stem for each in requirements for stem in language.stems_of(each.title)} - language.stems(
        "title_padding"
    )


def telling_title(requirements: Sequence[Requirement], lexicon: Lexicon) -> set[str]:
    """Every trade has its analysts, so such a word tells something only in a title that has no other."""
    stems = title_stems(requirements, lexicon)
    return stems - lexicon.finder.language.stems("titles_of_any_trade") or stems


def keys_of(skill: RequiredSkill, lexicon: Lexicon) -> set[str]:
    readings = (lexicon.read_asked(Kind.SKILL, text) for text in (skill.name, *skill.alternatives))
    table = lexicon.table(Kind.SKILL)
    return {table.read(part).key for reading in readings for choice in reading.choices for part in choice}
