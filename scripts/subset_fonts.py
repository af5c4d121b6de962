#!/usr/bin/env python3
"""Rebuild the fonts in resources/fonts from Debian's fonts-noto-cjk and fonts-lxgw-wenkai.

Needs fontTools (Debian: python3-fonttools). Run it when a message gains a rare character;
a test says when.
"""

import re
import string
from collections.abc import Iterator
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
NOTO = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
NOTO_SIMPLIFIED_FACE = 2
WENKAI = Path("/usr/share/fonts/truetype/lxgw-wenkai")
CARVED = "帥仕相傌俥炮兵將士象馬車砲卒楚河漢界棋"
PRAISE = "答对對了过過关關正确確完成好棋胜勝利真棒解开開"


def decodable(encoding: str, first_bytes: range, second_bytes: range) -> Iterator[str]:
    for first in first_bytes:
        for second in second_bytes:
            try:
                yield bytes([first, second]).decode(encoding)
            except UnicodeDecodeError:
                continue


def everyday_characters() -> str:
    """Names and chat need more than our own messages: western Latin, and all of GBK."""
    latin = map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x1B1), *range(0x1EA0, 0x1EFA)])
    punctuation = map(chr, range(0x2010, 0x2028))
    chinese = decodable("gbk", range(0x81, 0xFF), range(0x40, 0xFF))
    messages = (path.read_text(encoding="utf-8") for path in RESOURCES.glob("i18n/*/*.ftl"))
    return "".join([*latin, *punctuation, *chinese, *messages, CARVED])


def brushed_characters() -> str:
    """What is written over the board: the `moment-` messages, and any English."""
    messages = (path.read_text(encoding="utf-8") for path in RESOURCES.glob("i18n/*/*.ftl"))
    moments = re.findall(r"^moment-[\w-]+ = (.*)$", "\n".join(messages), re.MULTILINE)
    return "".join([*moments, string.ascii_letters, " !！", CARVED, PRAISE])


def write_subset(font: TTFont, characters: str, family: str) -> None:
    """Renames the family: the licence reserves WenKai's name, and no installed font may stand in."""
    subsetter = subset.Subsetter(
        subset.Options(hinting=False, layout_features=["kern"], notdef_outline=True)
    )
    subsetter.populate(text=characters)
    subsetter.subset(font)
    compact = family.replace(" ", "")
    names = {1: family, 2: "Regular", 3: compact, 4: family, 6: compact}
    for name_id, name in names.items():
        font["name"].removeNames(nameID=name_id)
        font["name"].setName(name, name_id, 3, 1, 0x409)
    font["OS/2"].usWeightClass = 400
    font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~0x20 | 0x40
    font["head"].macStyle = 0
    suffix = "otf" if "CFF " in font else "ttf"
    font.save(RESOURCES / "fonts" / f"{compact}.{suffix}")


def main() -> None:
    sans = TTFont(NOTO, fontNumber=NOTO_SIMPLIFIED_FACE, recalcTimestamp=False)
    write_subset(sans, everyday_characters(), "Qiyou Sans")
    for weight, characters, family in [
        ("Bold", brushed_characters(), "Qiyou Piece"),
        ("Regular", CARVED, "Qiyou River"),
    ]:
        brush = TTFont(WENKAI / f"LXGWWenKai-{weight}.ttf", recalcTimestamp=False)
        write_subset(brush, characters, family)


if __name__ == "__main__":
    main()
