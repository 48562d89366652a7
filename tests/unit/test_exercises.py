from itertools import combinations
from pathlib import Path

import blind_answers
import numpy as np
import pytest
from answers import RIGHT, WRONG
from first_attempts import FIRST_ATTEMPTS, TRAIN
from IPython.core.interactiveshell import InteractiveShell
from notebook_scope import Notebook

from helpers import check, hint, solution
from helpers.checking import hints
from helpers.checking.attempts import Trial, alike
from helpers.checking.catalogue import CATALOGUE, register
from helpers.datasets.paths import ROOT
from helpers.exercises.exercise import Exercise, Prediction

pytestmark = pytest.mark.filterwarnings("error")
EXERCISES = {name: entry for name, entry in CATALOGUE.items() if isinstance(entry, Exercise)}
STUBS = ("return ...", "pass", "...", "raise NotImplementedError")
TEACHERS_FILE = Path(__file__).with_name("teachers_exercises.py")


@pytest.fixture(autouse=True, scope="module")
def registered():
    before = dict(CATALOGUE)
    register(TEACHERS_FILE)
    yield
    CATALOGUE.clear()
    CATALOGUE.update(before)


@pytest.fixture
def written():
    return Notebook().define


@pytest.fixture
def shown(monkeypatch):
    texts = []
    monkeypatch.setattr(hints, "display", lambda data, raw: texts.append(data["text/plain"]))
    return texts


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass_and_stubs_are_not_tried(written, name):
    for function in (
        EXERCISES[name].solution,
        *(written(name, b) for b in RIGHT.get(name, ())[1:]),
    ):
        assert check(function).passed, check(function)
    for stub in STUBS if name == "mse" else STUBS[:1]:
        feedback = check(written(name, stub))
        assert not feedback.passed and "not tried yet" in str(feedback)


@pytest.mark.parametrize("name", EXERCISES)
def test_every_listed_mistake_is_wrong_and_unlike_the_others(name):
    exercise = EXERCISES[name]
    likes = [(each, like) for each in exercise.mistakes for like in each.like]
    for case in {each.case for each, _ in likes}:
        trial = Trial(exercise, case)
        runs = [(each.says, [*trial.run(like)]) for each, like in likes if each.case is case]
        for (one, a), (other, b) in combinations([("right", trial.expected), *runs], 2):
            assert one == other or not all(map(alike, a, b)), (one, other)
        assert not any(tried.error for _, run in runs for tried in run)


@pytest.mark.parametrize(
    ("name", "body", "says"), [(n, *pair) for n in WRONG for pair in [*WRONG[n].items()][::2]]
)
def test_learners_mistakes_are_named(written, name, body, says):
    feedback = check(written(name, body))
    assert not feedback.passed and says in feedback.headline
    assert "expected" in feedback.details and "in lesson 0" in feedback.details


@pytest.mark.parametrize("body", ["return np.cos(y + y_pred).prod()", "return y.max() * y_pred[0]"])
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
def test_hints_come_one_at_a_time_and_then_the_solution(shown, name):
    entry = CATALOGUE[name]
    for count in range(1, len(entry.hints) + 1):
        hint(name)
        assert sum(text in shown[-1] for text in entry.hints) == count
    solution(name)
    assert entry.why in shown[-1] and entry.why not in shown[-2]


def test_the_example_in_the_teaching_page_works():
    page, scope = (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), {}
    exec(page.split("```python")[1].split("```")[0], scope)
    register(scope["EXERCISES"])

    def mae(y_pred, y):
        return abs(sum(y - y_pred)) / len(y)

    assert check(scope["mae"]).passed and "mean comes too early" in str(check(mae))


@pytest.mark.parametrize(("name", "body", "says"), FIRST_ATTEMPTS)
def test_mistakes_that_no_exercise_lists_are_named(written, name, body, says):
    headline = check(written(name, body)).headline
    assert headline.startswith(f"✗ {name} ") and says in headline


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("measured_slope", "return ((w + h) ** 3 - (w - h) ** 3) / (2 * h)"),
        ("cross_entropy", "return -np.log(np.where(y, p, 1 - p).clip(0.05, 0.95)).mean()"),
    ],
)
def test_an_answer_that_is_nearly_right_fails(written, name, body):
    assert not check(written(name, body))


@pytest.mark.parametrize(("name", "body"), blind_answers.RIGHT[3:])
def test_right_answers_in_other_styles_pass(written, name, body):
    feedback = check(written(name, body))
    assert feedback.passed or (body.startswith("dw +=") and "in place" in feedback.headline)


