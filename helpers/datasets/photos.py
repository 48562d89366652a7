"""One photo file in, one square array out: what a viewer would show, made small."""

import struct
import warnings
from contextlib import suppress
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from helpers.datasets.images import SIDE, Pixels
from helpers.datasets.optional import library
from helpers.datasets.paths import existing_file
from helpers.errors import InputError

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"]
HEIF_BRANDS = (b"ftyphe", b"ftypmif1", b"ftypmsf1")
MAX_PIXELS = 260_000_000
END_OF_JPEG = b"\xff\xd9"
UPRIGHT = {  # what each EXIF orientation asks for
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

NOT_A_PICTURE = "It is not a JPEG, PNG, WebP, AVIF, HEIC, GIF, BMP or TIFF picture."
TOO_LARGE = f"It has more than {MAX_PIXELS // 10**6} megapixels. Save a smaller copy."
NO_WHITE = "Its 32-bit pixels have no fixed white. Save it with 8 or 16 bits."
DAMAGED = "It is damaged, or only a part of it was saved."
NOT_OPENED = "It could not be opened: {cause}."
NO_FILE = "It is not a file, or is a link to a file that is gone."

Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below a 200-megapixel phone photo
warnings.filterwarnings("ignore", category=UserWarning, module="PIL.TiffImagePlugin")  # bad EXIF


def load_image(path: str | PathLike[str], side: int = SIDE) -> Pixels:
    """The largest centred square of the photo, upright, as uint8 of shape (64, 64, 3)."""
    path = existing_file(path)
    if isinstance(result := pixels_or_reason(path, side), str):
        raise InputError(f"Cannot read {path}.\n{result}")
    return result


def pixels_or_reason(path: Path, side: int) -> Pixels | str:
    """The photo, or the reason why it cannot be read."""
    try:
        if not path.is_file():
            return NO_FILE
        # Given the path itself, Pillow scrambles some rotated TIFFs.
        with path.open("rb") as file:
            if file.read(12)[4:].startswith(HEIF_BRANDS):
                library("pillow_heif").register_heif_opener()
            return np.array(_thumbnail(_decode(file, side), side))
    except UnidentifiedImageError:
        return NOT_A_PICTURE
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        return TOO_LARGE
    except InputError as error:
        return str(error)
    except Exception as error:  # each decoder has its own way of reporting a damaged file
        cause = getattr(error, "strerror", None)
        return NOT_OPENED.format(cause=cause) if cause else DAMAGED


def _open(file: BinaryIO, side: int) -> Image.Image:
    Image.init()
    photo = Image.open(file, formats=[name for name in FORMATS if name in Image.OPEN])
    if photo.width * photo.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    photo.draft(None, (2 * side, 2 * side))  # a JPEG can be decoded at an eighth of its size
    return photo


def _decode(file: BinaryIO, side: int) -> Image.Image:
    photo = _open(file, side)
    try:
        photo.load()
    except OSError:
        if photo.format not in ("JPEG", "MPO"):
            raise
        file.seek(0)  # perhaps it lacks only its end marker
        photo = _open(BytesIO(file.read() + END_OF_JPEG), side)
        if np.isin(np.asarray(photo)[-1], (127, 128)).all():
            raise  # no: the decoder paints what is missing in plain grey
    return photo


def _orientation(photo: Image.Image) -> int:
    """Like a viewer, pass over the tags that are malformed. Pillow stops at the first of them."""
    with suppress(Exception):
        if found := photo.getexif().get(ExifTags.Base.Orientation):
            return int(found)
    with suppress(Exception):
        exif = photo.info["exif"].removeprefix(b"Exif\0\0")
        order = {b"II": "<", b"MM": ">"}[exif[:2]]
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        for k in range(*struct.unpack_from(f"{order}H", exif, start)):
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", exif, start + 2 + 12 * k)
            if tag == ExifTags.Base.Orientation:
                return int(value)
    return 1


def _thumbnail(photo: Image.Image, side: int) -> Image.Image:
    shorter = min(photo.size)
    left, top = (photo.width - shorter) / 2, (photo.height - shorter) / 2
    square = (left, top, left + shorter, top + shorter)
    small = _eight_bit(photo).resize((side, side), box=square, reducing_gap=2)
    if (turn := UPRIGHT.get(_orientation(photo))) is not None:
        small = small.transpose(turn)
    if profile := photo.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # viewers ignore a broken colour profile too
            mode = "RGBA" if small.mode == "RGBA" else "RGB"
            screen = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(small, BytesIO(profile), screen, outputMode=mode)
            small = converted or small
    white = Image.new("RGBA", small.size, "white")
    return Image.alpha_composite(white, small.convert("RGBA")).convert("RGB")


def _eight_bit(photo: Image.Image) -> Image.Image:
    """The same picture in a mode that Pillow can resize smoothly."""
    if photo.mode in ("I", "F"):
        raise InputError(NO_WHITE)
    if photo.mode.startswith("I;16"):
        levels = np.asarray(photo)
        grey = (levels >> 8).astype(np.uint8)
        grey[levels == photo.info.get("transparency", -1)] = 255
        return Image.fromarray(grey)
    mode = "RGBA" if photo.has_transparency_data else photo.mode
    mode = mode if mode in ("L", "CMYK", "RGBA") else "RGB"
    return photo if photo.mode == mode else photo.convert(mode)
