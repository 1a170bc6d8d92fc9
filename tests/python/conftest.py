"""These test the installed wheel, from outside the checkout and with only its environment on the path."""

import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def outside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"))


@pytest.fixture
def command():
    return lambda *arguments, text=None: subprocess.check_output(["touchmove", *arguments], input=text, text=True)


@pytest.fixture
def repository():
    return Path(__file__).parents[2]
