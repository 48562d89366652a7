"""Photos as cameras and programs save them, one at a time and in folders."""

import shutil
import struct
import unicodedata
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from helpers import load_cats, load_image
from helpers.datasets import folders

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
        (
            Image.new("RGB", (90, 70), (77, 77, 77)),
            {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()},
            77,
        ),
    ],
)
def test_transparency_grey_and_sixteen_bits(tmp_path, picture, options, level):
    picture.save(tmp_path / "a.png", **options)
    assert np.abs(corners(tmp_path / "a.png") - level).max() <= 1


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
    assert "clip.MOV" in said and "cut.jpg" in said and "Reading photos" in said
    assert "DS_Store" not in said and "Thumbs" not in said
    assert [np.bincount(part.labels).tolist() for part in (train, test)] == [[6, 9], [2, 3]]
    assert np.array_equal(train.images[:, 0, 0, 0] >= 100, train.labels)
    assert np.array_equal(load_cats(str(tmp_path))[1].images, test.images)
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


def test_a_split_of_ones_own_loses_its_leaks(tmp_path, capsys):
    for k, place in enumerate(["Train/not bird", "Train/bird", "val/Not bird", "val/bird"]):
        fill(tmp_path / place, 3, 10 * k)
    shutil.copy(tmp_path / "Train/bird/사진 10.PNG", tmp_path / "val/bird")
    train, test = load_cats(tmp_path)
    assert (len(train), len(test), train.class_names) == (6, 6, ("not bird", "bird"))
    assert "1 test photo(s) that are also in train" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("layout", "says"),
    [
        ({"a": 3}, "exactly two"),
        ({"a": 3, "b": 3, "c": 3}, "exactly two"),
        ({"a": 3, "b": 0}, "no photo"),
        ({"a": 3, "b": 1}, "At least 2"),
        ({"train/a": 2, "train/b": 2, "test/a": 2, "test/c": 2}, "same two"),
        ({"a": 11, "b": 11}, "more than 20 files"),
    ],
)
def test_folders_that_cannot_work(tmp_path, monkeypatch, layout, says):
    monkeypatch.setattr(folders, "MAX_FILES", 20)
    for k, (name, count) in enumerate(layout.items()):
        fill(tmp_path / name, count, 20 * k)
    with pytest.raises(ValueError, match=says):
        load_cats(tmp_path)
