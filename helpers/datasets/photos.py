"""One photo file in, one 64×64×3 array out: what a viewer would show, made small."""

from contextlib import suppress
from io import BytesIO
from os import PathLike
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from helpers.datasets.images import SIDE, Pixels
from helpers.errors import InputError, MissingFile

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF"]
MAX_PIXELS = 260_000_000

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below a 200-megapixel phone photo


def load_image(path: str | PathLike[str]) -> Pixels:
    """The largest centred square of the photo, upright, as uint8 of shape (64, 64, 3)."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise MissingFile(f"There is no file at {path.absolute()}.")
    try:
        # Given the path itself, Pillow scrambles some rotated TIFFs.
        with path.open("rb") as file, Image.open(file, formats=FORMATS) as photo:
            if photo.width * photo.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return np.array(_thumbnail(photo))
    except UnidentifiedImageError:
        reason = "it is not a JPEG, PNG, WebP, AVIF, HEIC, GIF, BMP or TIFF picture"
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        reason = f"it has more than {MAX_PIXELS // 10**6} megapixels. Save a smaller copy"
    except Exception as error:  # each decoder has its own way of reporting a damaged file
        reason = f"it could not be decoded ({str(error).strip().rstrip('.')})"
    raise InputError(f"Cannot read {path}: {reason}.")


def _thumbnail(photo: Image.Image) -> Image.Image:
    photo.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded at an eighth of its size
    ImageOps.exif_transpose(photo, in_place=True)
    side = min(photo.size)
    left, top = (photo.width - side) / 2, (photo.height - side) / 2
    square = (left, top, left + side, top + side)
    small = _eight_bit(photo).resize((SIDE, SIDE), box=square, reducing_gap=2)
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
        raise InputError("its 32-bit pixels have no fixed white. Save it with 8 or 16 bits")
    if photo.mode.startswith("I;16"):
        levels = np.asarray(photo)
        grey = (levels >> 8).astype(np.uint8)
        grey[levels == photo.info.get("transparency", -1)] = 255
        return Image.fromarray(grey)
    mode = "RGBA" if photo.has_transparency_data else photo.mode
    mode = mode if mode in ("L", "CMYK", "RGBA") else "RGB"
    return photo if photo.mode == mode else photo.convert(mode)
