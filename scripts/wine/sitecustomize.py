"""Makes Python's clock tick 64 times a second under Wine, as it does on Windows.

Dask reads the clock until it gets the same time five times over, which Wine's fine one never gives.
"""

import functools
import time

# Like the built-in function, and unlike a lambda, a partial does not become a method of a class.
time.time = functools.partial(lambda: time.time_ns() * 64 // 10**9 / 64)
