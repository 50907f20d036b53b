"""Helpers that know neither game. Any part of the package may import them."""
