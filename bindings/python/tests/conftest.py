import os
from pathlib import Path

import pytest

import reeve


@pytest.fixture
def root():
    return Path(os.environ["REEVE_ROOT"])


@pytest.fixture
def game():
    return reeve.Game("homeland", seed=7)


@pytest.fixture
def plain():
    return reeve.Map(reeve.Grid(width=6, height=4))
