"""The language of a request."""

from functools import cache
from pathlib import Path

from starlette.requests import Request

from flipstakes._support import languages
from flipstakes._support.wording import ENGLISH, Language
from flipstakes.web.encoding import encode

STATIC = Path(__file__).with_name("static")
SHARED = STATIC.parents[1] / "templates" / "shared"


def language_of(request: Request, default: Language | None) -> Language:
    """The page's own choice goes first, then `default`, and then the browser's wishes."""
    if chosen := request.query_params.get("lang"):
        return languages.language(chosen)
    return default or wished_by(request)


def wished_by(request: Request) -> Language:
    """Browsers list their languages in order, so the weights add nothing."""
    wishes = request.headers.get("accept-language", "")[:200].split(",")
    return languages.preferred(each.partition(";")[0].strip() for each in wishes)


@cache
def page_catalogue(language: Language) -> bytes:
    """For `static/words.js`."""
    scripts = [] if language is ENGLISH else [*STATIC.rglob("*.js"), *SHARED.glob("*.js")]
    catalogue = languages.for_scripts(language, (path.read_text("utf-8") for path in scripts))
    return encode(catalogue | {"languages": languages.codes()}, language)
