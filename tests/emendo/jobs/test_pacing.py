from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from emendo.errors import Postponed
from emendo.jobs.pacing import allowance


@pytest.fixture
def clock(db, monkeypatch):
    def set_to(hour, minute=0):
        moment = datetime(2030, 5, 1, hour, minute, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        return moment

    return set_to


def test_a_minutes_allowance_is_shared_out_and_comes_again(clock, settings):
    settings.EMENDO_REDO_PER_MINUTE = 5
    began = clock(12)
    assert [allowance(3), allowance(3)] == [3, 2]
    with pytest.raises(Postponed) as wait:
        allowance(1)
    assert wait.value.until == began + timedelta(minutes=1)
    clock(12, 1)
    assert allowance(9) == 5


@pytest.mark.parametrize(
    ("window", "hour", "wait"),
    [((22, 6), 23, 0), ((22, 6), 5, 0), ((22, 6), 6, 16), ((1, 5), 1, 0), ((1, 5), 7, 18)],
)
def test_work_waits_for_the_off_peak_window(clock, settings, window, hour, wait):
    settings.EMENDO_REDO_WINDOW = tuple(map(time, window))
    now = clock(hour)
    try:
        allowance(1)
        until = now
    except Postponed as postponed:
        until = postponed.until
    assert until - now == timedelta(hours=wait)
