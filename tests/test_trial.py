import pytest

from sayward.engine import Engine
from sayward.errors import UserError
from sayward.trial import Case, Trial


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "form.html"
    path.write_text("<label>Town <input id=town></label><label>Street <input id=street></label><a href=/a>Help</a>")
    return path


def test_each_case_on_one_page_has_its_own_focus(engine, page):
    trial = Trial(engine)
    results = [trial.run(Case(page=page, say="type maple", focus=focus)) for focus in ("#town", "#street", "#town")]
    assert [result.steps[0].selector for result in results] == ["#town", "#street", "#town"]


def test_the_text_model_is_loaded_only_for_words_that_need_it(page, tmp_path):
    trial = Trial(Engine(lambda: None, text_model=str(tmp_path)))
    assert trial.run(Case(page=page, say="click help")).reply == "Clicked Help"
    with pytest.raises(UserError, match="text"):
        trial.run(Case(page=page, say="I am stuck and need support"))
