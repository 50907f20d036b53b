"""Seeds that are made from other seeds."""

import hashlib
from collections.abc import Iterable


def derive_seed(*parts: int | str) -> int:
    """A 64-bit seed that depends on nothing but `parts`, on any machine and Python."""
    text = "/".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


def shuffled(texts: Iterable[str], seed: int) -> tuple[str, ...]:
    """In the order of `derive_seed(seed, text)`, found in a fraction of the time."""
    start = hashlib.blake2b(f"{seed}/".encode(), digest_size=8)

    def key(text: str) -> bytes:
        (digest := start.copy()).update(text.encode())
        return digest.digest()

    return tuple(sorted(texts, key=key))
