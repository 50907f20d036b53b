"""States into JSON, in the reader's language, and JSON into commands."""

from functools import cache
from typing import Any

import msgspec

from flipstakes._support.wording import Language, Phrase
from flipstakes.othello import Board, Move


def encode(document: object, language: Language) -> bytes:
    return _encoder(language).encode(document)


def decode(data: bytes, kind: Any) -> Any:
    try:
        return _decoder(kind).decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the request cannot be read: {error}") from None


@cache
def _encoder(language: Language) -> msgspec.json.Encoder:
    def as_text(value: object) -> str:
        if isinstance(value, Phrase):
            return value.worded(language)
        if isinstance(value, Board):
            return value.to_text()
        if isinstance(value, Move):
            return str(value)
        raise NotImplementedError(f"a state cannot hold {type(value).__name__}")

    return msgspec.json.Encoder(enc_hook=as_text)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_move)


def _move(kind: type, value: object) -> Move:
    if kind is not Move or not isinstance(value, str):
        raise TypeError("a move is the name of a square")
    return Move(value)
