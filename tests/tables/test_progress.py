import sys
import time

import pytest

from lexsig.core import progress
from lexsig.core.progress import show_progress


@pytest.fixture
def watched(capsys, monkeypatch):
    """Gives what was shown, once it has made standard error a terminal."""

    def shown(work, delay=0.0, terminal=True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
        work()
        out, err = capsys.readouterr()
        assert out == ""
        return err

    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    return shown


def brief_work(**options):
    with show_progress("reading", **options) as display:
        display.advance(3)


def test_the_display_follows_the_work(watched):
    def work():
        with show_progress("reading", 10, " files") as display:
            display.advance(3)
            display.description = "counting"
            time.sleep(0.4)

    shown = watched(work)
    assert "counting" in shown and "3/10" in shown


def test_work_without_a_count_shows_its_time(watched):
    assert "reading [00:0" in watched(brief_work)


def test_nothing_shows_where_it_is_not_wanted(watched, monkeypatch):
    assert watched(brief_work, delay=2.0) == ""
    assert watched(brief_work, terminal=False) == ""
    assert watched(lambda: brief_work(shown=False)) == ""
    monkeypatch.setenv("TQDM_DISABLE", "1")
    assert watched(brief_work) == ""
