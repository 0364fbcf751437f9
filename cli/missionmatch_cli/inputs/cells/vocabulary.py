"""What scoring knows of words. Only it reads terms and clearance phrases, so it is asked, once for each."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, Self

from missionmatch import Client, MissionMatchError
from missionmatch.scoring.v1 import scoring_pb2, screening_pb2, types_pb2
from missionmatch.settings import Settings
from missionmatch_cli.inputs.cells.roles import Role
from missionmatch_cli.inputs.cells.values import Unreadable
from missionmatch_cli.wording import quoted
from missionmatch_tables.folding import squash

if TYPE_CHECKING:
    from missionmatch.reading.r2.lexicon import Lexicon

_KINDS = {
    Role.SKILLS: types_pb2.TERM_KIND_SKILL,
    Role.CERTIFICATIONS: types_pb2.TERM_KIND_CERTIFICATION,
    Role.AGENCIES: types_pb2.TERM_KIND_AGENCY,
    Role.LOOSE_SKILLS: types_pb2.TERM_KIND_SKILL,
}
_MOST_REMEMBERED = 50_000
_LEXICONS: dict[str, "Lexicon"] = {}  # By the model's digest.


@dataclass(frozen=True, slots=True)
class Spellings:
    """A table's names and aliases, squashed. They decide where a list is cut, never what a term means."""

    known: frozenset[str]
    with_commas: frozenset[str]
    first_parts: frozenset[str]  # What comes before the first comma, in each of `with_commas`.

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        texts = list(texts)
        with_commas = [text for text in texts if "," in text]
        return cls(
            frozenset(map(squash, texts)),
            frozenset(map(squash, with_commas)),
            frozenset(squash(text.partition(",")[0]) for text in with_commas),
        )


class Meaning(NamedTuple):
    """What scoring finds in an entry: its terms with all that is said of each, and the words it claims."""

    mentions: frozenset[tuple[object, ...]]
    claimed: frozenset[str]


def organisation_model(client: Client, organisation: str) -> screening_pb2.OrganisationModel:
    request = screening_pb2.GetOrganisationModelRequest(organisation=organisation)
    return client.screening.GetOrganisationModel(request).model


