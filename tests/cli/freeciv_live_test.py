"""Plays `reeve freeciv` against the real server, with a stand-in for the client and with the real one.

Usage: freeciv_live_test.py REEVE SERVER_ROOT [unittest's arguments]
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import unittest
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "bench/freeciv"), str(ROOT / "tests/viewer")]

from desktop import Screen  # noqa: E402
from live import AUTOMATE, CAPABILITIES, PATIENCE_S, PHASE_DONE, Client, Sandbox, report_of  # noqa: E402
from saves import Map, Row, Save  # noqa: E402
from server import Server  # noqa: E402

REEVE, SERVER = Path(sys.argv[1]).resolve(), Server(Path(sys.argv[2]).resolve())
VERSION = SERVER.version or ""
GTK_CLIENT = Path("/usr/games/freeciv-gtk3.22")
SKIPPED = 77
NEW_GAME = """rulesetdir classic
set gameseed 3
set mapseed 3
set size 1
set aifill 1
set huts 0
set barbarians DISABLED
set animals 0
set startcity enabled
set startunits "ww"
"""


def wait_until(holds: Callable[[], object], meanwhile: Callable[[], object] = lambda: time.sleep(0.05)) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError("it did not happen")
        meanwhile()


def children_of(process: subprocess.Popen[str]) -> list[int]:
    def parent(stat: Path) -> int:
        try:
            return int(stat.read_text().rpartition(")")[2].split()[1])
        except OSError:
            return 0
    return [int(stat.parent.name) for stat in Path("/proc").glob("[0-9]*/stat") if parent(stat) == process.pid]


def is_alive(process: int) -> bool:
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def is_busy(unit: Row) -> bool:
    return unit["activity"] != 0 or unit["orders_length"] != 0


def has_changed(before: Save, after: Save) -> bool:
    """Whether some land has."""
    return (Map(before).terrain, Map(before).extras) != (Map(after).terrain, Map(after).extras)


class Game(unittest.TestCase):
    def setUp(self) -> None:
        self.box = self.enterContext(Sandbox(REEVE, SERVER))
        (self.box.path / "new.serv").write_text(NEW_GAME)

    def join(self, user: str = "ada", capabilities: str = "") -> Client:
        client = Client(self.port, VERSION, user, capabilities)
        self.addCleanup(client.close)
        return client

    def begin(self, *arguments: str, user: str = "ada", capabilities: str = "") -> None:
        self.process, self.port = self.box.serve(*(arguments or ("--read", "new.serv")))
        self.client = self.join(user, capabilities)
        self.client.await_start()
        self.start = self.now()
        self.workers = [int(unit["id"]) for unit in self.start.units()]

    def now(self) -> Save:
        """The game as the turn began. Reeve has saved that by the time that it answers."""
        self.client.say("/reeve")
        return self.box.kept()

    def play(self, turns: int) -> None:
        for _ in range(turns):
            self.client.end_turn(self.now().turn)

    def unit(self, number: int) -> Row:
        return next(unit for unit in self.now().units() if unit["id"] == number)


class StandIn(Game):
    def test_a_worker_is_reeves_from_the_key_until_an_order(self) -> None:
        self.begin()
        given, kept = self.workers
        self.client.hand_over(given)
        self.assertRegex(self.client.say("/reeve why"), rf"Workers {given}.* by turn \d+")
        self.play(14)
        self.assertTrue(has_changed(self.start, self.now()))
        self.assertTrue(is_busy(self.unit(given)))
        self.assertFalse(is_busy(self.unit(kept)))
        self.client.make_idle(given)
        self.play(2)
        self.assertFalse(is_busy(self.unit(given)))
        self.assertNotIn("reeve_", "".join(self.client.chat))
        self.client.close()
        report = report_of(self.process)
        self.assertEqual([report[key] for key in ("turns", "aborted", "failures")], [16, 0, 0])
        self.assertGreaterEqual(report["orders"], 14)
        self.assertEqual(self.box.kept().turn, self.start.turn + 16)

    def test_what_reeve_was_told_survives_saving_and_loading(self) -> None:
        self.begin()
        given, kept = self.workers
        self.client.hand_over(given)
        self.play(1)
        for command in "weights 3,2,1", "lock 4,5", "replace on":
            self.client.say("/reeve " + command)
        self.client.close()
        report_of(self.process)
        self.begin("kept.sav", user="another", capabilities=CAPABILITIES[VERSION].removesuffix(" ids32"))
        self.assertIn("Workers: 1. Weights: 3,2,1. Replacing: on. Locked: 4,5.", self.client.say("/reeve"))
        self.assertIn("by turn", self.client.say(f"/reeve why {given}"))
        self.assertIn("not Reeve's", self.client.say(f"/reeve why {kept}"))
        self.play(14)
        self.assertTrue(has_changed(self.start, self.now()))

    def test_a_scenario_without_a_map_starts(self) -> None:
        self.begin(str(next(SERVER.rulesets.glob("scenarios/tutorial.sav*"))))
        self.play(1)
        self.assertEqual(self.now().turn, self.start.turn + 1)

    def test_a_malformed_packet_closes_its_connection_and_nothing_else(self) -> None:
        self.begin()
        self.client.hand_over(self.workers[0])
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE_S) as stranger:
            stranger.sendall(b"\0\1junk")
            self.assertEqual(stranger.recv(1), b"")
        self.assertIn("one player", self.join("second").refusal)
        self.play(1)
        self.assertRaises(ConnectionError, self.client.ask, AUTOMATE, b"\1")
        self.client = self.join()
        self.play(1)
        self.assertIn("Workers: 1.", self.client.say("/reeve"))
        self.client.close()
        self.assertEqual(report_of(self.process)["turns"], 2)

    def test_the_game_goes_on_when_reeve_cannot_plan(self) -> None:
        self.begin("--read", "new.serv", "--freeciv-data", "nowhere")
        self.client.hand_over(self.workers[0])
        self.play(2)
        self.assertIn("Reeve: No new orders in this turn", "".join(self.client.chat))
        self.client.close()
        self.assertEqual(report_of(self.process)["failures"], 2)

    def test_everything_listens_on_loopback_only(self) -> None:
        self.begin()
        # In a container, root may not look at another user's descriptors.
        folders = [f"/proc/{process}/fd" for process in (self.process.pid, *children_of(self.process))]
        sockets = self.box.start("find", *folders, "-printf", "%l\n").communicate()[0].split()
        addresses = [row[1].split(":")[0] for table in Path("/proc/net").glob("[tu][cd]p*")
                     for row in map(str.split, table.read_text().splitlines()[1:]) if f"socket:[{row[9]}]" in sockets]
        self.assertGreaterEqual(len(addresses), 2)
        self.assertEqual(set(addresses), {"0100007F"})


class Endings(Game):
    def test_a_game_that_is_over_is_saved_as_it_ended(self) -> None:
        (self.box.path / "new.serv").write_text(NEW_GAME + "set endturn 1\n")
        self.begin()
        self.client.hand_over(self.workers[0])
        self.client.send(PHASE_DONE, b"\1\0\1")
        self.client.until(lambda: "turn limit" in "".join(self.client.chat))
        self.client.close()
        self.assertEqual(report_of(self.process)["turns"], 1)
        self.assertEqual(self.box.kept().turn, 2)

    def test_the_last_turn_is_saved_and_nothing_is_left_whoever_is_killed(self) -> None:
        for victim, sign, status in (("reeve", signal.SIGTERM, -signal.SIGTERM),
                                     ("reeve", signal.SIGKILL, -signal.SIGKILL), ("server", signal.SIGKILL, 2)):
            with self.subTest(victim=victim, sign=sign):
                self.begin()
                self.play(2)
                self.now()
                [server] = children_of(self.process)
                os.kill(server if victim == "server" else self.process.pid, sign)
                self.assertEqual(self.process.wait(PATIENCE_S), status)
                wait_until(lambda: not is_alive(server))
                self.assertEqual(self.box.kept().turn, self.start.turn + 2)

    def test_a_game_that_cannot_be_written_is_left_where_the_server_saved_it(self) -> None:
        self.begin()
        self.play(1)
        self.now()
        (self.box.path / "kept.sav").unlink()
        (self.box.path / "kept.sav").mkdir()
        self.client.close()
        _, err = self.process.communicate(timeout=PATIENCE_S)
        self.assertEqual(self.process.returncode, 2)
        self.assertTrue(Path(err.partition("the game is in ")[2].split()[0]).stat().st_size)

    def test_what_a_clients_script_has_started_ends_with_it(self) -> None:
        client = self.box.script("client", "sleep 600 & echo $! > started; wait")
        process = self.box.start(self.box.reeve, "freeciv", "--client", client, *self.box.options)
        started = self.box.path / "started"
        wait_until(lambda: started.exists() and started.read_text())
        process.terminate()
        process.wait(PATIENCE_S)
        wait_until(lambda: not is_alive(int(started.read_text())))


class Refusals(Game):
    def refusal(self, *arguments: str) -> str:
        process = self.box.start(self.box.reeve, "freeciv", "--no-client", "--port", "0", *self.box.options, *arguments)
        out, err = process.communicate(timeout=PATIENCE_S)
        self.assertEqual((process.returncode, out), (2, ""))
        self.assertEqual(list(self.box.path.glob("reeve-freeciv-*")), [])
        return err

    def test_a_file_that_the_server_cannot_load_is_left_as_it_was(self) -> None:
        (self.box.path / "bad.sav").write_text("no game")
        (self.box.path / "bad.sav").chmod(0o666)
        self.assertIn("bad.sav: Freeciv's server cannot load it", self.refusal("bad.sav", "--save", "bad.sav"))
        self.assertEqual((self.box.path / "bad.sav").read_text(), "no game")

    def test_a_rule_set_that_the_server_cannot_find_is_not_played_as_another(self) -> None:
        (self.box.path / "new.serv").write_text("rulesetdir mine\n")
        self.assertIn('could not load the rule set "mine"', self.refusal("--read", "new.serv"))
        shutil.copytree(SERVER.rulesets / "classic", self.box.path / "mods/mine")
        if not self.box.options:  # Another version's server is started by a script that sets its path.
            self.box.serve("--read", "new.serv", "--freeciv-data", "mods")

    def test_other_servers_are_refused_by_name(self) -> None:
        self.box.options = []
        for says, name in ("Freeciv version 2.6.6", "Freeciv 2.6"), ("freeciv21-server 3.1.0", "Freeciv21"):
            self.assertIn(f"cannot play {name}", self.refusal("--server", self.box.script("other", f"echo {says}")))

    @unittest.skipUnless(os.geteuid() == 0, "only root is refused")
    def test_root_is_told_that_the_server_will_not_run(self) -> None:
        result = subprocess.run([REEVE, "freeciv"], capture_output=True, text=True, timeout=PATIENCE_S)
        self.assertEqual(result.returncode, 2)
        self.assertIn("will not run as root", result.stderr)


@unittest.skipUnless(GTK_CLIENT.exists() and shutil.which("Xvfb") and shutil.which("xdotool"), "it needs the client")
class RealClient(Game):
    def test_the_clients_own_key_hands_workers_over(self) -> None:
        self.begin()
        self.client.close()
        report_of(self.process)
        screen = Screen("1024x768")
        self.addCleanup(screen.close)
        client = self.box.script("client", f'exec {GTK_CLIENT} --Plugin none --name ada "$@"')
        process = self.box.start(self.box.reeve, "freeciv", "kept.sav", "--save", "kept.sav", "--client", client,
                                 "--json", DISPLAY=screen.environment["DISPLAY"], NO_AT_BRIDGE="1")

        def press(*keys: str) -> None:
            """A client that is busy loses keys, and these do no harm when they come again."""
            self.assertIsNone(process.poll())
            for key in keys:
                subprocess.run(["xdotool", "mousemove", "600", "300", "key", key], env=screen.environment, check=True)
                time.sleep(0.2)

        def has_both() -> bool:
            return "units:{},{};".format(*sorted(self.workers)) in str(self.box.kept().sections["script"]["vars"])

        wait_until(has_both, lambda: press("a", "a", "shift+Return"))
        handed = self.box.kept()
        wait_until(lambda: self.box.kept().turn >= handed.turn + 7, lambda: press("shift+Return"))
        self.assertTrue(has_both())
        self.assertTrue(has_changed(handed, self.box.kept()))
        children = children_of(process)
        process.terminate()
        out, _ = process.communicate(timeout=PATIENCE_S)
        self.assertRegex(out, r'"orders":[1-9]\d*,"aborted":0,"failures":0')
        self.assertEqual([is_alive(child) for child in children], [False, False])


if __name__ == "__main__":
    if not VERSION:
        sys.exit(SKIPPED)
    result = unittest.main(argv=[sys.argv[0], *sys.argv[3:]], exit=False).result
    sys.exit(1 if not result.wasSuccessful() else SKIPPED if len(result.skipped) == result.testsRun else 0)
