"""Revision 1's places, with the same readings and at less cost: a pile of résumés names many states."""

from collections.abc import Callable, Iterator, Mapping
from typing import cast

from missionmatch.reading.r1 import Entry, Gazetteer, Places
from missionmatch.reading.r1.files import DataFile, data_file, data_files, load_wording
from missionmatch.reading.r1.folding import words

_NUMERALS = frozenset({"i", "ii", "iii", "iv", "v"})  # Folding puts a word between two of these.


class QuickPlaces(Places):
    def __init__(self, files: Mapping[str, str]) -> None:
        def entries(name: str) -> list[Entry]:
            return data_file(files, f"places/{name}").entries()

        self._files = {file.stem: file for file in data_files(files, "places/towns")}
        gazetteer = Gazetteer(
            states=entries("states"),
            towns={state: file.entries for state, file in self._files.items()},
            cities=data_file(files, "places/cities").lines,
            landmarks=entries("bases") + entries("regions"),
            districts=entries("districts"),
        )
        super().__init__(gazetteer, load_wording(files, "places", "places/respellings"))

    def _index_towns(self, state: str) -> dict[str, Entry]:
        towns = _Towns(self._files[state], self._key_of) if state in self._files else {}
        return cast("dict[str, Entry]", towns)  # It is only read.

    def _index_cities(self) -> dict[str, str]:
        split = (city.rpartition(", ") for city in self._gazetteer.cities())
        return {self._key_of(name): state for name, _, state in split}

    def _key_of(self, name: str) -> str:
        parts = name.lower().split()
        is_plain = name.isascii() and "".join(parts).isalpha() and _NUMERALS.isdisjoint(parts)
        return self._key(parts if is_plain else words(name))


class _Towns(Mapping[str, Entry]):
    """One state's towns by their keys. A town's line is parsed when it is looked up."""

    def __init__(self, file: DataFile, key_of: Callable[[str], str]) -> None:
        self._path = file.path
        self._lines = {key_of(line.partition(" < ")[0].partition(" = ")[0]): line for line in file.lines()}

    def __getitem__(self, key: str) -> Entry:
        return DataFile(self._path, self._lines[key]).entries()[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)
