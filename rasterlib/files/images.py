"""Image files as 8-bit RGBA, and the textures that a model makes of them."""

import io
import os
import struct
import warnings
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.ImageFile import ImageFile

from rasterlib.arrays import Array
from rasterlib.files.access import leave_out, not_read, part_of_file, read_bytes, reporting_on
from rasterlib.files.pixel_formats import to_rgba, to_srgb
from rasterlib.saving import StrPath
from rasterlib.surface.texture import MAX_TEXELS, Texture

# Pillow knows more formats, but it reads some of those by running another program.
FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TGA", "TIFF", "WEBP")
MAX_MODEL_TEXELS = 4 * MAX_TEXELS
# For each EXIF orientation: whether to mirror the stored pixels, then quarter turns to the left.
ORIENTATIONS = {2: (1, 0), 3: (0, 2), 4: (1, 2), 5: (1, 1), 6: (0, 3), 7: (1, 3), 8: (0, 1)}
TOO_LARGE = f"the image has more pixels than the limit of {MAX_TEXELS:,}"


def load_image(path: StrPath) -> Array:
    """A PNG, JPEG or other image file as (h, w, 4) uint8, top row first, with straight alpha.

    It is turned upright by its EXIF orientation, and converted to sRGB from its colour profile.
    """
    with reporting_on(path):
        return decode_image(read_bytes(Path(os.path.expanduser(path))))


def decode_image(data: bytes, colour: bool = True, turn: bool = True, still: bool = True) -> Array:
    """The first frame of an image file as (h, w, 4) uint8.

    Without `colour` its colour space is ignored, and without `turn` its orientation is. Without
    `still`, the caller reads any further frames, so they are not reported.
    """
    with opened(data) as image:
        pixels = as_shown(image, data, colour, turn)
        # The further images in an MPO, which is a camera's JPEG, are previews.
        if still and image.format != "MPO" and getattr(image, "is_animated", False):
            not_read("frames after the first")
        return pixels


@contextmanager
def opened(data: bytes) -> Iterator[ImageFile]:
    """An image of a size within the limit. Any fault in it becomes a ValueError."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of size and damaged metadata
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_TEXELS:
                raise ValueError(TOO_LARGE)
            yield image
    except Image.DecompressionBombError:
        raise ValueError(TOO_LARGE) from None
    except UnidentifiedImageError:
        if data.startswith((b"II*\0", b"MM\0*")):
            raise ValueError(
                "the TIFF is damaged, or has 32-bit or floating-point colour; save it as a PNG"
            ) from None
        raise ValueError(f"it does not start like an image ({', '.join(FORMATS)})") from None
    except (OSError, SyntaxError, EOFError, LookupError, TypeError, struct.error) as error:
        raise ValueError(f"the image is damaged ({error})") from None


def as_shown(image: ImageFile, data: bytes, colour: bool, turn: bool) -> Array:
    """The image as a viewer shows it."""
    pixels = to_rgba(image, data)
    if colour:
        to_srgb(pixels, image, data)
    if not turn:
        return pixels
    wide, high = image.info.get("aspect") or image.info.get("dpi") or (1, 1)
    if min(wide, high) > 0 and abs(wide / high - 1) > 0.02:
        not_read("pixels that are not square")
    # Pillow has turned a TIFF already, and has removed the tag.
    mirror, turns = ORIENTATIONS.get(image.getexif().get(ExifTags.Base.Orientation, 1), (0, 0))
    return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if mirror else pixels, turns))


class Textures:
    """One model's textures. Each is made once, and one that cannot be read costs a warning."""

    def __init__(self) -> None:
        self.made: dict[Hashable, Texture | None] = {}
        self.texels = 0

    def get(
        self, place: str, key: Hashable, read: Callable[[], Array], filter: str = "trilinear",
        wrap: str | tuple[str, str] = "repeat", srgb: bool = True,
    ) -> Texture | None:  # fmt: skip
        """The texture whose pixels `read` gives. `key` tells one image from another."""
        key = key, filter, wrap, srgb
        if key not in self.made:
            try:
                with part_of_file(place):
                    pixels = read()
            except (OSError, ValueError) as error:
                leave_out(place, error)
                self.made[key] = None
                return None
            self.texels += pixels.shape[0] * pixels.shape[1]
            if self.texels > MAX_MODEL_TEXELS:
                raise ValueError(f"the textures pass the limit of {MAX_MODEL_TEXELS:,} texels")
            opaque = pixels[..., 3].min() == 255
            self.made[key] = Texture(pixels[..., :3] if opaque else pixels, filter, wrap, srgb)
        return self.made[key]
