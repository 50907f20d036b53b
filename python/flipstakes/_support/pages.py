"""Renders the self-contained HTML pages in `flipstakes/templates`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from flipstakes._core import __version__

_TEMPLATES = Environment(
    loader=PackageLoader("flipstakes"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **values: object) -> str:
    """Fills a template, which extends `page.html`. Every value is escaped."""
    return _TEMPLATES.get_template(template).render(version=__version__, **values)
