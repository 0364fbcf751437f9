"""Model 2.0.0 indexes places its own way, and must read them as revision 1 does."""

from missionmatch.reading.r1.files import load_places
from missionmatch.reading.r2.places import QuickPlaces


def test_every_town_and_city_is_indexed_as_revision_1_indexes_it(lexicon):
    odd = "Henry V I < Exmore, VA\nSt. Élan's < Exmore, VA\n"
    path = "vocabulary/places/towns/VA.txt"
    files = {**lexicon.files, path: lexicon.files[path] + odd}
    quick, first = QuickPlaces(files), load_places(files)
    assert quick._cities() == first._cities()
    for state in (*first._gazetteer.towns, "ZZ"):
        assert dict(quick._towns(state)) == first._towns(state)
    for text in ("Ft. Meade Maryland 20755", "DMV", "Restn, VA", "Springfield"):
        assert (quick.read(text), quick.suggest(text)) == (first.read(text), first.suggest(text))