@pytest.mark.parametrize(
    ("mistake", "says", "never"),
    [
        ("shifts add up", "original images", "append"),
        ("zeros without a pair", "np.zeros((len(values)", "eye"),
        ("resets dw only", "only one of the two", "Change line"),
        ("index one past the end", "range(len(y))", "range(total"),
        ("fills rows, not columns", "out[:, k]", ".T"),
        ("five folds assumed", "np.unique(folds)", "range(6)"),
        ("record not called", "does nothing", "inside the loop"),
        ("only the diagonal", "Remove the `if`", "a == a"),
        ("returns the label", "", "if y.mean():"),
        ("raises: loss before the logits", "t = X @ w + b", "logit_loss(b"),
        ("trains on the fold, and on nothing else", "X[~test], y[~test]", ", learn("),
        ("always the first patch", "image[i:i + h, j:j + k]", "height"),
        ("raises: np.dot with three arguments", "np.dot(X, w, b)", "should not be there"),
        ("the best cost is not updated", "lowest = cost", "on paper"),
        ("adds, and no first record", "Add `self.record(x, y)` above line 2", "on paper"),
    ],
)
def test_advice_is_not_contrived(written, mistake, says, never):
    name, _, body = next(each for each in blind_answers.WRONG if each[1] == mistake)
    feedback = check(written(name, body))
    assert not feedback and says in feedback.headline and never not in feedback.headline


ZEROS = "out = np.zeros((len(values), len(categories)))\n"
FILL = (
    "for i in range(len(values)):\n    for j in range(len(categories)):\n"
    "        if values[i] == categories[j]:\n            out[i][j] = 1\nreturn np.array(out)"
)
SHARED = "out = [[0] * len(categories)] * len(values)\n"
CHEAPEST = (
    "best, lowest = None, None\nfor t in thresholds:\n"
    "    cost = count(p >= t, y, 1, 0) + price * count(p >= t, y, 0, 1)\n"
    "    if cost < lowest:\n        best, lowest = t, cost\nreturn best"
)
RESTARTS = (
    "losses = [loss(x, y, 1, 0)]\nfor _ in range(epochs):\n    w, b = 1, 0\n"
    "    dw, db = gradient(x, y, w, b)\n"
    "    losses.append(loss(x, y, w - learning_rate * dw, b - learning_rate * db))\nreturn losses"
)
FIT = blind_answers.LOOP + blind_answers.SLOPES + blind_answers.STEP + blind_answers.KEEP


@pytest.mark.parametrize(
    ("name", "body", "says"),
    [
        ("one_hot", SHARED + FILL, "for _ in range(len(values))]"),
        ("one_hot", ZEROS + FILL.replace("] = 1", "] == 1"), "to `out[i][j] = 1`"),
        ("one_hot", ZEROS + FILL.replace("] = 1", "] > 7"), "is thrown away"),
        ("one_hot", ZEROS + FILL.replace("values[i] == categories[j]", "False"), "not right"),
        ("cheapest_threshold", CHEAPEST, "None, np.inf"),
        ("cheapest_threshold", CHEAPEST.replace("None, None", "0, 2"), "0, np.inf"),
        ("cheapest_threshold", CHEAPEST.replace("None, None", "0, 0"), "0, np.inf"),
        (
            "constant_accuracy",
            "a = len(y == 1)\nb = len(y == 0)\nreturn max(a, b) / len(y)",
            "b = np.sum(y == 0)",
        ),
        (
            "cheapest_threshold",
            CHEAPEST.replace("None, None", "0, 10**9").replace("= t,", "= -t,"),
            "on paper",
        ),
        ("train_line", RESTARTS, "go back to their starting values"),
        (
            "fit_logistic",
            FIT.replace("loss(X @ w + b", "loss(sigma(X @ w + b)") + "return w, b, losses",
            "given probabilities",
        ),
        ("fit", "record(x, y)", "write `self.record`"),
    ],
)
def test_the_real_mistake_is_named_and_no_solution_is_pasted(written, name, body, says):
    headline = check(written(name, body)).headline
    assert says in headline and "column_stack" not in headline


POOLED = "A = np.concatenate([X_new, X_train])\nreturn (X_new - A.mean(0)) / A.std(0) @ v + c"
RESHAPED = "return np.array([x**k for k in range(1, degree + 1)]).reshape(len(x), degree)"


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("predict_new", POOLED),
        ("powers", RESHAPED),
        ("accuracy", "answers = p >= 0.5\nreturn answers.sum() / y.sum()"),
    ],
)
def test_a_repair_that_leaves_idle_code_or_rewrites_the_answer_is_withheld(written, name, body):
    assert "on paper" in check(written(name, body)).headline


