"""Benchmarks, one `bench_TOPIC.py` a topic.

A topic's `ratios()` yields its comparisons for `python -m benches`, and its `test_` functions are
its pytest-benchmark suite, for `pytest benches`.
"""