class Vocabulary:
    """One model's words. `as_of` is the day against which the dates in a clearance phrase are judged."""

    def __init__(
        self, client: Client, limits: Settings, model_version: str = "", as_of: date | None = None
    ) -> None:
        self.client, self._limits, self.model_version, self._as_of = client, limits, model_version, as_of
        self._clearances: dict[tuple[bool, str], scoring_pb2.ResolvedTerm] = {}
        self._spellings: dict[int, Spellings] = {}
        self.meaning = lru_cache(_MOST_REMEMBERED)(self._meaning)
        self.is_plain = lru_cache(_MOST_REMEMBERED)(self._is_plain)

    @cached_property
    def model(self) -> scoring_pb2.DescribeModelResponse:
        request = scoring_pb2.DescribeModelRequest(model_version=self.model_version)
        return self.client.scoring.DescribeModel(request)

    @cached_property
    def reads_sentences(self) -> bool:
        """Revision 1 of the rules reads one term to an entry, and has no dates, degrees or documents."""
        return self.model.rules_revision >= 2

    @cached_property
    def _lexicon(self) -> "Lexicon":
        from missionmatch.reading.r2.lexicon import Lexicon

        if self.model.digest not in _LEXICONS:
            request = scoring_pb2.GetModelDataRequest(model_version=self.model.version)
            files = self.client.scoring.GetModelData(request).files
            _LEXICONS[self.model.digest] = Lexicon.from_files({each.path: each.text for each in files})
        return _LEXICONS[self.model.digest]

    def warm_up(self) -> None:
        """Have scoring build its indexes of words now, while documents are read, and wait for no answer."""
        request = scoring_pb2.ResolveTermsRequest(
            kind=types_pb2.TERM_KIND_SKILL, texts=["Python"], model_version=self.model_version
        )

        def call() -> None:
            with suppress(MissionMatchError, ValueError):  # The second is for a client that has been closed.
                self.client.scoring.ResolveTerms(request)

        if self.reads_sentences:
            threading.Thread(target=call, daemon=True).start()

    def clearance(self, phrase: str, *, asked: bool = False) -> scoring_pb2.ResolvedTerm:
        """`asked` says that a requirement has the phrase, and not a person."""
        if len(phrase) > self._limits.max_term_length:
            raise Unreadable(f"{quoted(phrase)} is too long for a clearance. Write one such as TS/SCI.")
        if (asked, phrase) not in self._clearances:
            self.learn([phrase], asked=asked)
        reading = self._clearances[asked, phrase]
        if reading.match == types_pb2.MATCH_UNKNOWN:
            raise Unreadable(reading.note)
        return reading

    def learn(self, phrases: Iterable[str], *, asked: bool = False) -> None:
        """Have clearance phrases read together, which saves a call for each."""
        if len(self._clearances) > _MOST_REMEMBERED:
            self._clearances.clear()
        longest, size = self._limits.max_term_length, self._limits.max_batch_pairs
        new = [each for each in phrases if (asked, each) not in self._clearances and len(each) <= longest]
        for start in range(0, len(new), size):
            request = scoring_pb2.ResolveTermsRequest(
                kind=types_pb2.TERM_KIND_CLEARANCE,
                texts=new[start : start + size],
                model_version=self.model_version,
            )
            if self.reads_sentences:
                request.side = types_pb2.SIDE_REQUIREMENT if asked else types_pb2.SIDE_CANDIDATE
                request.as_of = self._as_of.isoformat() if self._as_of else ""
            terms = self.client.scoring.ResolveTerms(request).terms
            self._clearances |= {(asked, term.text): term for term in terms}

    def _is_plain(self, role: Role, text: str) -> bool:
        """Whether `text` is a known term whose sense needs no neighbours, as that of "SAP" does."""
        if len(text) > self._limits.max_term_length or squash(text) not in self.spellings(role).known:
            return False
        request = scoring_pb2.ResolveTermsRequest(
            kind=_KINDS[role], texts=[text], model_version=self.model_version
        )
        [term] = self.client.scoring.ResolveTerms(request).terms
        return term.match != types_pb2.MATCH_UNKNOWN and all(m.held and not m.loose for m in term.mentions)

    def _meaning(self, role: Role, text: str) -> Meaning:
        """Read here, by the model's own rules, since a call for every cell would be slow."""
        from missionmatch.reading.r2.lexicon import Kind

        kind = {Role.CERTIFICATIONS: Kind.CERTIFICATION, Role.AGENCIES: Kind.AGENCY}.get(role, Kind.SKILL)
        mentions, claimed = self._lexicon.read_entry(kind, text)
        return Meaning(
            frozenset((m.kind, m.name, m.standing, m.loose, m.years, m.expires_on) for m in mentions),
            frozenset(claimed.replace("|", " ").split()),
        )

    def unknown(self, role: Role, texts: Iterable[str]) -> list[str]:
        """Those of `texts` that scoring does not understand, as far as one call can tell."""
        request = scoring_pb2.ResolveTermsRequest(
            kind=_KINDS[role],
            texts=islice(texts, self._limits.max_batch_pairs),
            model_version=self.model_version,
        )
        terms = self.client.scoring.ResolveTerms(request).terms
        return [term.text for term in terms if term.match == types_pb2.MATCH_UNKNOWN]

    def spellings(self, role: Role) -> Spellings:
        if (kind := _KINDS[role]) not in self._spellings:
            request = scoring_pb2.ListTermsRequest(kind=kind, model_version=self.model_version)
            terms = self.client.scoring.ListTerms(request).terms
            self._spellings[kind] = Spellings.of(
                text for term in terms for text in (term.canonical, *term.aliases)
            )
        return self._spellings[kind]
