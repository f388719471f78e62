"""Play through `reeve freeciv` with a stand-in for Freeciv's client. It shares no code with the proxy."""

from __future__ import annotations

import gzip
import json
import os
import pwd
import re
import shlex
import shutil
import socket
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from saves import FreecivError, Save
from server import Server

PATIENCE_S = 120  # Only a failure waits this long.
CAPABILITIES = {"3.0": "+Freeciv-3.0-network year32 plrculture32 pingfix researchclr cityculture32",
                "3.1": "+Freeciv-3.1-network city-original rsdesc32 obsinv ids32",
                "3.2": "+Freeciv-3.2-network ownernull16 unignoresync tu32 hap2clnt"}
STARTED, FINISHED, JOIN, JOIN_REPLY, CHAT, SAY, PHASE_DONE = 0, 1, 4, 5, 25, 26, 52
AUTOMATE, PING, PONG, BEGIN_TURN, ACTIVITY = 74, 88, 89, 128, 222
ABORT_EVENT = 85


class Client:
    """Joins as `user`, and does what a player's keys would."""

    def __init__(self, port: int, version: str = "3.0", user: str = "ada", capabilities: str = "") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.version = version
        self.chat: list[str] = []
        self.aborts: list[str] = []
        self.turns_begun = 0
        self.unanswered = 0
        self.joined = False
        self.refusal = ""
        self._bytes = b""
        self._last_chat: list[bytes] = [b""] * 3
        capabilities = capabilities or CAPABILITIES[version]
        self._unit = ">I" if "ids32" in capabilities or version == "3.2" else ">H"
        self.send(JOIN, f"{user}\0{capabilities}\0\0".encode() + struct.pack(">3I", *map(int, version.split(".")), 0))
        self.until(lambda: self.joined or bool(self.refusal))

    def close(self) -> None:
        self.socket.close()

    def send(self, kind: int, body: bytes = b"") -> None:
        packet = kind.to_bytes(2 if self.joined else 1, "big") + body
        self.socket.sendall(struct.pack(">H", len(packet) + 2) + packet)
        self.unanswered += 1

    def ask(self, kind: int, body: bytes) -> None:
        self.send(kind, body)
        self.until(lambda: self.unanswered == 0)

    def hand_over(self, unit: int) -> None:
        self.ask(AUTOMATE, b"\1" + struct.pack(self._unit, unit) if self.version == "3.0" else
                 b"\3" + struct.pack(self._unit, unit) + b"\1")

    def make_idle(self, unit: int) -> None:
        if self.version != "3.0":
            self.ask(AUTOMATE, b"\3" + struct.pack(self._unit, unit) + b"\0")
        self.ask(ACTIVITY, b"\7" + struct.pack(self._unit, unit) + b"\0\xff")

    def say(self, line: str) -> str:
        """Returns what comes back."""
        before = len(self.chat)
        self.ask(SAY, b"\1" + line.encode() + b"\0")
        return "\n".join(self.chat[before:])

    def await_start(self) -> None:
        self.until(lambda: self.turns_begun > 0)

    def end_turn(self, turn: int) -> None:
        before = self.turns_begun
        self.send(PHASE_DONE, b"\1" + struct.pack(">h", turn))
        self.until(lambda: self.turns_begun > before)

    def until(self, done: Callable[[], bool]) -> None:
        while not done():
            length = struct.unpack(">H", self._take(2))[0]
            if length > 16384:
                size = struct.unpack(">I", self._take(4))[0] - 6 if length == 65535 else length - 16385 - 2
                bundle = zlib.decompress(self._take(size))
                self._bytes = bundle + self._bytes
            else:
                packet, width = self._take(length - 2), 2 if self.joined else 1
                self._handle(int.from_bytes(packet[:width], "big"), packet[width:])

    def _take(self, size: int) -> bytes:
        while len(self._bytes) < size:
            more = self.socket.recv(1 << 16)
            if not more:
                raise ConnectionError("the connection was closed")
            self._bytes += more
        taken, self._bytes = self._bytes[:size], self._bytes[size:]
        return taken

    def _handle(self, kind: int, body: bytes) -> None:
        if kind == FINISHED:
            self.unanswered -= 1
            if self.unanswered < 0:
                raise FreecivError("an answer came to a request that the client did not make")
        elif kind == JOIN_REPLY:
            self.joined = body[0] != 0
            self.refusal = "" if self.joined else body[1:].split(b"\0")[0].decode()
        elif kind == PING:
            self.send(PONG)
        elif kind == BEGIN_TURN:
            self.turns_begun += 1
        elif kind == CHAT:
            bits, rest = body[0], body[1:]
            for field, size in enumerate((rest.find(b"\0") + 1, 4, 2)):
                if bits >> field & 1:
                    self._last_chat[field], rest = rest[:size], rest[size:]
            self.chat.append(self._last_chat[0][:-1].decode(errors="replace"))
            if int.from_bytes(self._last_chat[2], "big") == ABORT_EVENT:
                self.aborts.append(self.chat[-1])


