"""Decides which certificates are held, and until when, and which agencies were supported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from missionmatch.reading.documents import Evidence
from missionmatch.reading.r2.lexicon import Lexicon
from missionmatch.reading.r2.mentions.kinds import Hit, Kind, Standing
from missionmatch.reading.r2.resume.allowed import asked_for
from missionmatch.reading.r2.resume.licences import of_another_state
from missionmatch.reading.r2.resume.own_words import find_own_words
from missionmatch.reading.r2.resume.passages import NOT_COUNTED, Sentence
from missionmatch.reading.r2.resume.sections import Section
from missionmatch.scoring.v1 import types_pb2
from missionmatch.scoring.v1.types_pb2 import CertificationDetail, Requirement

_NEAR = 6  # words
_COURSE_ONLY = "The words name a course for it, and do not say that it was earned."
_ANOTHER_STATE = "The license is another state's, and the posting asks for its own."
_STATUSES = {
    Standing.HELD: types_pb2.CERTIFICATION_STATUS_HELD,
    Standing.EXPIRED: types_pb2.CERTIFICATION_STATUS_EXPIRED,
    Standing.IN_PROGRESS: types_pb2.CERTIFICATION_STATUS_IN_PROGRESS,
    Standing.PLANNED: types_pb2.CERTIFICATION_STATUS_PLANNED,
}


@dataclass(frozen=True, slots=True)
class Certificates:
    held: list[str]
    details: list[CertificationDetail]
    evidence: list[Evidence]


def read_certificates(
    sentences: Sequence[Sentence], requirements: Sequence[Requirement], lexicon: Lexicon, as_of: date
) -> Certificates:
    asked = asked_for(Kind.CERTIFICATION, requirements)
    named: dict[str, list[tuple[Sentence, Hit]]] = {}
    for each, hit in _hits(Kind.CERTIFICATION, sentences, asked, lexicon):
        if hit.standing is Standing.HELD and hit.expires_on and hit.expires_on < as_of:
            hit.standing = Standing.EXPIRED
        if hit.standing is not Standing.HELD or _is_own(each, hit, lexicon):
            named.setdefault(hit.name, []).append((each, hit))
    found = Certificates([], [], [])
    foreign = of_another_state(
        [place for places in named.values() for place in places], requirements, lexicon
    )
    for name, places in sorted(named.items()):
        if name in foreign:
            each, hit = foreign[name]
            found.evidence.append(each.evidence("certifications", name, hit.first, hit.stop, _ANOTHER_STATE))
            continue
        each, hit = min(places, key=lambda place: _authority(*place))
        if hit.standing is Standing.HELD:
            found.held.append(name)
            if hit.expires_on:
                found.details.append(CertificationDetail(name=name, expires_on=hit.expires_on.isoformat()))
        elif hit.standing in _STATUSES:
            found.details.append(CertificationDetail(name=name, status=_STATUSES[hit.standing]))
        note = _COURSE_ONLY if hit.course_only else NOT_COUNTED.get(hit.standing, "")
        found.evidence.append(each.evidence("certifications", name, hit.first, hit.stop, note))
    return found


def read_agencies(sentences: Sequence[Sentence], asked: Sequence[str], lexicon: Lexicon) -> list[Evidence]:
    """An agency before a word such as "STIGs" or "regulations" wrote a rule, and was not the customer."""
    found: dict[str, Evidence] = {}
    rules = lexicon.finder.language.words("after_rule_makers")
    for each, hit in _hits(Kind.AGENCY, sentences, asked, lexicon):
        after = [token.word for token in each.passage.tokens[hit.stop : hit.stop + 1] if token.gap <= 1]
        if (
            hit.standing in (Standing.HELD, Standing.SOMEBODY_ELSES)
            and rules.isdisjoint(after)
            and not each.is_study
        ):
            found.setdefault(hit.name, each.evidence("agencies", hit.name, hit.first, hit.stop))
    return [found[name] for name in sorted(found)]


def _hits(
    kind: Kind, sentences: Sequence[Sentence], asked: Sequence[str], lexicon: Lexicon
) -> Iterator[tuple[Sentence, Hit]]:
    """The vocabulary's terms, and then those that a requirement asks for and the vocabulary lacks."""
    yield from ((each, hit) for each in sentences for hit in each.passage.hits if hit.kind is kind)
    parts = (part for text in asked for choice in lexicon.read_asked(kind, text).choices for part in choice)
    for part in dict.fromkeys(parts):
        if not lexicon.table(kind).read(part).known:
            for each, first, stop, near_miss in find_own_words(part, kind, sentences, lexicon):
                if not near_miss:
                    yield (
                        each,
                        lexicon.finder.judge_phrase(kind, part, each.row.text, each.passage, first, stop),
                    )


def _is_own(sentence: Sentence, hit: Hit, lexicon: Lexicon) -> bool:
    """In a job, "tracked the drivers' CDLs" holds none. It takes a word such as "earned", or a title."""
    if sentence.row.section is not Section.WORK or sentence.row.names_job or hit.expires_on:
        return True
    tokens, language = sentence.passage.tokens, lexicon.finder.language
    words = {token.word for token in tokens[max(hit.first - _NEAR, 0) : hit.stop + _NEAR // 2]}
    others = not language.words("others_certificates").isdisjoint(
        token.word for token in tokens[: hit.stop + 2]
    )
    alone = lexicon.finder.senses.stands_alone(tokens, hit)
    return not others and (alone or not words.isdisjoint(language.words("own_certificates")))


def _authority(sentence: Sentence, hit: Hit) -> tuple[int, int]:
    """Of several mentions, the first by this order decides: one that says more outranks a bare name."""
    if hit.standing is Standing.HELD and hit.expires_on:
        return 0, -hit.expires_on.toordinal()
    if hit.standing is Standing.HELD:
        return (2 if sentence.is_study else 4), 0
    if hit.course_only:
        return 5, 0
    return {Standing.EXPIRED: 1, Standing.SOMEBODY_ELSES: 5}.get(hit.standing, 3), 0
