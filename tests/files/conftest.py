import pytest
from polars.testing import assert_frame_equal

import lexsig


@pytest.fixture
def read(tmp_path):
    """Read text through both readers, which must agree."""

    def read(text, name="counts.csv", **options):
        path = tmp_path / name
        path.write_bytes(text.encode())
        table = lexsig.read_counts(path, **options)
        assert_frame_equal(lexsig.scan_counts(path, **options).collect(), table)
        return table

    return read
