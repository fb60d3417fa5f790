import pytest

from lexsig.corpus import blocks


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, contents):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    return write


@pytest.fixture
def batch_bytes(monkeypatch):
    def set_size(size):
        monkeypatch.setattr(blocks, "CHUNK_BYTES", size)
        monkeypatch.setattr(blocks, "BATCH_BYTES", size)

    return set_size
