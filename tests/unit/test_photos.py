"""Photos as cameras and programs save them, one at a time and in folders."""

import os
import shutil
import struct
import sys
import unicodedata
import warnings
import zlib
from io import BytesIO

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from helpers import load_cats, load_image, plots
from helpers.datasets import layout

pillow_heif.register_heif_opener()  # to write such files
pytestmark = pytest.mark.filterwarnings("error")
QUARTERS = np.uint8([[[220, 30, 30], [30, 200, 60]], [[40, 40, 210], [230, 220, 40]]])


def scene():
    """Four coloured squares, between black margins that a centre crop cuts off."""
    square = QUARTERS.repeat(160, axis=0).repeat(160, axis=1)
    return Image.fromarray(np.pad(square, [(0, 0), (160, 160), (0, 0)]))


def corners(path):
    image = load_image(path)
    assert image.shape == (64, 64, 3) and image.dtype == np.uint8
    return image[np.ix_([5, 58], [5, 58])].astype(int)


@pytest.mark.parametrize(
    "kind",
    [
        *("JPEG RGB", "JPEG CMYK", "PNG RGB", "PNG P", "PNG RGBA", "WEBP RGB"),
        *("AVIF RGB", "HEIF RGB", "GIF P", "BMP RGB", "TIFF CMYK"),
    ],
)
def test_formats_are_known_by_content_and_not_by_name(tmp_path, kind):
    format, mode = kind.split()
    scene().convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / "a.jpg", format)
    assert np.abs(corners(tmp_path / "a.jpg") - QUARTERS).max() < 14


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientations(tmp_path, format, orientation):
    upright = np.array(scene().reduce(2))
    turned = upright.swapaxes(0, 1) if orientation > 4 else upright
    flips = {2: 1, 3: (0, 1), 4: 0, 6: 0, 7: (0, 1), 8: 1}.get(orientation, ())
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(np.flip(turned, flips)).save(tmp_path / "a", format, exif=exif.tobytes())
    assert np.abs(corners(tmp_path / "a") - QUARTERS).max() < 25


@pytest.mark.parametrize(
    ("picture", "options", "level"),
    [
        (Image.new("RGBA", (90, 70), (0, 0, 0, 0)), {}, 255),
        (Image.new("LA", (90, 70), (0, 128)), {}, 127),
        (Image.new("P", (90, 70)), {"transparency": 0}, 255),
        (Image.new("L", (9, 7), 77), {}, 77),
        (Image.new("1", (1, 1), 1), {}, 255),
        (Image.new("I;16", (90, 70), 100 * 257), {}, 100),
        (Image.new("L", (90, 70), 77), {"icc_profile": b"broken"}, 77),
    ],
)
def test_transparency_grey_and_sixteen_bits(tmp_path, picture, options, level):
    picture.save(tmp_path / "a.png", **options)
    assert np.abs(corners(tmp_path / "a.png") - level).max() <= 1


