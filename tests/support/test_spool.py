"""The list that waits in a file."""

import tracemalloc

import pytest

from flipstakes._support.spool import Spool


@pytest.mark.parametrize("count", [0, 1, 64, 65, 1000])
def test_it_reads_like_a_list_also_side_by_side_and_between_appends(count):
    spool = Spool(range(count))
    assert list(zip(spool, spool, strict=True)) == [(each, each) for each in range(count)]
    next(iter(spool), None)
    for each in range(count, count + 100):
        spool.append(each)
    assert (len(spool), list(spool)) == (count + 100, list(range(count + 100)))


def test_it_does_not_keep_its_items_in_memory():
    tracemalloc.start()
    spool = Spool(bytes([number % 256]) * 10_000 for number in range(3000))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < sum(map(len, spool)) / 10
