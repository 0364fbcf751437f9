"""Reads postings and résumés by one model's rules."""

import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from missionmatch.documents import model_data, opening, tasks
from missionmatch.documents.refusals import UnreadableDocument
from missionmatch.documents.workers import Workers
from missionmatch.exceptions import InvalidInput
from missionmatch.reading.documents import Document, PostingReading, ResumeReading
from missionmatch.scoring.v1.scoring_pb2 import GetModelDataResponse
from missionmatch.scoring.v1.types_pb2 import Requirement

if TYPE_CHECKING:
    from missionmatch.client import Client

Source = opening.Source | Document

_FILES_A_WORKER = 4  # Fewer are read sooner than another worker would start.


class Reader:
    """Reads documents as `model_version` does, or as the newest model. Safe to share between threads.

    Making one asks scoring for the model's words, which are kept in the folder `cache`. After that it sends
    nothing. A source is a path, a file's bytes or a `Document`. Each is read in another process, under a cap
    on time and memory; `close`, or the end of a `with` block, ends those processes.
    """

    def __init__(
        self, client: "Client", model_version: str = "", *, cache: str | os.PathLike[str] | None = None
    ) -> None:
        self._use(model_data.fetch(client, model_version, Path(cache) if cache else None))

    def _use(self, data: GetModelDataResponse) -> None:
        self.model_version: str = data.model.version
        self.model_digest: str = data.model.digest
        self._workers = Workers(partial(tasks.prepare, {file.path: file.text for file in data.files}))
        weakref.finalize(self, self._workers.close)

    def posting(self, source: Source, *, id: str = "") -> PostingReading:
        """What a posting asks for. Without an `id`, the requirement is named after the file.

        Raises `UnreadableDocument`.
        """
        name = _name(source)
        return self._workers.run(partial(tasks.posting, _portable(source), id or Path(name).stem), name)

    def resume(
        self, source: Source, *, id: str, requirements: Iterable[Requirement] = (), as_of: date | None = None
    ) -> ResumeReading:
        """What a résumé shows on the day `as_of`, or today. Raises `UnreadableDocument`.

        `id` becomes the candidate's, and is sent with it, so it should not be the person's name. With
        `requirements`, their terms are looked for as well as the vocabulary's.
        """
        task = partial(tasks.resume, _portable(source), id, tuple(requirements), _day(as_of))
        return self._workers.run(task, _name(source))

    def resumes(
        self,
        sources: Mapping[str, Source],
        *,
        requirements: Iterable[Requirement] = (),
        as_of: date | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> dict[str, ResumeReading | UnreadableDocument]:
        """Read many résumés, given and returned by candidate id, on every core.

        One that cannot be read has its `UnreadableDocument` in its place. `progress` is called, in the
        calling thread, with the number that are done.
        """
        read = partial(self.resume, requirements=tuple(requirements), as_of=_day(as_of))

        def attempt(id: str) -> ResumeReading | UnreadableDocument:
            try:
                return read(sources[id], id=id)
            except UnreadableDocument as refusal:
                return refusal

        threads = ThreadPoolExecutor(max(1, min(_cores(), len(sources) // _FILES_A_WORKER)))
        try:
            readings = {id: threads.submit(attempt, id) for id in sources}
            for done, reading in enumerate(as_completed(readings.values()), 1):
                reading.result()
                if progress:
                    progress(done)
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            self.close()
            raise
        threads.shutdown()
        return {id: reading.result() for id, reading in readings.items()}

    def close(self) -> None:
        self._workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def started_early(cache: Path, model_version: str = "") -> Reader | None:
    """A reader for the model that was last fetched, which prepares while scoring starts.

    It is a guess: use it only if scoring then gives the same digest.
    """
    if not (data := model_data.last_fetched(cache, model_version)):
        return None
    reader = Reader.__new__(Reader)
    reader._use(data)
    reader._workers.start()
    return reader


def _name(source: Source) -> str:
    return source.name if isinstance(source, Document) else opening.name_of(source)


def _portable(source: Source) -> Path | bytes | Document:
    """A worker stays in the folder where it started."""
    return source if isinstance(source, bytes | Document) else Path(source).absolute()


def _day(as_of: date | None) -> date:
    if isinstance(as_of, datetime) or not isinstance(as_of, date | None):
        raise InvalidInput("Give a datetime.date, such as date(2026, 12, 1).", field="as_of")
    return as_of or datetime.now().astimezone().date()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
