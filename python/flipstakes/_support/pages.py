"""Renders the self-contained HTML pages in `flipstakes/templates`."""

from flipstakes._core import __version__


def render(template: str, /, **values: object) -> str:
    """Fills a template, which extends `page.html`. Every value is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to load, and seldom used

    templates = Environment(
        loader=PackageLoader("flipstakes"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(version=__version__, **values)
