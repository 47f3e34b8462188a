import pytest

from net import limits
from net.errors import Rejected
from net.ratelimit import Bucket, TryLimiter


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("net.ratelimit.monotonic", clock := Clock())
    return clock


def test_a_bucket_allows_a_burst_and_then_its_rate(clock):
    bucket = Bucket(rate=10, burst=5)
    clock.now = 1000  # neither waiting nor refunds save up more than the burst
    bucket.spend(-50)
    bucket.spend(4)
    assert bucket.delay() == 0
    bucket.spend(20)
    assert bucket.delay() == pytest.approx(2)
    clock.now += 2
    assert bucket.delay() == 0


def test_one_address_shuts_out_only_itself_and_only_for_a_while(clock):
    tries = TryLimiter()
    for _ in range(limits.WRONG_TRIES_PER_ADDRESS):
        tries.allow("a")
        tries.record_wrong("a")
    for _ in range(limits.WRONG_TRIES):
        tries.record_wrong("a")
    clock.now = 20
    with pytest.raises(Rejected, match="in 40 s"):
        tries.allow("a")
    tries.allow("b")
    clock.now = limits.WRONG_TRIES_TIME
    tries.allow("a")


def test_many_addresses_share_one_limit():
    tries = TryLimiter()
    for address in range(limits.WRONG_TRIES):
        tries.allow(str(address))
        tries.record_wrong(str(address))
    with pytest.raises(Rejected):
        tries.allow("new")