class Sandbox:
    """A home for programs that will not run as root, who runs them as `nobody`."""

    def __init__(self, reeve: Path, server: Server) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="freeciv-")
        self.path = Path(self._folder.name)
        self.reeve = Path(shutil.copy(reeve, self.path / "reeve"))  # `nobody` may not get at the build.
        self._account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._started: list[subprocess.Popen[str]] = []
        if self._account:
            os.chown(self.path, self._account.pw_uid, self._account.pw_gid)
        self.options: list[str] = []  # Those that name the server, unless it is the system's own.
        self._rulesets = str(server.rulesets)
        command, variables = server.launch()
        if len(command) > 1:
            settings = [f"{name}={value}" for name, value in variables.items()]
            self.options = ["--server", self.script("server", f'exec env {shlex.join(settings + command)} "$@"')]

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        for process in reversed(self._started):
            process.terminate()
            try:
                process.communicate(timeout=PATIENCE_S)
            except (subprocess.TimeoutExpired, ValueError):
                process.kill()
                process.wait()
        self._folder.cleanup()

    def script(self, name: str, line: str) -> str:
        (self.path / name).write_text(f"#!/bin/sh\n{line}\n")
        (self.path / name).chmod(0o755)
        return str(self.path / name)

    def start(self, *command: str | Path, **variables: str) -> subprocess.Popen[str]:
        account = self._account
        self._started.append(subprocess.Popen(
            command, cwd=self.path, text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            env={"HOME": str(self.path), "TMPDIR": str(self.path), "PATH": os.defpath,
                 "LANG": "C.UTF-8", "FREECIV_DATA_PATH": self._rulesets, **variables},
            user=account.pw_uid if account else None, group=account.pw_gid if account else None,
            extra_groups=[] if account else None))
        return self._started[-1]

    def serve(self, *arguments: str | Path) -> tuple[subprocess.Popen[str], int]:
        """Starts `reeve freeciv` for a script, which keeps the game in kept.sav, and returns its port."""
        process = self.start(self.reeve, "freeciv", "--no-client", "--port", "0", "--save", "kept.sav", "--json",
                             *self.options, *arguments)
        assert process.stderr
        line = process.stderr.readline()
        port = re.search(r"^Waiting .* port (\d+)", line)
        if not port:
            raise FreecivError(f"reeve did not start: {line}")
        return process, int(port[1])

    def kept(self) -> Save:
        return Save.read(self.path / "kept.sav")


def report_of(process: subprocess.Popen[str]) -> dict[str, Any]:
    out, err = process.communicate(timeout=PATIENCE_S)
    if process.returncode:
        raise FreecivError(f"reeve exited with {process.returncode}: {err.strip()}")
    report: dict[str, Any] = json.loads(out)
    return report


def play_live(reeve: Path, server: Server, start: Save, turns: int,
              options: list[str]) -> tuple[list[Save], list[str], dict[str, Any]]:
    """Hands every Workers unit of a save from between two turns to Reeve.

    Returns the start and the game after each turn, the server's messages of aborted orders, and Reeve's report.
    """
    game = start.copy()
    game.sections["event_cache"] = {"count": "0"}
    # Reeve's horizon shrinks towards the last turn, as it does by saves. The last save needs one turn more.
    game.set_settings(endturn=start.turn + turns + 1, autotoggle=False, autosaves="", scorelog=False)
    with Sandbox(reeve, server) as box:
        game.write(box.path / "start.sav")
        (box.path / "saving.serv").write_text(
            "lua cmd function save_turn(turn) server.save('turn' .. turn) end "
            "signal.connect('turn_begin', 'save_turn')\n")
        process, port = box.serve("start.sav", "--read", "saving.serv", "--turns", str(turns), *options)
        client = Client(port, str(server.version))
        client.await_start()
        for unit in start.units():
            if unit["type_by_name"] == "Workers":
                client.hand_over(int(unit["id"]))
        for turn in range(start.turn + 1, start.turn + turns + 1):
            client.end_turn(turn)
        history = [start]
        for turn in range(start.turn + 1, start.turn + turns + 1):
            # The server's own saves last as long as it does. One from between two turns has the next one's number.
            [path] = box.path.glob(f"*/turn{turn + 1}.sav.gz")
            history.append(Save(gzip.decompress(path.read_bytes()).decode()))
            history[-1].put("game", "turn", turn)
        client.close()
        return history, client.aborts, report_of(process)
