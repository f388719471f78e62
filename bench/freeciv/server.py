"""Play games in the unmodified Freeciv server, on 127.0.0.1 and never as root."""

from __future__ import annotations

import os
import pwd
import re
import socket
import subprocess
import tempfile
from pathlib import Path

from saves import FreecivError, Save, encode

SERVER = Path("/usr/games/freeciv-server")
SERVER_TIME_LIMIT_S = 1800

# Autosaves will not do: the server skips the first one after loading.
_SAVE_EVERY_TURN = ("lua cmd function save_turn(turn) server.save('turn' .. turn) end "
                    "signal.connect('turn_begin', 'save_turn')")


def has_server() -> bool:
    """Whether the release that Reeve reads the saves of is installed."""
    if not SERVER.exists():
        return False
    said = subprocess.run([SERVER, "--version"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "version 3.0" in said.stdout


def _run_server(folder: Path, commands: list[str], arguments: list[str]) -> list[Save]:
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
    command = [str(SERVER), "--bind", "127.0.0.1", "--Announce", "none", "--port", str(port),
               "--exit-on-end", "--saves", str(saves), "--read", str(script), *arguments]
    try:
        result = subprocess.run(
            command, cwd=folder, env={"HOME": str(folder), "LANG": "C.UTF-8"}, timeout=SERVER_TIME_LIMIT_S,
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


def new_game(ruleset: str, **settings: str | int) -> Save:
    """Let the server create a game, which Hard AIs play up to the setting `endturn`."""
    settings |= {"timeout": -1, "minplayers": 0, "compresstype": "PLAIN", "autosaves": "GAMEOVER"}
    with tempfile.TemporaryDirectory(prefix="freeciv-") as folder:
        commands = [f'set {name} {encode(value)}' for name, value in settings.items()]
        return _run_server(Path(folder), [*commands, "hard"], ["--ruleset", ruleset])[-1]


def play(save: Save, turns: int) -> list[Save]:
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
        history = _run_server(Path(folder), [_SAVE_EVERY_TURN], ["--file", str(path)])
    if [played.turn for played in history] != list(range(game.turn, game.turn + turns + 1)):
        raise FreecivError(f"the server did not play turns {game.turn} to {game.turn + turns}")
    return history
