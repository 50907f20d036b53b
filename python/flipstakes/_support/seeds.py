"""Seeds that are made from other seeds."""

import hashlib


def derive_seed(*parts: int | str) -> int:
    """A 64-bit seed that depends on nothing but `parts`, on any machine and Python."""
    text = "/".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
