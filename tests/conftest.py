import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of right values."""
    return Path(__file__).parent / "reference"


@pytest.fixture(scope="session")
def outside():
    """A folder of other people's corpora and score files, which cannot be shipped with the project."""
    folder = os.environ.get("LEXSIG_OUTSIDE")
    if not folder or not Path(folder).is_dir():
        pytest.skip("LEXSIG_OUTSIDE does not name the folder of third-party files")
    return Path(folder)