def test_a_colour_profile_is_applied(tmp_path):
    """In this profile, the first number of a pixel is its green and the second is its red."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    scene().save(tmp_path / "a.png", icc_profile=swapped)
    assert np.abs(corners(tmp_path / "a.png") - QUARTERS[..., [1, 0, 2]]).max() <= 2


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    "bad",
    [(0x10F, 2, 500, 9000), (0x10F, 99, 1, 0), (0x11A, 2, 2, 65), (0x8769, 4, 1, 9000)],
    ids=["points nowhere", "unknown type", "wrong type", "lost directory"],
)
def test_a_malformed_exif_tag_does_not_hide_the_orientation(tmp_path, format, bad):
    tags = b"".join(struct.pack("<HHII", *tag) for tag in sorted([bad, (0x112, 3, 1, 6)]))
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    scene().rotate(90, expand=True).save(tmp_path / "a", format, exif=exif)
    with warnings.catch_warnings(action="ignore"):  # pytest sets aside the course's own filter
        assert np.abs(corners(tmp_path / "a") - QUARTERS).max() < 14


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_junk_exif_is_passed_over(tmp_path, format):
    scene().save(tmp_path / "a", format, exif=b"Exif\0\0this is junk")
    assert np.abs(corners(tmp_path / "a") - QUARTERS).max() < 14


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_without_its_end_marker(tmp_path, progressive):
    scene().save(file := BytesIO(), "JPEG", progressive=progressive)
    (tmp_path / "whole").write_bytes(file.getvalue())
    (tmp_path / "cut").write_bytes(file.getvalue()[:-2])
    assert np.array_equal(load_image(tmp_path / "cut"), load_image(tmp_path / "whole"))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
def test_half_a_jpeg_is_refused(tmp_path, mode):
    scene().convert(mode).save(file := BytesIO(), "JPEG")
    (tmp_path / "a").write_bytes(file.getvalue()[: file.tell() // 2])
    with pytest.raises(ValueError, match="only a part"):
        load_image(tmp_path / "a")


def test_without_pillow_heif_only_heic_is_refused(tmp_path, monkeypatch):
    for name in ("a.heic", "a.jpg"):
        scene().reduce(4).save(tmp_path / name)
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert load_image(tmp_path / "a.jpg").any()
    with pytest.raises(ValueError, match="package pillow_heif"):
        load_image(tmp_path / "a.heic")


def test_a_rotated_grey_tiff(tmp_path):
    grey = scene().convert("L")
    grey.rotate(90, expand=True).save(tmp_path / "a.tif", tiffinfo={0x0112: 6})
    grey.save(tmp_path / "a.png")
    assert np.array_equal(load_image(tmp_path / "a.tif"), load_image(tmp_path / "a.png"))


def test_a_200_megapixel_photo_loads(tmp_path):
    Image.new("L", (16320, 12240), 90).save(tmp_path / "a.jpg")
    assert (load_image(tmp_path / "a.jpg") == 90).all()


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [17_000, 60_000])
def test_a_larger_one_is_refused_from_its_header(tmp_path, side):
    Image.new("L", (1, 1)).save(path := tmp_path / "a.png")
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    with pytest.raises(ValueError, match="260 megapixels"):
        load_image(path)


def fill(folder, count, first=0):
    folder.mkdir(parents=True)
    for k in range(first, first + count):
        Image.new("RGB", (30, 20), (k, 0, 0)).save(folder / f"사진 {k}.PNG")
    return folder


def test_a_folder_as_people_keep_it(tmp_path, capsys):
    dogs = fill(tmp_path / unicodedata.normalize("NFD", "강아지"), 8)
    cats = fill(tmp_path / "Cats" / "2019", 12, 100)
    for clutter in (tmp_path / ".DS_Store", dogs / "Thumbs.db", dogs / "._a.jpg"):
        clutter.write_bytes(b"x")
    (dogs / "clip.MOV").write_bytes(b"no picture")
    scene().save(cut := cats / "cut.jpg")
    cut.write_bytes(cut.read_bytes()[:1500])
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    train, test = load_cats(tmp_path)
    said = capsys.readouterr().out
    assert train.class_names == ("강아지", "Cats") and "Class 1 is 'Cats'" in said
    assert "clip.MOV" in said and "cut.jpg" in said
    assert "DS_Store" not in said and "Thumbs" not in said
    assert [np.bincount(part.labels).tolist() for part in (train, test)] == [[6, 9], [2, 3]]
    assert np.array_equal(train.images[:, 0, 0, 0] >= 100, train.labels)
    assert np.array_equal(load_cats(str(tmp_path))[1].images, test.images)
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


@pytest.mark.parametrize(
    ("train", "test", "beside"),
    [
        ("training_set", "test_set", []),
        ("seg_train/seg_train", "seg_test/seg_test", ["seg_pred/seg_pred"]),
        ("archive/data/TrainingData", "archive/data/Validation Images", []),
        ("train", "test", ["val/cats", "val/dogs"]),
        ("train", "unseen", []),
        ("myTrainingPics", "myTestPics", []),
        ("학습", "테스트", []),
    ],
)
def test_a_split_is_known_under_any_usual_name(tmp_path, capsys, train, test, beside):
    places = [f"{part}/{name}" for part in (train, test) for name in ("cats", "dogs")]
    for k, place in enumerate(places + beside):
        fill(tmp_path / place, 3 if k < 2 else 2, 10 * k)
    sets = load_cats(tmp_path)
    assert sets[0].class_names == ("dogs", "cats") and [*map(len, sets)] == [6, 4]
    assert ("Left out" in capsys.readouterr().out) == bool(beside)


@pytest.mark.parametrize(
    ("places", "names"),
    [
        (["wrapper/a", "wrapper/b"], ("a", "b")),
        (["train/a", "train/b", "test"], ("a", "b")),
        (["a", "b", "System Volume Information", "$RECYCLE.BIN"], ("a", "b")),
        (["train", "car"], ("car", "train")),
        (["train/2019", "train/2020", "car/2019", "car/2020"], ("car", "train")),
        (["trains", "valleys"], ("trains", "valleys")),
        (["a/2019", "a/2020", "b/2019", "b/2020"], ("a", "b")),
    ],
)
def test_the_classes_of_other_layouts(tmp_path, places, names):
    for k, place in enumerate(places):
        fill(tmp_path / place, 4, 10 * k)
    assert load_cats(tmp_path)[0].class_names == names


def test_a_class_that_may_be_a_folder_of_classes_is_named(tmp_path, capsys):
    for k, place in enumerate(["train/cats", "train/dogs", "unsorted"]):
        fill(tmp_path / place, 4, 10 * k)
    load_cats(tmp_path)
    assert f"If they are the classes, give {tmp_path / 'train'}." in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_class_names_in_another_encoding_can_be_drawn(tmp_path):
    for k, name in enumerate(["고양이", "강아지"]):
        fill(tmp_path / os.fsdecode(name.encode("cp949")), 2, 10 * k)
    train, _ = load_cats(tmp_path)
    plots.gallery(train.images, train.class_names)
    assert len(set(train.class_names)) == 2


def test_each_class_can_have_its_own_split(tmp_path):
    for k, place in enumerate(["a/train", "a/test", "b/train", "b/test"]):
        fill(tmp_path / place, 2 + k, 10 * k)
    assert [np.bincount(part.labels).tolist() for part in load_cats(tmp_path)] == [[2, 4], [3, 5]]


def test_links_are_followed_but_not_in_circles(tmp_path, capsys):
    a, b = fill(tmp_path / "photos/a", 4), fill(tmp_path / "photos/b", 4, 10)
    links = {"more": fill(tmp_path / "elsewhere", 4, 20), "up": a.parent, "b": b, "gone": "nowhere"}
    for name, target in links.items():
        (a / name).symlink_to(target)
    (tmp_path / "elsewhere/again").symlink_to(tmp_path / "elsewhere")
    labels = np.concatenate([part.labels for part in load_cats(a.parent)])
    assert np.bincount(labels).tolist() == [8, 4] and "gone" in capsys.readouterr().out


@pytest.mark.parametrize("given", ["photos.zip", "photos", "photos.zip/inside", "."])
def test_an_archive_must_be_unpacked(tmp_path, given):
    shutil.make_archive(tmp_path / "photos", "zip", fill(tmp_path / "a", 1))
    with pytest.raises(ValueError, match="Unpack it"):
        load_cats(tmp_path / given)


def test_a_split_of_ones_own_loses_its_leaks(tmp_path, capsys):
    for k, place in enumerate(["Train/not bird", "Train/bird", "val/Not bird", "val/bird"]):
        fill(tmp_path / place, 3, 10 * k)
    shutil.copy(tmp_path / "Train/bird/사진 10.PNG", tmp_path / "val/bird")
    train, test = load_cats(tmp_path)
    assert (len(train), len(test), train.class_names) == (6, 6, ("not bird", "bird"))
    assert "1 test photo(s) that are also in train" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("counts", "says"),
    [
        ({"a": 3}, "two or more"),
        ({"train": 3, "test": 3}, "a training set and a test set"),
        ({"a": 3, "b": 3, "c": 3}, "exactly two"),
        ({"a": 3, "b": 0}, "no photo"),
        ({"a": 3, "b": 1}, "At least 2"),
        ({"train/a": 2, "train/b": 2, "test/a": 2, "test/c": 2}, "same folders"),
        ({"a": 11, "b": 11}, "more than 20 files"),
    ],
)
def test_folders_that_cannot_work(tmp_path, monkeypatch, counts, says):
    monkeypatch.setattr(layout, "MAX_FILES", 20)
    for k, (name, count) in enumerate(counts.items()):
        fill(tmp_path / name, count, 20 * k)
    with pytest.raises(ValueError, match=says):
        load_cats(tmp_path)
