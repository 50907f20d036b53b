"""Sphinx's settings for the manual's site, which `scripts/manual` builds."""

import importlib
import inspect
import re
import sys
from pathlib import Path
from typing import Any

from sphinx.ext.napoleon import GoogleDocstring

import flipstakes

project = "Flipstakes"
release = flipstakes.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_title = f"Flipstakes {release}"
html_show_copyright = html_copy_source = False

myst_heading_anchors = 4
myst_enable_extensions = ["html_image"]

add_module_names = False
autodoc_inherit_docstrings = False
autodoc_member_order = "groupwise"
python_use_unqualified_type_names = True
maximum_signature_line_length = 90
toc_object_entries_show_parents = "hide"


def as_restructured_text(*arguments: Any) -> None:
    """Docstrings quote code as Markdown does. A quoted name becomes a link, if it has an entry."""

    def quoted(found: re.Match[str]) -> str:
        is_name = re.fullmatch(r"[A-Za-z][\w.]*", found[2])
        return (f":py:obj:`{found[2]}`" if is_name else f"``{found[2]}``") + "\\ " * bool(found[3])

    lines = arguments[-1]
    text = re.sub(r"(`+)([^`]+)\1(?=(\w?))", quoted, "\n".join(lines))
    # As an extension, Napoleon would take a field's words before a colon for its type.
    lines[:] = [] if text.startswith("Alias for field") else [*GoogleDocstring(text).lines(), ""]


def public_signature(*arguments: Any) -> tuple[str | None, str | None]:
    """Leaves out a dataclass's private fields, and spells its made defaults as Python can read."""
    signature, returned = arguments[-2:]
    return signature and re.sub(r", _\w+:.*", ")", signature).replace("<factory>", "..."), returned


def find_sources() -> None:
    """Our classes name their public module, but autodoc finds their fields' text by that name."""
    for package in ("othello", "othello.batch", "longshot", "arena"):
        module = importlib.import_module(f"flipstakes.{package}")
        for name in module.__all__:
            getattr(module, name)
    for name, module in list(sys.modules.items()):
        if name.startswith("flipstakes.") and getattr(module, "__file__", "").endswith(".py"):
            source = Path(inspect.getfile(module)).read_text("utf-8")
            for kind in re.findall(r"^class (\w+)", source, re.MULTILINE):
                getattr(module, kind).__module__ = name


def setup(app: Any) -> None:
    find_sources()
    app.connect("autodoc-process-docstring", as_restructured_text)
    app.connect("autodoc-process-signature", public_signature)
