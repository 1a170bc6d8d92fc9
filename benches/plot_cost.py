"""Plots the table under "Accuracy against cost" in docs/measurements.md.

Usage: plot_cost.py < docs/measurements.md > docs/accuracy-against-cost.svg
"""

import html
import math
import sys
from collections.abc import Iterator
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 60, 620, 20, 320
OURS, THEIRS = "#1f6feb", "#bc4c00"


class Point(NamedTuple):
    name: str
    milliseconds: float | None
    percent: float
    is_published: bool


def read_points(markdown: str) -> Iterator[Point]:
    section = markdown.split("### Accuracy against cost")[1].split("\n#")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")]
    for name, games, cost, share in ([cell.strip() for cell in row] for row in rows[2:]):
        yield Point(name, float(cost) if cost else None, float(share.rstrip("%")), games == "Other games")


def x_of(milliseconds: float) -> int:
    return round(LEFT + (RIGHT - LEFT) * math.log10(milliseconds / 0.03) / 4)


def y_of(percent: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * (percent - 52) / 12)


def text(x: int, y: int, words: str, anchor: str = "middle", colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{html.escape(words)}</text>'


def axes() -> Iterator[str]:
    for percent in range(52, 65, 2):
        yield f'<path d="M{LEFT} {y_of(percent)}H{RIGHT}" stroke="#ddd"/>'
        yield text(LEFT - 8, y_of(percent) + 4, f"{percent}%", "end")
    for milliseconds in (0.1, 1, 10, 100):
        yield f'<path d="M{x_of(milliseconds)} {TOP}V{BOTTOM}" stroke="#ddd"/>'
        yield text(x_of(milliseconds), BOTTOM + 18, str(milliseconds))
    yield text((LEFT + RIGHT) // 2, BOTTOM + 40, "Moves named, against milliseconds a position")


def mark(point: Point) -> Iterator[str]:
    colour = THEIRS if point.is_published else OURS
    name = f"{point.name} (other games)" if point.is_published else point.name
    y = y_of(point.percent)
    if point.milliseconds is None:
        yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="{colour}" stroke-dasharray="5"/>'
        yield text(LEFT + 6, y - 6, name, "start", colour)
    else:
        yield f'<circle cx="{x_of(point.milliseconds)}" cy="{y}" r="4" fill="{colour}"/>'
        # Our own line rises to the right, so its labels keep below it.
        yield text(x_of(point.milliseconds), y + 20, name, "middle" if point.is_published else "start", colour)


def main() -> None:
    points = list(read_points(sys.stdin.read()))
    ours = [f"{x_of(cost)},{y_of(percent)}" for _, cost, percent, is_published in points if cost and not is_published]
    print('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 370" font-family="sans-serif" font-size="12">')
    print('<rect width="680" height="370" fill="white"/>', *axes(), sep="\n")
    print(f'<polyline points="{" ".join(ours)}" fill="none" stroke="{OURS}" stroke-width="2"/>')
    print(*(line for point in points for line in mark(point)), "</svg>", sep="\n")


if __name__ == "__main__":
    main()
