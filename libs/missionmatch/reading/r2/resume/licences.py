"""Checks the state of a trade licence, when a posting asks for one state's: Texas's is not Oklahoma's."""

from collections.abc import Sequence

from missionmatch.reading.r1.files import data_file
from missionmatch.reading.r2.lexicon import Lexicon
from missionmatch.reading.r2.mentions.kinds import Hit, Standing
from missionmatch.reading.r2.resume.passages import Sentence
from missionmatch.scoring.v1.types_pb2 import Requirement


def of_another_state(
    named: Sequence[tuple[Sentence, Hit]], requirements: Sequence[Requirement], lexicon: Lexicon
) -> dict[str, tuple[Sentence, Hit]]:
    """The licences that are not held, by name, each with the words to quote.

    One that names no state is given the benefit of the doubt, unless the résumé names only other states'.
    """
    language = lexicon.finder.language
    asked = [_asked_states(each, lexicon) for each in requirements]
    if not asked or not all(asked):
        return {}
    wanted = set[str]().union(*asked)
    held = [
        (each, hit)
        for each, hit in named
        if hit.standing is Standing.HELD
        and not language.words("state_licences").isdisjoint(language.words_of(hit.name))
    ]
    elsewhere = None
    for each, hit in held:
        tokens = each.passage.tokens
        words = {token.word for token in tokens}
        if each.row.names_job or not words.isdisjoint(language.words("applying")):
            continue
        states = _states([token.text for token in tokens], lexicon)
        by_code = not wanted.isdisjoint(token.text for token in tokens)
        if states & wanted or by_code or not words.isdisjoint(language.words("of_several_states")):
            return {}
        if states:
            elsewhere = elsewhere or (each, hit)
    return {hit.name: elsewhere for _, hit in held} if elsewhere else {}


def _asked_states(requirement: Requirement, lexicon: Lexicon) -> set[str]:
    """A posting's reader leaves the state of a licence among the conditions that are not scored."""
    language, found = lexicon.finder.language, set[str]()
    for text in requirement.unscored:
        if "licen" in text.casefold() and language.words("any_state").isdisjoint(language.words_of(text)):
            found |= _states(language.tokeniser.written(text), lexicon)
    return found


def _states(words: Sequence[str], lexicon: Lexicon) -> set[str]:
    """The postal codes of the states that are named in full."""
    text = f" {' '.join(words)} ".casefold().replace(" west virginia ", " west_virginia ")
    return {
        state.name
        for state in data_file(lexicon.files, "places/states").entries()
        for name in state.aliases[:1]
        if f" {name.casefold().replace('west ', 'west_')} " in text
    }
