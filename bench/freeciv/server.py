"""Play games in the unmodified Freeciv server, on 127.0.0.1 and never as root."""

from __future__ import annotations

import functools
import os
import pwd
import re
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from saves import FreecivError, Save, encode

SERVER_TIME_LIMIT_S = 1800
VERSIONS = ("3.0", "3.1", "3.2")

# Autosaves will not do: the server skips the first one after loading.
_SAVE_EVERY_TURN = ("lua cmd function save_turn(turn) server.save('turn' .. turn) end "
                    "signal.connect('turn_begin', 'save_turn')")


@dataclass(frozen=True)
class Server:
    """The server under a root folder: the system's own, or one that `tools/unpack` made."""

    root: Path

    @property
    def rulesets(self) -> Path:
        return self.root / "usr/share/games/freeciv"

    def launch(self) -> tuple[list[str], dict[str, str]]:
        """The command and its environment. An unpacked server runs on the C library that came with it."""
        program = str(self.root / "usr/games/freeciv-server")
        environment = {"LANG": "C.UTF-8", "FREECIV_DATA_PATH": str(self.rulesets)}
        loader = next(self.root.glob("usr/lib/*-linux-*/ld-linux*.so.*"), None)
        if self.root == Path("/") or loader is None:
            return [program], environment
        environment["GCONV_PATH"] = str(loader.parent / "gconv")
        return [str(loader), "--library-path", str(loader.parent), program], environment

    @functools.cached_property
    def version(self) -> str | None:
        """One of VERSIONS, or None if there is no such server."""
        command, environment = self.launch()
        try:
            said = subprocess.run([*command, "--version"], env=environment, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT, text=True, timeout=60).stdout
        except OSError:
            return None
        return next((version for version in VERSIONS if f"version {version}." in said), None)

    def _run(self, folder: Path, commands: list[str], arguments: list[str]) -> list[Save]:
        """Play to the end turn, on loopback and unannounced, and return the saves in order of turn."""
        saves, script = folder / "saves", folder / "commands.serv"
        saves.mkdir()
        script.write_text("\n".join([*commands, "start", ""]))
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # the server refuses to run as root
        if account:
            for path in (*folder.iterdir(), folder):
                os.chown(path, account.pw_uid, account.pw_gid)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command, environment = self.launch()
        command += ["--bind", "127.0.0.1", "--Announce", "none", "--port", str(port),
                    "--exit-on-end", "--saves", str(saves), "--read", str(script), *arguments]
        try:
            result = subprocess.run(
                command, cwd=folder, env=environment | {"HOME": str(folder)}, timeout=SERVER_TIME_LIMIT_S,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace",
                user=account.pw_uid if account else None, group=account.pw_gid if account else None,
                extra_groups=[] if account else None)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise FreecivError(f"cannot run the server: {error}") from None
        # Log levels 0 and 1 are fatal and error; the other lines answer a refused `set`.
        errors = re.findall(r"^(?:> )?(?:[01]: |Value out of range|No match for).*", result.stdout, re.MULTILINE)
        if result.returncode or errors or not any(saves.glob("*final.sav")):
            raise FreecivError("the server failed:\n" + ("\n".join(errors[:10]) or result.stdout[-2000:]))
        history = sorted(map(Save.read, saves.iterdir()), key=lambda save: save.turn)
        for save in history:
            # Saves taken between turns carry the next turn's number; label them with the finished one.
            save.put("game", "turn", save.turn - 1)
        return history

    def new_game(self, ruleset: str, **settings: str | int) -> Save:
        """Let the server create a game, which Hard AIs play up to the setting `endturn`."""
        settings |= {"timeout": -1, "minplayers": 0, "compresstype": "PLAIN", "autosaves": "GAMEOVER"}
        if self.version == "3.2" and "topology" in settings:
            flags = str(settings["topology"]).split("|")
            settings["wrap"] = "|".join(flag for flag in flags if flag.startswith("WRAP"))
            settings["topology"] = "|".join(flag for flag in flags if not flag.startswith("WRAP"))
        with tempfile.TemporaryDirectory(prefix="freeciv-") as folder:
            commands = [f'set {name} {encode(value)}' for name, value in settings.items()]
            return self._run(Path(folder), [*commands, "hard"], ["--ruleset", ruleset])[-1]

    def play(self, save: Save, turns: int) -> list[Save]:
        """Finish the save's current turn and play `turns` more, without changing `save`.

        Returns the game as it stands after each of these 1 + `turns` turns. Playing the last one
        continues the game, and orders given in it run from the next turn on.
        """
        game = save.copy()
        game.sections["event_cache"] = {"count": "0"}
        game.set_settings(endturn=game.turn + turns, timeout=-1, minplayers=0, autotoggle=False, savename="game",
                          compresstype="PLAIN", autosaves="GAMEOVER", scorelog=False, ec_turns=2, ec_max_size=20000)
        with tempfile.TemporaryDirectory(prefix="freeciv-") as folder:
            path = Path(folder, "start.sav")
            game.write(path)
            history = self._run(Path(folder), [_SAVE_EVERY_TURN], ["--file", str(path)])
        if [played.turn for played in history] != list(range(game.turn, game.turn + turns + 1)):
            raise FreecivError(f"the server did not play turns {game.turn} to {game.turn + turns}")
        return history
