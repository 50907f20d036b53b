"""Renders the self-contained HTML pages in `flipstakes/templates`."""

from pathlib import Path

from flipstakes._core import __version__
from flipstakes._support import languages
from flipstakes._support.arguments import instance
from flipstakes._support.wording import _, ngettext, pgettext

_TEMPLATES = Path(__file__).parents[1] / "templates"


def render(template: str, /, *, lang: str = "en", **values: object) -> str:
    """Fills a template, which extends `page.html`. Every value is worded in `lang`, and escaped."""
    import msgspec
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to load, and seldom used

    language = languages.language(instance("lang", lang, str))
    templates = Environment(
        loader=PackageLoader("flipstakes"),
        autoescape=True,
        finalize=language.word,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["word"] = language.word
    encode = msgspec.json.Encoder(enc_hook=language.word).encode
    templates.policies["json.dumps_function"] = lambda value, **options: encode(value).decode()

    def catalogue(*scripts: str) -> object:
        sources = ((_TEMPLATES / name).read_text("utf-8") for name in scripts)
        return languages.for_scripts(language, sources)

    helpers = {"_": _, "ngettext": ngettext, "pgettext": pgettext, "catalogue": catalogue}
    page = templates.get_template(template, globals=helpers)
    return page.render(version=__version__, lang=language.code, **values)
