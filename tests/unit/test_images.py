"""The emoji, the splits and the report."""

import numpy as np
import pytest
from sklearn import metrics

from helpers import DATA, ImageSet, LogisticRegression, flatten, hold_out, load_cats, report


def blobs(m, seed, contrast=60):
    """Noisy images, of which class 1 is redder."""
    labels = np.arange(m) % 2
    images = np.random.default_rng(seed).integers(0, 190, (m, 64, 64, 3), dtype=np.uint8)
    images[labels == 1, :, :, 0] += contrast
    return ImageSet(images, labels, ("dull", "red"))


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
    assert "Beware: 2 test image" in str(report(train.take(np.arange(2)), train))
    with pytest.raises(ValueError, match="nothing to test on"):
        report(train, train)
    with pytest.raises(ValueError, match="classes differ"):
        report(train, ImageSet(test.images, test.labels))
    with pytest.raises(ValueError, match="1 labels need"):
        test.with_labels([1])


def test_verdicts():
    assert "learned something" in str(report(blobs(40, 0), blobs(20, 1)))
    assert report(blobs(80, 0).take(np.r_[0:80:2, 1, 3, 5]), blobs(40, 1)).learned  # a rare class
    assert "Not proven" in str(report(blobs(40, 0), blobs(2, 1)))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("source", ["emoji", "two tight clusters"])
def test_shuffled_labels_teach_nothing(source, seed):
    train, test = load_cats() if source == "emoji" else (blobs(40, 0), blobs(20, 1))
    result = report(train.with_labels(np.random.default_rng(seed).permutation(train.labels)), test)
    assert not result.learned and "learned nothing" in str(result)


def test_class_names_stay_text_in_the_figure():
    named = ImageSet(blobs(8, 0).images, np.arange(8) % 2, (r"$\oops{$", "고양이 <b>"))
    result = report(*hold_out(named))
    result._ipython_display_()
    assert repr("고양이 <b>") in str(result)
