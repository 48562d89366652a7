"""The emoji, the splits and the report."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from scipy import stats
from sklearn import metrics

from helpers import DATA, ImageSet, LogisticRegression, flatten, hold_out, load_cats, plots, report
from helpers.datasets import progress
from helpers.datasets.copies import first_copies
from helpers.models import metrics as ours
from helpers.models import speed_directions
from helpers.plots import canvas
from helpers.plots.class_names import short_names
from helpers.plots.words import width


def blobs(m, seed, contrast=60):
    """Noisy images, of which class 1 is redder."""
    labels = np.arange(m) % 2
    images = np.random.default_rng(seed).integers(0, 190, (m, 64, 64, 3), dtype=np.uint8)
    images[labels == 1, :, :, 0] += contrast
    return ImageSet(images, labels, ("dull", "red"))


def scenes(m, seed):
    """Distinct pictures, each made of a few patches of colour."""
    patches = np.random.default_rng(seed).integers(0, 256, (m, 7, 7, 3), dtype=np.uint8)
    return np.array([Image.fromarray(each).resize((64, 64)) for each in patches])


def copies(images, side, quality):
    def copy(image):
        Image.fromarray(image).resize((side, side)).save(file := BytesIO(), "JPEG", quality=quality)
        return Image.open(file).resize((64, 64))

    return np.array([copy(image) for image in images])


def test_emoji_makers_are_never_on_both_sides():
    train, test = load_cats()
    assert train.images.shape == (180, 64, 64, 3) and test.images.dtype == np.uint8
    assert (train.labels.sum(), test.labels.sum()) == (60, 30)
    for seen, unseen in [(train, test), hold_out(train)]:
        assert not set(seen.makers) & set(unseen.makers)
    credits = (DATA / "README.md").read_text(encoding="utf-8")
    assert all(maker in credits for maker in {*train.makers, *test.makers})


def test_flatten_keeps_each_image_in_its_row():
    images = blobs(5, 0).images
    rows = flatten(images)
    assert rows[3, (10 * 64 + 20) * 3 + 2] == images[3, 10, 20, 2] / 255
    assert np.array_equal(flatten(images.tolist()), rows)
    with pytest.raises(ValueError, match="before any scaling"):
        flatten(images / 255)
    with pytest.raises(ValueError, match="shape"):
        flatten(rows)


@pytest.mark.parametrize("seed", range(5))
def test_hold_out_is_stratified_and_keeps_duplicates_together(seed):
    data = blobs(24, 0).take(np.r_[0:24, 0:24, 0:6])
    kept, held = ({image.tobytes() for image in part.images} for part in hold_out(data, seed))
    assert len(kept) == 18 and len(held) == 6 and not kept & held
    assert set(hold_out(data, seed)[1].labels) == {0, 1}


def test_report_agrees_with_a_model_trained_by_hand():
    train, test = load_cats()
    mean = flatten(train.images).mean(axis=0)
    model = LogisticRegression().fit(flatten(train.images) - mean, train.labels, 2000)
    answers = model.predict(flatten(test.images) - mean)
    result = report(train, test)
    assert np.array_equal(result.confusion, metrics.confusion_matrix(test.labels, answers))
    assert f"{metrics.accuracy_score(test.labels, answers):.1%}" in str(result)
    assert (result.right, len(result.test), result.learned, result.beats_baseline) == (69, 90, 1, 1)
    assert result.model.w == pytest.approx(model.w, abs=1e-7)
    assert "True positives 13, false negatives 17, false positives 4," in str(result)
    assert "66.7%" in str(result) and "weak evidence" in str(result)
    assert "only emoji" in str(result.predict(DATA / "photos" / "cat.jpg"))


def test_the_test_set_has_no_say_in_the_model():
    train, test = load_cats()
    part = report(train, test.take(np.arange(7)).with_labels([1] * 7))
    assert part.p == pytest.approx(report(train, test).p[:7])


def test_sets_made_by_hand_are_checked():
    train, test = blobs(8, 0), blobs(6, 1)
    listed = ImageSet(list(test.images), [[label] for label in test.labels], test.class_names)
    assert str(report(train, listed)) == str(report(train, test))
    leaky = report(train.take(np.arange(2)), train)
    assert len(leaky.test) == 6 and "2 test image(s) are copies of training" in str(leaky)
    with pytest.raises(ValueError, match="one is 2"):
        test.with_labels([2] * 6)
    with pytest.raises(ValueError, match="cannot be saved"):
        leaky.save("never.json")
    with pytest.raises(ValueError, match="nothing to test on"):
        report(train, train)
    with pytest.raises(ValueError, match="classes differ"):
        report(train, ImageSet(test.images, test.labels))
    with pytest.raises(ValueError, match="1 labels need"):
        test.with_labels([1])


def test_verdicts():
    clear = report(blobs(40, 0), blobs(20, 1))
    assert clear.learned and clear.beats_baseline and "learned something" in str(clear)
    assert report(blobs(80, 0).take(np.r_[0:80:2, 1, 3, 5]), blobs(40, 1)).learned  # a rare class
    for few in (report(*hold_out(blobs(10, 0))), report(blobs(4, 0), blobs(40, 1))):
        assert few.accuracy == 1 and not few.learned and "too few to tell" in str(few)
    backwards = report(blobs(40, 0), blobs(40, 1).with_labels(1 - np.arange(40) % 2))
    assert backwards.p_value < 0.001 and not backwards.learned and "no evidence" in str(backwards)
    one_class = report(blobs(40, 0), blobs(40, 1).take(np.arange(0, 40, 2)))
    assert not one_class.learned and "nan" not in str(one_class)


@pytest.mark.parametrize("source", ["emoji", "two tight clusters", "copies"])
def test_shuffled_labels_teach_nothing(source):
    data = ImageSet(np.r_[scenes(80, 0), copies(scenes(80, 0), 32, 90)], np.arange(160) % 2)
    sets = {"emoji": load_cats(), "two tight clusters": (blobs(40, 0), blobs(20, 1))}
    for seed in range(3):
        shuffle = np.random.default_rng(seed).permutation
        if source == "copies":
            result = report(*hold_out(data.with_labels(np.tile(shuffle(80) % 2, 2))))
            assert len(result.test) == 20 and not result.leaked
        else:
            train, test = sets[source]
            result = report(train.with_labels(shuffle(train.labels)), test)
        assert not result.learned and "no evidence" in str(result)


@pytest.mark.parametrize(("classes", "seed"), [(2, 0), (2, 1), (2, 2), (3, 0), (5, 0)])
def test_the_measures_agree_with_scikit_learn(classes, seed):
    y = np.random.default_rng(seed).permutation(90) % 7 % classes
    images = scenes(90, seed) // 2
    images[:, :24] += (y * 50 // classes).astype(np.uint8)[:, None, None, None]
    result = report(*hold_out(ImageSet(images, y, tuple("abcde"[:classes]))))
    y, P = result.test.labels, result.probabilities
    answers, scores = P.argmax(axis=1), P[:, 1] if classes == 2 else P
    assert np.array_equal(result.confusion, metrics.confusion_matrix(y, answers))
    assert result.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(y, answers))
    assert result.auc == pytest.approx(metrics.roc_auc_score(y, scores, multi_class="ovr"))
    expected = metrics.precision_recall_fscore_support(y, answers, zero_division=np.nan)
    np.testing.assert_allclose([result.precision, result.recall], expected[:2])


def test_p_values_agree_with_scipy():
    rng = np.random.default_rng(0)
    for most in [2, 5, 30, 3000] * 15:
        counts = rng.integers(0, most, (2, 2)) + [[1, 0], [0, 0]]
        assert ours.p_value(counts) == pytest.approx(stats.fisher_exact(counts).pvalue, rel=1e-6)
    with_an_empty_class = np.pad(counts := np.array([[12, 5], [12, 21]]), (0, 1))
    exact = stats.fisher_exact(counts, alternative="greater").pvalue
    assert ours.p_value(with_an_empty_class) == pytest.approx(2 * exact, abs=0.012)


def test_many_images_give_nearly_the_same_model_from_their_main_directions(monkeypatch):
    train, test = load_cats()
    exact = report(train, test).p
    monkeypatch.setattr(speed_directions, "SAMPLE", 170)
    monkeypatch.setattr(speed_directions, "FEWEST", 100)
    assert 0 < np.abs(report(train, test).p - exact).mean() < 0.08


@pytest.mark.parametrize(("side", "quality"), [(32, 75), (64, 40), (150, 60)])
def test_resized_and_recompressed_copies_are_found(side, quality):
    images = np.r_[scenes(240, side), load_cats()[1].images[:30]]
    assert np.array_equal(
        first_copies(images, copies(images, side, quality)), np.tile(range(270), 2)
    )


def test_look_alikes_are_not_copies():
    rng = np.random.default_rng(0)
    slope = np.linspace(0, 30, 64)[:, None, None] * np.ones((64, 64, 3))
    skies = [slope + [90, 140, 170 + k] + rng.normal(0, k % 3, slope.shape) for k in range(40)]
    recoloured = [scene := scenes(1, 0)[0], scene[..., ::-1]]
    images = np.r_[np.uint8(skies), recoloured, load_cats()[1].images]
    assert np.array_equal(first_copies(images), range(132))


def test_a_repeated_photo_counts_once():
    test = blobs(4, 1)
    result = report(blobs(40, 0), test.take(np.tile(range(4), 5)))
    assert result.interval == ours.wilson_interval(4, 4) and not result.learned


@pytest.mark.parametrize("has_threads", [True, False])
def test_only_a_long_wait_shows_progress(capsys, monkeypatch, has_threads):
    monkeypatch.setattr(progress, "HAS_THREADS", has_threads)
    for patience in (1000, 0):
        monkeypatch.setattr(progress, "PATIENCE", patience)
        report(blobs(8, 0), blobs(4, 1))
        said = capsys.readouterr().out
        assert not said if patience else "Training" in said


def test_class_names_stay_text_in_the_figure(monkeypatch):
    drawn = []
    monkeypatch.setattr(canvas, "show", lambda picture, alt: drawn.append(np.array(picture)))
    long = "Summer holiday 2024 in the south of France, "
    pairs = [("$x^2$", "b"), ("${x^2}$", "b"), (r"$\oops{$", "고양이 <b>")]
    for names in [*pairs, (long + "beach", long + "forest"), (long + "forest", long + "beach")]:
        plots.evidence(ImageSet(scenes(2, 0), [0, 1], names), np.array([0.1, 0.9]))
    assert not np.array_equal(*drawn[:2])  # as formulas, these two would look the same
    assert not np.array_equal(*drawn[3:])


@pytest.mark.parametrize("room", [17, 30])
def test_shortened_names_fit_and_differ(room):
    rng = np.random.default_rng(room)
    words = ["Summer holiday", "2024", "beach", "강아지", "고양이", "x" * 40, " ", "_"]
    for _ in range(40):
        names = list({"".join(rng.choice(words, rng.integers(1, 6))) for _ in range(5)})
        short = short_names(names, room)
        assert len(set(short)) == len(names) and max(map(width, short)) <= room


def test_hold_out_says_what_it_takes():
    train, test = load_cats()
    for wrong in (train.images, (train, test)):
        with pytest.raises(ValueError, match="one set of images"):
            hold_out(wrong)
    with pytest.raises(ValueError, match="seed must be"):
        hold_out(train, seed=-1)