@pytest.mark.parametrize(
    ("name", "body", "says"),
    [
        ("sigmoid", "e = np.exp(t)\nreturn e / (1 + 1 / e)", "to `return e / (1 + e)`"),
        ("mse", "s = 0\nfor r in y_pred - y:\n    s =+ r * r\nreturn s / len(y)", "`s += r * r`"),
        ("softmax", "E = np.exp(T - T.max())\nreturn E / E.sum(0)", "keepdims=True)`"),
        (
            "most_similar",
            "s = X @ query / np.linalg.norm(X, axis=1) / np.linalg.norm(query)\n"
            "return np.argsort(-s)[count]",
            "yet. An index picks one entry",
        ),
    ],
)
def test_the_plain_repair_is_given_even_beside_harmless_code(written, name, body, says):
    assert says in check(written(name, body)).headline


def test_a_category_inside_another_is_not_the_same_category(written):
    assert not check(written("one_hot", "return [[v in c for c in categories] for v in values]"))


def test_a_list_inside_itself_is_named_and_not_run(written):
    body = "out = []\nfor row in X:\n    out.append(out)\nreturn np.array(out)"
    assert "`out` has been put inside itself" in str(check(written("hyperplane", body)))


def test_unfinished_work_is_not_marked(written):
    assert "half done" in str(check(written("mse_gradient", "dw = 1.0\nreturn dw, ...")))
    for name, body in [
        ("mse_gradient", "dw = ...\ndb = ...\nreturn dw, db"),
        ("t_fit", "for _ in range(epochs):\n    dw, db = ..."),
        ("t_plot", "..."),
        ("t_bug", "return x + w"),
    ]:
        assert str(check(written(name, body))).startswith(f"{name}: not tried yet")


def test_an_earlier_exercise_is_blamed_and_not_this_one(written):
    for body in "return ...", "return 1 / (1 + np.exp(t))":
        written("sigmoid", body)
        feedback = str(check(written("t_train", TRAIN.replace("sigma", "sigmoid"))))
        assert "check(sigmoid)" in feedback and "Nothing else" in feedback


def test_a_teachers_exercises_pass_and_point_to_their_notes(written):
    for name, entry in CATALOGUE.items():
        assert not isinstance(entry, Exercise) or check(entry.solution), name
    assert "“My notes”" in str(check(written("t_train", "return X[0], 0")))


def test_register_protects_the_course():
    register(str(TEACHERS_FILE), EXERCISES["mse"])
    with pytest.raises(ValueError, match="already has an exercise called mse"):
        register([Prediction("fresh", [], ""), Prediction("mse", [], "")])
    assert CATALOGUE["mse"] is EXERCISES["mse"] and "fresh" not in CATALOGUE
    with pytest.raises(FileNotFoundError):
        register("nowhere.py")


@pytest.mark.parametrize(
    ("name", "answers", "start"),
    [
        ("t_number", [0.57, " 0.584", np.float32(0.574), np.array([0.57]), "4/7"], "✓ t_number"),
        ("t_number", [0.29, "0.287"], "✗ t_number is not right yet. That is half."),
        ("t_number", [0.585, -1], "✗ t_number is not right yet. Think again"),
        ("t_number", [..., None, ""], "t_number: not tried yet"),
        ("t_number", ["half", [1, 2], np.nan, True], "t_number: answer with one number"),
        ("t_choice", ["To the  LEFT "], "✓ t_choice"),
        ("t_choice", ["to the right"], "✗ t_choice is not right yet. Every logit rises."),
        ("t_choice", ["up", 3], 't_choice: answer with one of these: "to the left", "to the'),
    ],
)
def test_predictions_are_judged(name, answers, start):
    for answer in answers:
        feedback = check(name, answer)
        assert str(feedback).startswith(start) and feedback.passed == start.startswith("✓")
        assert "0.574" not in str(feedback)


def test_a_solution_loses_its_annotations_only(shown):
    solution("t_bug")
    assert "def t_bug(x, w=2):\n    # The weight multiplies.\n    return w * x\n" in shown[0]


def test_an_unknown_name_gets_advice_and_no_error(shown):
    hint("lines")
    solution(3)
    assert 'nearest name is "line"' in shown[0] and 'hint("mse")' in shown[1]


def test_code_from_a_notebook_cell_and_code_with_no_source():
    shell, scope = InteractiveShell(), {}
    shell.run_cell("import numpy as np\ndef hyperplane(X, w, b):\n    return w@X + b")
    assert "line 3, `return w@X + b`, to `return X @ w + b`" in str(
        check(shell.user_ns["hyperplane"])
    )
    for body, says in [("w * x", "bias b"), ("...", "not tried"), ("x @ w", "an error")]:
        exec(f"def line(x, w, b): return {body}", scope)
        assert says in str(check(scope["line"]))


def test_a_hint_works_above_the_cell_that_defines_the_function(shown):
    lesson = (ROOT / "notebooks/01_data_generation.ipynb").read_text(encoding="utf-8")
    assert 'hint(\\"line\\")' in lesson and "hint(line)" not in lesson
    hint("line")
    assert CATALOGUE["line"].hints[0] in shown[0]
