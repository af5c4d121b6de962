#!/usr/bin/env python3
"""Redraw the icons in resources/packaging. Needs Pillow."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
SIDE = 2048


def draw_icon() -> Image.Image:
    """A piece on the window's accent colour."""
    icon = Image.new("RGBA", (SIDE, SIDE), "#1C675800")
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((96, 96, SIDE - 96, SIDE - 96), radius=420, fill="#1C6758")
    middle = SIDE // 2
    for drop, colour in [(70, "#134A3F"), (14, "#B98D4F"), (-30, "#FBEFD3")]:
        pen.circle((middle, middle + drop), 730, fill=colour)
    pen.circle((middle, middle - 30), 625, outline="#B0261B", width=26)
    font = ImageFont.truetype(RESOURCES / "fonts" / "QiyouPiece.ttf", 860)
    pen.text((middle, middle - 60), "棋", "#B0261B", font, anchor="mm", stroke_width=6)
    return icon


def main() -> None:
    icon, folder = draw_icon(), RESOURCES / "packaging"
    for side in (48, 128, 256):
        icon.resize((side, side), Image.Resampling.LANCZOS).save(folder / f"icon-{side}.png")
    icon.save(folder / "windows" / "qiyou.ico", sizes=[(it, it) for it in (16, 24, 32, 48, 256)])
    icon.save(folder / "macos" / "qiyou.icns")


if __name__ == "__main__":
    main()
