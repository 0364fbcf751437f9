"""Makes a vocabulary of a model's files, in which lines with the same name merge into one entry."""

from collections.abc import Iterable, Mapping

from missionmatch.reading.r1 import Entry, Table, Vocabulary
from missionmatch.reading.r1.files import data_file, data_files, load_wording
from missionmatch.reading.r2.places import QuickPlaces


def load_vocabulary(files: Mapping[str, str]) -> Vocabulary:
    def table(name: str) -> Table:
        entries = (entry for file in data_files(files, name) for entry in file.entries())
        return Table(_merged(entries), load_wording(files, name))

    return Vocabulary(
        skills=table("skills"),
        certifications=table("certifications"),
        agencies=table("agencies"),
        places=QuickPlaces(files),
        decoys=tuple(data_file(files, "decoys").lines()),
    )


def _merged(entries: Iterable[Entry]) -> Iterable[Entry]:
    """An alias that another line puts under its entry, as a kind of it, stops being an alias."""
    merged: dict[str, Entry] = {}
    for entry in entries:
        if earlier := merged.get(entry.name):
            entry = Entry(
                entry.name,
                earlier.aliases + entry.aliases,
                earlier.broader + entry.broader,
                earlier.either + entry.either,
            )
        merged[entry.name] = entry
    for entry in list(merged.values()):
        for name in entry.broader:
            if (wider := merged.get(name)) and entry.name in wider.aliases:
                aliases = tuple(alias for alias in wider.aliases if alias != entry.name)
                merged[name] = Entry(name, aliases, wider.broader, wider.either)
    return merged.values()
