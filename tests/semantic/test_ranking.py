from missionmatch.settings import Settings
from missionmatch_scoring.engine.results import Component, Match
from missionmatch_scoring.scorer import Scorer
from tests.engine.cases import mandatory, requirement
from tests.ranking.test_search import Pool


def test_a_ranking_with_real_embeddings_is_the_top_of_the_full_sort(small_model, matcher):
    pool = Pool(own_model=small_model)
    for number, phrase in enumerate(
        5 * ["baking bread", "no forklift experience", "Python", "operating a forklift"]
    ):
        pool.put({"id": f"{number:02}", "skills": [phrase]})
    asked = requirement(skills=mandatory("forklift operation"))
    prepared = Scorer(small_model, Settings(), matcher).check_requirement(asked).prepared
    best = pool.rank(prepared, 3).scores
    assert best == pool.full_sort(prepared)[:3]
    assert [each.candidate_id for each in best] == ["03", "07", "11"]
    assert best[0].findings[Component.MANDATORY_SKILLS].matches[0].match is Match.SEMANTIC
