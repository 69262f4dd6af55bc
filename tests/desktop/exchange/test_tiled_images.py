import struct
import zlib

import pytest
from PIL import Image

from desktop.errors import Refusal
from desktop.exchange.images import check_picture, read_picture
from tests.desktop.exchange.tiled_fixtures import in_base64, picture_of


@pytest.mark.parametrize("ending", ["png", "jpg", "gif", "bmp", "webp", "tiff", "tga"])
def test_common_formats_are_stored_as_png_or_jpeg(tmp_path, ending):
    Image.new("RGB", (6, 4), "red").save(path := tmp_path / f"sky.{ending}")
    picture = read_picture(path)
    check_picture(picture.base64)
    assert (picture.width, picture.height) == (6, 4)
    assert picture_of(picture.base64).format == ("JPEG" if ending == "jpg" else "PNG")


def test_a_photograph_is_turned_upright(tmp_path):
    image, exif = Image.new("RGB", (32, 16)), Image.Exif()
    image.paste("white", (0, 0, 16, 16))
    # Orientation 6 is a quarter turn clockwise, which brings the left to the top.
    exif[0x0112] = 6
    image.save(path := tmp_path / "photo.jpg", exif=exif)
    stored = picture_of(read_picture(path).base64)
    assert stored.size == (16, 32) and stored.getpixel((8, 4))[0] > 240 and 0x0112 not in stored.getexif()


def test_sixteen_bit_greys_keep_their_shade(tmp_path):
    Image.new("I;16", (2, 2), 0x8000).save(path := tmp_path / "deep.tiff")
    assert picture_of(read_picture(path).base64).getpixel((0, 0)) == (128, 128, 128, 255)


def test_bad_pictures_are_refused(tmp_path):
    Image.effect_noise((40, 40), 50).save(path := tmp_path / "sky.png")
    good = path.read_bytes()

    def claiming(side):
        header = b"IHDR" + struct.pack(">II", side, side) + good[24:29]
        return good[:12] + header + struct.pack(">I", zlib.crc32(header)) + good[33:]

    for content, cause in (
        (b"words", "not a PNG"),
        (good[:200], "damaged"),
        (claiming(7000), "over the limit"),
        (claiming(90000), "over the limit"),
    ):
        path.write_bytes(content)
        with pytest.raises(Refusal, match=f"sky.png: .*{cause}"):
            read_picture(path)
        with pytest.raises(Refusal, match=cause):
            check_picture(in_base64(content))


def test_an_embedded_background_is_png_or_jpeg(tmp_path):
    Image.new("RGB", (2, 2)).save(path := tmp_path / "sky.gif")
    with pytest.raises(Refusal, match="not a PNG or JPEG"):
        check_picture(in_base64(path.read_bytes()))
    with pytest.raises(Refusal, match="base64"):
        check_picture("é!")
