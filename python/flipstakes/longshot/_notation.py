"""Reads Long Shot's short texts: the steps of a history, and lists of cards, numbers and marks."""

import re
from collections.abc import Iterable
from typing import Literal

from flipstakes._support.text import shorten


def step_kind(step: str) -> Literal["roll", "correction", "action"]:
    """For a step of `Game.history`, whose first word is a part of the saved format."""
    word = step.partition(" ")[0]
    return "roll" if word == "roll" else "correction" if word == "correct" else "action"


def parse_cards(text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def parse_numbers(field: str, text: str) -> list[int]:
    """Spaces, commas or semicolons separate them, and brackets may surround them."""
    words = re.findall(r"[^\s,;]+", text.strip().strip("[]()"))
    if wrong := [word for word in words if not re.fullmatch(r"[-+]?\d{1,99}", word)]:
        raise ValueError(f"{field} takes whole numbers, not {shorten(wrong[0], 20)!r}")
    return [int(word) for word in words]


def parse_marks(field: str, entries: Iterable[str]) -> dict[int, list[int]]:
    """What stands before each colon is a card, so `1:4,2:7` names two cards."""
    found: dict[int, list[int]] = {}
    for entry in entries:
        stray, *parts = re.split(r"(\d{1,9})\s*[:=]", entry)
        if stray.strip():
            raise ValueError(f"{field} takes CARD:HORSES, as in 5:2,7, not {shorten(entry)!r}")
        for card, horses in zip(parts[::2], parts[1::2], strict=True):
            found.setdefault(int(card), []).extend(parse_numbers(field, horses))
    return found
