import math
import textwrap

import numpy as np
import pytest
from answers import RIGHT, WRONG

from helpers import check, hint, sigmoid, solution
from helpers.checking import hints
from helpers.checking.catalogue import CATALOGUE
from helpers.datasets.paths import ROOT
from helpers.exercises.exercise import Exercise
from helpers.exercises.lesson03 import mse_gradient

pytestmark = pytest.mark.filterwarnings("error")
EXERCISES = {name: entry for name, entry in CATALOGUE.items() if isinstance(entry, Exercise)}


@pytest.fixture
def written(tmp_path):
    """Define a function as a notebook's cell would, with source for a traceback to show."""

    def define(name, body):
        source = f"def {name}({RIGHT[name][0]}):\n{textwrap.indent(body, '    ')}\n"
        (path := tmp_path / "cell.py").write_text(source, encoding="utf-8")
        scope = {"np": np, "math": math, "gradient": mse_gradient, "sigma": sigmoid}
        scope["leftover"] = np.ones(9)
        exec(compile(source, path, "exec"), scope)
        return scope[name]

    return define


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass_and_stubs_are_not_tried(written, name):
    for function in (EXERCISES[name].solution, *(written(name, b) for b in RIGHT[name][1:])):
        assert check(function).passed, check(function)
    for stub in ("return ...", "pass", "...", "raise NotImplementedError"):
        feedback = check(written(name, stub))
        assert not feedback.passed and "not tried yet" in str(feedback)


@pytest.mark.parametrize("name", EXERCISES)
def test_every_listed_mistake_gets_its_own_diagnosis(name):
    for mistake in EXERCISES[name].mistakes:
        for wrong in mistake.like:

            def theirs(*given, wrong=wrong):
                return wrong(*given)

            theirs.__name__ = name
            feedback = check(theirs)
            assert not feedback.passed and mistake.says in str(feedback)


@pytest.mark.parametrize(
    ("name", "body", "says"), [(n, *pair) for n in WRONG for pair in WRONG[n].items()]
)
def test_learners_mistakes_are_named(written, name, body, says):
    feedback = check(written(name, body))
    assert not feedback.passed and says in feedback.headline
    assert "expected" in feedback.details and "in lesson 0" in feedback.details


@pytest.mark.parametrize("body", ["return np.mean((y - y_pred) ** 4)", "return 11.0"])
def test_an_unknown_mistake_is_not_guessed_at(written, body):
    assert "Work this case out on paper" in str(check(written("mse", body)))


def test_an_exception_shows_the_learners_line_and_stays_text(written):
    feedback = check(written("mse", "r = y_pred - y\nreturn np.mean(r, axis='<b>')"))
    assert "line 3" in str(feedback) and "np.mean(r, axis='<b>')" in str(feedback)
    assert ".py" not in str(feedback) and "<b>" not in feedback._repr_html_()


def test_textbook_formulas_pass_with_a_remark(written):
    for name in ("sigmoid", "cross_entropy"):
        assert "overflows" in str(check(EXERCISES[name].solution))
    assert "overflows" not in str(check(written("sigmoid", RIGHT["sigmoid"][1])))


def test_check_explains_a_wrong_call():
    def cross_entropy(y, p):
        return EXERCISES["cross_entropy"].solution(p, y)

    assert "def cross_entropy(p, y):" in str(check(cross_entropy))
    assert "no brackets" in str(check(3.0)) and "No exercise is called" in str(check(len))


@pytest.mark.parametrize("name", CATALOGUE)
def test_hints_come_one_at_a_time_and_then_the_solution(monkeypatch, name):
    shown, entry = [], CATALOGUE[name]
    monkeypatch.setattr(hints, "display", lambda data, raw: shown.append(data["text/markdown"]))
    for count in range(1, len(entry.hints) + 1):
        hint(name)
        assert sum(text in shown[-1] for text in entry.hints) == count
    solution(name)
    assert entry.why in shown[-1] and entry.why not in shown[-2]


def test_the_example_in_the_teaching_page_works(monkeypatch):
    page, scope = (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], scope)
    monkeypatch.setitem(CATALOGUE, "mae", scope["EXERCISES"][0])

    def mae(y_pred, y):
        return abs(sum(y - y_pred)) / len(y)

    assert check(scope["mae"]).passed and "mean comes too early" in str(check(mae))
