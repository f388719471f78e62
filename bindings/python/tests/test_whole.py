"""The installed package beside the native library, reeve.h, the manual and the examples."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import reeve

HASHES = [line.split() for line in Path("hashes.txt").read_text().splitlines()]
SVG = "{http://www.w3.org/2000/svg}"


def printed_by(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("scenario, seed, turns, native", HASHES)
def test_a_game_has_the_native_hash(scenario, seed, turns, native):
    game = reeve.Game(scenario, seed=int(seed))
    for _ in range(int(turns)):
        game.step()
    assert f"{game.hash():016x}" == native


def test_every_scenario_has_a_hash():
    assert sorted(line[0] for line in HASHES) == sorted(reeve.builtin_names("scenarios"))


def test_every_function_of_the_header_is_called_by_the_package(root):
    header = (root / "include/reeve/reeve.h").read_text()
    # A struct's defaults are those of its dataclass.
    wanted = {name for name in re.findall(r"^REEVE_API .*?\breeve_(\w+)\(", header, re.M) if not name.endswith("_init")}
    source = "".join(path.read_text() for path in Path(reeve.__file__).parent.glob("*.py"))
    assert len(wanted) > 200
    assert wanted - set(re.findall(r"\b_c\.(\w+)", source)) == set()
    assert reeve.version() == reeve.API_VERSION


def test_the_manual_prints_what_it_says(root, tmp_path):
    programs = re.findall(r"(.*?)```text\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    assert len(programs) >= 4
    for before, expected in programs:
        (tmp_path / "manual.py").write_text("".join(re.findall(r"```python\n(.*?)```", before, re.S)))
        assert printed_by(tmp_path / "manual.py") == expected


def test_the_shire_is_developed(root):
    picture = root / "build/python/shire.svg"
    report = printed_by("examples/shire.py", picture)
    farms, mines = re.match(r"By day 40: (\d+) farms and (\d+) mines", report).groups()
    assert 3 * int(farms) + 5 * int(mines) > 60
    assert "Cookham" in "".join(ElementTree.parse(picture).getroot().itertext())


def test_the_balance_study_plots(tmp_path):
    lines = printed_by("examples/balance.py", tmp_path / "plot.png", "2").splitlines()
    assert [line.count("%") for line in lines] == [6, 6, 6]
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_names_stay_text_in_a_picture(game):
    game.set_city_name(game.cities()[0].id, "<b>&\x01")
    texts = ElementTree.fromstring(game._repr_svg_()).iter(f"{SVG}text")
    assert any("<b>&" in text.text for text in texts)


def test_maps_and_traffic_show_in_a_notebook(plain):
    traffic = reeve.Traffic(plain)
    traffic.put(reeve.Mover(id=1, tile=(1, 1)))
    assert 0 < len(ElementTree.fromstring(plain._repr_svg_())) < len(ElementTree.fromstring(traffic._repr_svg_()))


def test_tiny_tiles_are_one_image_of_their_colours():
    import base64
    import io

    from matplotlib import image

    picture = reeve.Picture()
    picture.draw_world(reeve.Game("homeland", width=200, height=150), reeve.View(width=300, height=250))
    shape = next(shape for shape in picture.shapes() if shape.kind == "image")
    data = ElementTree.fromstring(picture.svg()).find(f"{SVG}image").get("href").partition(",")[2]
    decoded = (255 * image.imread(io.BytesIO(base64.b64decode(data)))).round().astype(int)
    assert (decoded @ [65536, 256, 1]).ravel().tolist() == picture.pixels(shape.content).tolist()
