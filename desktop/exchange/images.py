"""Pictures from outside. Each is measured from its header before any of it is unpacked."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from desktop.errors import Refusal
from desktop.exchange.codec import Malformed
from desktop.exchange.documents import naming

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURE_BYTES = 48 * 2**20
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 16_384
STORED_FORMATS = ("PNG", "JPEG")
# Named, because some of Pillow's other formats run outside programs.
COMMON_FORMATS = (*STORED_FORMATS, "GIF", "BMP", "WEBP", "TIFF", "TGA")
_EXIF_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Picture:
    base64: str = field(repr=False)
    width: int
    height: int


def read_picture(path: Path) -> Picture:
    """A picture file, upright, as a PNG or JPEG."""
    from PIL import ImageOps

    with naming(path):
        content = read_regular_file(path, MOST_PICTURE_BYTES)
        with opened(content) as image:
            image.load()
            upright = image.getexif().get(_EXIF_ORIENTATION, 1) == 1
            if image.format in STORED_FORMATS and upright and image.mode != "CMYK":
                return Picture(base64.b64encode(content).decode(), *image.size)
            # A camera's JPEG with a preview inside is called MPO.
            photograph = image.format in ("JPEG", "MPO")
            turned = in_colour(ImageOps.exif_transpose(image))
        content = b"" if photograph else encoded(turned)
        if photograph or (len(content) > MOST_PICTURE_BYTES and turned.getchannel("A").getextrema() == (255, 255)):
            content = encoded(turned.convert("RGB"), "JPEG")
        if len(content) > MOST_PICTURE_BYTES:
            raise Malformed(f"once stored it is over the limit of {MOST_PICTURE_BYTES // 2**20} MB")
        return Picture(base64.b64encode(content).decode(), *turned.size)


def check_picture(base64_text: str) -> None:
    """Refuse an embedded background that is not a whole PNG or JPEG within the limits."""
    if len(base64_text) // 4 * 3 > MOST_PICTURE_BYTES:
        raise Malformed(f"the background picture: it is over the limit of {MOST_PICTURE_BYTES // 2**20} MB")
    try:
        with opened(base64.b64decode(base64_text, validate=True), STORED_FORMATS) as image:
            image.load()
    except ValueError:
        raise Malformed("the background picture: it is not valid base64") from None
    except Refusal as refusal:
        raise Malformed(f"the background picture: {refusal}") from None


@contextmanager
def opened(content: bytes, formats: tuple[str, ...] = COMMON_FORMATS) -> Iterator["Image"]:
    """A picture of an allowed size, not yet unpacked. Damage found while it is in use is a refusal too."""
    from PIL import Image, UnidentifiedImageError

    limit = f"the limit of {MOST_PIXELS // 10**6} million pixels and {LONGEST_SIDE} a side"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=formats)
        if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
            raise Malformed(f"at {image.width}×{image.height} it is over {limit}")
        yield image
    except Image.DecompressionBombError:
        raise Malformed(f"it is over {limit}") from None
    except UnidentifiedImageError:
        raise Malformed(f"it is not a {', '.join(formats[:-1])} or {formats[-1]} picture") from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        raise Malformed(f"it is damaged ({error})") from None


def in_colour(image: "Image") -> "Image":
    if image.mode.startswith("I;16"):
        # Pillow would clip 16-bit greys to white.
        image = image.convert("I").point(lambda grey: grey / 256)
    return image.convert("RGBA")


def encoded(image: "Image", kind: str = "PNG") -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=92, compress_level=3)
    return buffer.getvalue()


def read_regular_file(path: Path, most_bytes: int) -> bytes:
    """Pipes and devices are refused unopened, since reading one may never end."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refusal("it is not a regular file")
        if size > most_bytes:
            raise Malformed(f"it is over the limit of {most_bytes // 2**20} MB")
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise Refusal("cannot be read: no file can have such a name") from None
