"""The program in the wheel, the docs' examples, and the types."""

import importlib.metadata
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

import touchmove

EXAMPLES = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/python.md").read_text(), re.DOTALL)


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True)


def test_it_needs_no_other_package_and_is_one_version(command):
    assert not importlib.metadata.requires("touchmove")
    assert command("--version") == python("-m", "touchmove", "--version") == f"touchmove {touchmove.__version__}\n"
    assert not Path(touchmove.engine_path()).read_bytes().startswith(b"#!")


@pytest.mark.parametrize(
    ("code", "printed"), list(zip(EXAMPLES, ["allows Qh4#", "illegal move", r"b.pgn +0\.", "1-0|0-1|1/2"], strict=True))
)
def test_the_docs_examples_run(code, printed):
    Path("games").mkdir()
    Path("games/a.pgn").write_text("1. e4 c5 *")
    Path("games/b.pgn").write_text("1. e4 h5 2. d4 *")
    Path("example.py").write_text(code)
    assert re.search(printed, python("example.py"))


def test_it_trains(command, repository):
    command("train", repository / "data", "--arch=paper", "--epochs=1", "--out=own.safetensors")
    assert touchmove.hint({"moves": ["e4"]}, model=touchmove.Model("own.safetensors"), depth=4).pieces


def test_it_opens_the_app():
    command = [touchmove.engine_path(), "app", "--no-open", "--port=0", "--data=data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as app:
        try:
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(app.stdout.readline().decode())
            assert b"<title>Touchmove" in page.read()
        finally:
            app.kill()


def test_the_stubs_fit_the_module_and_type_a_callers_code():
    python("-m", "mypy.stubtest", "touchmove._native")
    calls = ['predict("fen")', "predict([chess.Board(), {'elo': 9}])", "hint(chess.Board()).cp"]
    code = "import chess, touchmove\n" + "".join(f"reveal_type(touchmove.{call})\n" for call in calls)
    found = re.findall(r'type is "(.*)"', python("-m", "mypy", f"--cache-dir={os.devnull}", "-c", code))
    assert [re.sub(r"[\w.]+\.", "", each) for each in found] == ["Forecast", "list[Forecast]", "int | None"]
