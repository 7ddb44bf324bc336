from collections import Counter
from hashlib import shake_256

from engines.chance import by_lot, shuffled
from tests.support.games import seed


def test_a_shuffle_is_the_documented_sort_by_shake_256():
    noise = shake_256(b"round 1\0" + seed(1)).digest(16 * 5)
    expected = sorted("abcde", key=lambda item: noise[16 * "abcde".index(item) :][:16])
    assert list(shuffled("abcde", seed(1), "round 1")) == expected


def test_every_order_is_about_equally_likely():
    orders = Counter(shuffled("abc", seed(n), "test") for n in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_every_lot_is_about_equally_likely():
    lots = Counter(by_lot(5, seed(n), "test") for n in range(5000))
    assert sorted(lots) == [0, 1, 2, 3, 4]
    assert all(900 < count < 1100 for count in lots.values())
