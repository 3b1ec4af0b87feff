"""From an image's stored values to 8-bit sRGB with straight alpha, where Pillow needs help."""

import io
import struct

import numpy as np
from PIL import Image
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile

from rasterlib.arrays import Array
from rasterlib.files.access import not_read, warn

PNG_BIT_DEPTH = 24  # where a PNG file keeps it
SRGB_PRIMARIES = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)
# The end of a TGA file's extension area: pixel shape, gamma, colour table, and what alpha means.
TGA_EXTENSION = struct.Struct("<474x4HI8xB")
TGA_PREMULTIPLIED = 4


def to_rgba(image: ImageFile, data: bytes) -> Array:
    """Pillow's conversion, fixed where it clips values or misses the transparent colour."""
    if image.format == "TGA":
        return tga_pixels(image, data)
    bits = data[PNG_BIT_DEPTH] if image.format == "PNG" else 8
    key = image.info.get("transparency")
    if bits == 16 or image.mode.startswith(("I", "F")):
        values = np.asarray(image) if image.mode[0] in "IF" else sixteen_bits(image, data)
        pixels = np.array(Image.fromarray(eight_bits(image, values)).convert("RGBA"))
        if key is not None:
            pixels[np.atleast_3d(values == key).all(axis=2), 3] = 0
        return pixels
    if key is not None and image.mode == "L" and key < 2**bits:  # only the pixels have been scaled
        image.info["transparency"] = key * 255 // (2**bits - 1)
    return np.array(image.convert("RGBA"))


def sixteen_bits(image: ImageFile, data: bytes) -> Array:
    """A PNG's whole 16-bit colours. Pillow unpacks one byte of each, so it is asked twice."""
    again, tile = Image.open(io.BytesIO(data), formats=["PNG"]), image.tile[0]
    if tile.args == "LA;16B":  # grey and alpha are four bytes, which can be taken as they are
        again.tile = [tile._replace(args="RGBA")]
        return np.asarray(again).view(">u2")
    again.tile = [tile._replace(args=f"{image.mode};16L")]
    return np.asarray(image).astype(np.uint16) << 8 | np.asarray(again)


def eight_bits(image: ImageFile, values: Array) -> Array:
    """Floats from 0 to 1, or integers of more than 8 bits, scaled to run from 0 to 255."""
    tags = getattr(image, "tag_v2", {})  # only a TIFF has these
    bits, signed = tags.get(Tag.BitsPerSample, [16])[0], tags.get(Tag.SampleFormat) == (2,)
    white = 1 if image.mode == "F" else 2 ** (bits - signed) - 1
    if image.mode == "I" and bits == 32:
        values = values if signed else values.view(np.uint32)
        if values.max() <= 65535:  # on the full scale, every pixel would be black
            white = 255 if values.max() <= 255 else 65535
            warn("32-bit values", f"all are small, so {white:,} is taken as white")
    if not 0 <= values.min() <= values.max() <= white:
        warn(f"values outside 0 to {white:,}", "clipped to black or white")
    scaled = np.rint(np.nan_to_num(values.clip(0, white)) * (255 / white)).astype(np.uint8)
    return 255 - scaled if tags.get(Tag.PhotometricInterpretation) == 0 else scaled


def tga_pixels(image: ImageFile, data: bytes) -> Array:
    """A TGA's pixels. Its header and its extension area say if the spare bits are alpha."""
    pixels, depth, descriptor = np.array(image.convert("RGBA")), data[16], data[17]
    alpha, declared = pixels[..., 3], descriptor & 15 > 0
    if depth == 16 and image.mode == "RGBA":  # Pillow takes a set bit for transparent
        alpha[:] = 255 - alpha if declared and alpha.min() == 0 else 255
    elif not declared and not alpha.any():  # many programs write real alpha and do not declare it
        alpha[:] = 255
    if descriptor >> 6:
        not_read("interleaved rows")
    start = int.from_bytes(data[-26:-22], "little") if data.endswith(b"-XFILE.\0") else 0
    if 0 < start <= len(data) - TGA_EXTENSION.size:
        wide, high, gamma, divisor, table, meaning = TGA_EXTENSION.unpack_from(data, start)
        if wide and high and wide != high:
            not_read("pixels that are not square")
        if gamma and divisor and abs(gamma / divisor - 2.2) > 0.05 and gamma != divisor:
            not_read(f"gamma {gamma / divisor:.2g}")
        if table:
            not_read("the colour correction table")
        if meaning == TGA_PREMULTIPLIED:
            return np.array(Image.frombytes("RGBa", image.size, pixels.tobytes()).convert("RGBA"))
        if meaning < 3:
            alpha[:] = 255
    return pixels


def to_srgb(pixels: Array, image: ImageFile, data: bytes) -> None:
    """Convert `pixels` from the image's ICC profile, and name any other colour space."""
    info = image.info
    if profile := info.get("icc_profile"):
        apply_profile(pixels, image, profile)
    elif image.mode == "CMYK":
        warn("CMYK with no colour profile", "the colours are approximate")
    elif "srgb" not in info:
        if (gamma := info.get("gamma")) and abs(1 / gamma - 2.2) > 0.05:
            not_read(f"gamma {1 / gamma:.2g}")
        primaries = info.get("chromaticity", ())
        if len(primaries) == 8 and not np.allclose(primaries, SRGB_PRIMARIES, atol=0.005):
            not_read("primary colours other than sRGB's")
    at = data.find(b"\0\0\0\4cICP", 0, data.find(b"IDAT")) if image.format == "PNG" else -1
    if at > 0 and not profile and data[at + 8 : at + 10] != b"\1\15":  # the codes for sRGB
        not_read("the cICP colour space")


def apply_profile(pixels: Array, image: ImageFile, profile: bytes) -> None:
    """Convert `pixels` to sRGB. A profile that is sRGB already changes no pixel."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space.strip(), "RGB")
        if (mode == "CMYK") != (image.mode == "CMYK") or (
            mode == "L" and Image.getmodebase(image.mode) == "RGB"
        ):
            raise ImageCms.PyCMSError("the profile is for another kind of image")
        transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        return not_read("a colour profile that is damaged or does not fit the image")
    cube = Image.fromarray((17 * np.indices((16, 16, 16)).T.reshape(64, 64, 3)).astype(np.uint8))
    probe = cube.convert(mode)
    if np.abs(np.array(transform.apply(probe), int) - probe.convert("RGB")).max() > 2:
        stored = image if mode == "CMYK" else Image.fromarray(pixels).convert(mode)
        pixels[..., :3] = transform.apply(stored)
