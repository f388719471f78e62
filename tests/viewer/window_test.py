"""Drives the real window under Xvfb. Usage: window_test.py REEVE_VIEW REEVE [unittest's arguments]"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from desktop import Screen, Status, Tile, Viewer

VIEWER, REEVE = (os.path.abspath(path) for path in sys.argv[1:3])

# In a map file @ becomes water. The islet is where the players would start.
SEA = ["..." + "@" * 13] * 2 + ["@" * 16] * 9
MEADOW = ["." * 16] * 11


def tiles(status: Status) -> list[Tile]:
    return [unit["tile"] for unit in status["units"]]


def says(status: Status, words: str) -> bool:
    return any(words in fact for fact in status["facts"])


class Window(unittest.TestCase):
    screen: Screen

    @classmethod
    def setUpClass(cls) -> None:
        cls.screen = Screen()
        cls.addClassCleanup(cls.screen.close)

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *arguments: str) -> Viewer:
        viewer = Viewer(VIEWER, self.screen, self.folder, "--paused", *arguments)
        self.addCleanup(viewer.close)
        viewer.settled()
        return viewer

    def start_on(self, rules: str, rows: list[str], players: int = 1) -> Viewer:
        """With nothing on the map, at the highest speed."""
        header = f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n"
        (self.folder / "drawn.map").write_text(header + "\n".join(rows) + "\n")
        (self.folder / "bare.toml").write_text(f'format = 1\nrules = "{rules}"\nturns = 100000\ncities = 0\n')
        viewer = self.start("bare.toml", "--map", "drawn.map", "--players", str(players))
        viewer.key(*["equal"] * 3)
        return viewer

    def place(self, viewer: Viewer, piece: str, *places: Tile) -> None:
        viewer.key("3")
        viewer.press(piece)
        for place in places:
            viewer.click(place)
        viewer.key("1")
        viewer.until(lambda status: all(place in tiles(status) + status["cities"] for place in places))

    def test_a_player_plans_a_room_sets_a_priority_and_drafts_a_colonist(self) -> None:
        viewer = self.start("colony", "--units", "1")
        colonist = tiles(viewer.status)[0]
        corner = [colonist[0] - 2, colonist[1] - 1]
        viewer.key("6")
        viewer.press("cancel")
        viewer.drag([corner[0] - 8, corner[1] - 7], [corner[0] + 8, corner[1] + 7])
        viewer.press("wooden wall")
        viewer.drag(corner, [corner[0] - 3, corner[1] + 2])
        viewer.key("1")
        viewer.click(corner)
        viewer.until(lambda status: says(status, "no plank, because there is no sawbench"))
        viewer.key("Tab")
        viewer.press("mine +")
        viewer.press("Draft")
        viewer.until(lambda status: says(status, "drafted"))
        goal = [colonist[0] + 2, colonist[1] + 1]
        viewer.click(goal, 3)
        viewer.key(*["equal"] * 3, "space")
        viewer.until(lambda status: tiles(status) == [goal])
        viewer.key("space", "ctrl+s")
        viewer.enter("colony.toml")
        viewer.settled(lambda status: (self.folder / "colony.toml").exists())
        self.assertIn("mine = 1 }", (self.folder / "colony.toml").read_text())

    def test_two_ships_sent_across_each_others_paths_both_arrive(self) -> None:
        viewer = self.start_on("fleet", SEA)
        self.place(viewer, "galley", [4, 6], [7, 3])
        viewer.click([4, 6])
        reach = viewer.until(lambda status: status["range"])["range"]
        self.assertIn([12, 6], reach)
        self.assertNotIn([13, 6], reach)
        for tile in [10, 6], [7, 3], [7, 9]:
            viewer.click(tile)
        viewer.until(lambda status: [unit["tasks"] for unit in status["units"]] == [[[10, 6]], [[7, 9]]])
        viewer.key("space")
        viewer.until(lambda status: tiles(status) == [[10, 6], [7, 9]])

        # They sail on while a group is selected, sent, and given a second waypoint.
        viewer.drag([5, 4], [12, 10])
        viewer.until(lambda status: len(status["selected"]) == 2)
        viewer.key("space")
        viewer.click([13, 2], button=3)
        viewer.xdotool("keydown", "shift", "mousemove", *viewer.point([2, 9]), "click", 1, "keyup", "shift")
        viewer.until(lambda status: all(unit["tasks"] == [[13, 2], [2, 9]] for unit in status["units"]))
        viewer.key("space")
        done = viewer.until(lambda status: not any(unit["tasks"] for unit in status["units"]))
        self.assertIn([2, 9], tiles(done))

    def test_a_wall_reroutes_a_path_and_survives_undo_redo_save_and_open(self) -> None:
        viewer = self.start_on("homeland", MEADOW)
        bare = viewer.status["hash"]
        viewer.key("5")
        viewer.drag([3, 5], [12, 5])
        straight = [[x, 5] for x in range(3, 13)]
        viewer.until(lambda status: status["path"] == straight)

        viewer.key("2")
        viewer.press("ocean")
        viewer.drag([8, 0], [8, 8])
        walled = viewer.settled(lambda status: [8, 9] in status["path"] or [8, 10] in status["path"])
        self.assertEqual(walled["path"][-1], [12, 5])
        viewer.key("ctrl+z")
        viewer.until(lambda status: status["path"] == straight and status["hash"] == bare)
        viewer.key("ctrl+y")
        viewer.until(lambda status: status["hash"] == walled["hash"])

        viewer.key("ctrl+q")
        viewer.until(lambda status: status["dialog"] == "unsaved")
        viewer.press("Save them")
        viewer.enter("walled.toml")
        self.assertEqual(viewer.process.wait(60), 0)
        report = subprocess.check_output([REEVE, "run", self.folder / "walled.toml", "--turns", "0", "--json"])
        self.assertEqual(json.loads(report)["hash"], walled["hash"])

        viewer = self.start("maze", "--size", "11x11")
        viewer.key("ctrl+o")
        viewer.enter("absent.toml")
        self.assertEqual(viewer.until(lambda status: "absent.toml:" in status["notice"])["scenario"], "maze")
        viewer.key("ctrl+o")
        viewer.enter("walled.toml")
        viewer.until(lambda status: status["hash"] == walled["hash"] and not status["unsaved"])

    def test_a_ship_sinks_the_one_it_is_sent_against_around_a_new_wall(self) -> None:
        viewer = self.start_on("fleet", ["." * 16] + ["@" * 16] * 10, players=2)
        self.place(viewer, "cutter", [3, 4])
        viewer.press("Player 2")
        self.place(viewer, "cog", [12, 4])
        viewer.press("Player 1")
        viewer.click([3, 4])
        viewer.click([12, 4])
        viewer.click([3, 4])
        viewer.until(lambda status: status["routes"] and [8, 4] in status["routes"][0])
        viewer.key("2")
        viewer.press("mountains")
        viewer.drag([8, 1], [8, 9])
        viewer.until(lambda status: [8, 10] in status["routes"][0])
        viewer.key("space")
        self.assertEqual(viewer.until(lambda status: len(status["units"]) == 1)["units"][0]["owner"], 0)

    def test_a_worker_obeys_by_hand_and_goes_back_to_automation(self) -> None:
        viewer = self.start_on("homeland", MEADOW)
        self.place(viewer, "city", [8, 5])
        self.place(viewer, "worker", [3, 5])
        viewer.click([3, 5])
        viewer.click([4, 8], button=3)
        viewer.press("road, 3 turns")
        viewer.until(lambda status: says(status, "by hand") and says(status, "road at 4,8"))
        viewer.click([9, 5], button=3)
        viewer.press("Lock this tile")
        viewer.key("space")
        viewer.until(lambda status: status["units"][0]["tile"] == [4, 8] and not status["units"][0]["tasks"])
        viewer.key("a")
        busy = viewer.until(lambda status: status["units"][0]["tasks"] and says(status, "for Ashford"))
        self.assertNotIn([9, 5], busy["units"][0]["tasks"])
        viewer.click([4, 8])
        viewer.until(lambda status: says(status, "Has: road"))

    def test_a_person_takes_a_seat_builds_a_harvester_and_plays_a_war_to_its_end(self) -> None:
        viewer = self.start("skirmish", "--moves", "8", "--size", "18x18", "--commanders", "turtle,rush")
        viewer.key(*["equal"] * 3)
        x, y = viewer.status["cities"][0]
        deposit = [x, y + 1]
        viewer.key("2")
        for paint in "plains", "metal":
            viewer.press(paint)
            viewer.click(deposit)
        viewer.key("1")
        viewer.press("Take this seat")
        viewer.press("worker 50")
        viewer.press("End turn")
        viewer.until(lambda status: says(status, "Played by: you") and says(status, "Actions: "))
        worker = next(unit for unit in viewer.status["units"] if unit["owner"] == 0)
        viewer.click([x - 0.72, y - 0.14])
        viewer.until(lambda status: status["selected"] == [worker["id"]])
        viewer.click(deposit, button=3)
        viewer.press("Build a harvester, 75 metal")
        viewer.key(*["Return"] * 4)
        viewer.click(deposit)
        viewer.until(lambda status: says(status, "Gives: "))
        viewer.key("space")
        self.assertFalse(viewer.until(lambda status: " has won" in status["notice"])["playing"])

    def test_scrubbing_and_side_by_side_agree_with_the_command(self) -> None:
        options = ["--size", "20x14", "--cities", "2", "--effort", "low", "--turns", "12"]

        def report(*more: str) -> Status:
            answer: Status = json.loads(subprocess.check_output([REEVE, "run", *options[:-2], "--json", *more]))
            return answer

        viewer = self.start(*options)
        viewer.key(*["equal"] * 4, "space")
        viewer.until(lambda status: status["turn"] == 12 and not status["playing"])
        viewer.press("Turn")
        self.assertEqual(viewer.until(lambda status: status["turn"] == 6)["hash"], report("--turns", "6")["hash"])
        viewer.key("c", "space")
        ended = viewer.until(lambda status: status["turn"] == 12 and len(status["output"]) == 2)
        for output, method in zip(ended["output"], ["staged", "planned"]):
            self.assertEqual(output, report("--turns", "12", "--workers", method)["totals"]["output"])
        viewer.key("Home", "t")
        viewer.until(lambda status: status["seed"] == 2 and status["playing"])

    def test_a_changed_rules_file_is_reloaded_and_a_broken_one_loses_nothing(self) -> None:
        rules = self.folder / "rules.toml"
        good = 'format = 1\nextends = "homeland"\n'
        rules.write_text(good)
        viewer = self.start_on("rules.toml", MEADOW)
        self.place(viewer, "worker", [3, 5])
        viewer.click([3, 5])
        before = viewer.until(lambda status: says(status, "Moves: 1 a turn"))
        rules.write_text(good + '[[unit]]\nname = "worker"\nmoves = "many"\n')
        self.assertEqual(viewer.until(lambda status: "rules.toml:5" in status["rules_error"])["hash"], before["hash"])
        rules.write_text(good + '[[unit]]\nname = "worker"\nmoves = 3\n')
        viewer.until(lambda status: not status["rules_error"] and "reloaded" in status["notice"])
        viewer.click([3, 5])
        viewer.until(lambda status: says(status, "Moves: 3 a turn"))

    def test_saved_traffic_and_scouts_are_stepped_asked_and_saved(self) -> None:
        fixtures = Path(__file__).resolve().parent.parent / "fixtures" / "v2"
        viewer = self.start(str(fixtures / "traffic.toml"))
        first = viewer.until(lambda status: status["screening"])["screening"]
        viewer.xdotool("mousemove", *map(round, first["units"][5]["at"]), "mousedown", 1, "mouseup", 1)
        viewer.until(lambda status: status["screening"]["selected"] == 5)
        viewer.key(*["Return"] * 21, "comma", "ctrl+s")
        viewer.enter("shown.toml")
        viewer.until(lambda status: (self.folder / "shown.toml").exists())
        subprocess.run([REEVE, "step", fixtures / "traffic.toml", "--ticks", "20", "--save", self.folder / "run.toml"],
                       check=True, capture_output=True)
        self.assertEqual((self.folder / "shown.toml").read_text(), (self.folder / "run.toml").read_text())
        viewer.key("Home")
        viewer.until(lambda status: status["screening"]["units"] == first["units"])
        viewer.key("ctrl+o")
        viewer.enter(str(fixtures / "scouts.toml"))
        viewer.until(lambda status: status["screening"]["kind"] == "scouts")
        viewer.key("space")
        viewer.until(lambda status: status["screening"]["tick"] > 3)
        viewer.press("Close")
        viewer.until(lambda status: status["screening"] is None)

    def test_bad_arguments_and_a_missing_display_are_refused(self) -> None:
        blind = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "SDL" not in key}
        blind["XDG_RUNTIME_DIR"] = str(self.folder)
        for argument, cause in ("homland", "homeland"), ("--overlay=path", "paths"), ("maze", "open a window"):
            ran = subprocess.run([VIEWER, argument], env=blind, capture_output=True, text=True, timeout=60)
            self.assertEqual(ran.returncode, 2)
            self.assertIn(cause, ran.stderr)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
