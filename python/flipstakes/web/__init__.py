"""The page in the browser: a view of `_session`, served from this machine. It holds no rule."""

from flipstakes.web.server import serve

__all__ = ["serve"]
