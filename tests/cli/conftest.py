from typing import NamedTuple

import pytest

from lexsig.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """The cells of the printed table, header first."""
        header, _, *lines = self.out.partition("\n\n")[2].splitlines()
        return [line.split() for line in (header, *lines)]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more, status=0):
        result = Run(main([*line.split(), *map(str, more)]), *capsys.readouterr())
        assert result.status == status, result.err
        return result

    return run


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    return save
