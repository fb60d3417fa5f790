"""Every example in the last release's manual still runs. CI asks for this file by name, as it needs the history."""

import doctest
import re
import shlex
import subprocess

import pytest

from lexsig.cli import main
from tests.test_docs import BLOCK, ROOT

RELEASE = "9d9ab27"


def git(*arguments):
    return subprocess.check_output(["git", "-C", ROOT, *arguments], encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", *git("ls-tree", "--name-only", RELEASE, "docs/").split()])
def test_released_page(page, tmp_path, monkeypatch):
    """What the examples print may differ, as the changelog explains."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in BLOCK.findall(git("show", f"{RELEASE}:{page}")):
        if language == "pycon" and "pyspark" not in block:
            for example in doctest.DocTestParser().get_examples(block):
                if example.exc_msg is None:
                    exec(example.source, names)
        for line in re.findall(r"^\$ (.*)", block, re.MULTILINE):
            is_ours = line.startswith("lexsig ")
            assert (main(shlex.split(line)[1:]) if is_ours else subprocess.call(["bash", "-c", line])) == 0, line
