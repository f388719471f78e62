"""Gives Reeve to a game outside the checkout in each supported way. Usage: package_test.py BUILD TEST"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv.pop(1))
DEBUG = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0"]
CLANG = ["-DCMAKE_CXX_COMPILER=clang++-19", "-DCMAKE_CXX_FLAGS=-stdlib=libc++"]
RUNTIME = r"lib(stdc\+\+|c\+\+|c\+\+abi|unwind|m|gcc_s|c)\.so"


class Outside(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SOURCE / "tests/package/game", self.folder / "game")

    def call(self, *command):
        cache = {"CCACHE_BASEDIR": str(self.folder), "CMAKE_CXX_COMPILER_LAUNCHER": "ccache"}
        ran = subprocess.run(command, cwd=self.folder, env=os.environ | cache, capture_output=True, text=True)
        self.assertEqual(ran.returncode, 0, f"{command}\n{ran.stdout}\n{ran.stderr}")
        return ran.stdout

    def build(self, source, *options):
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.call("cmake", "--build", "build", "--parallel", "2")

    def core_plays_in_lockstep(self, *options, root="nowhere"):
        """CMake can find no package but those under the root."""
        only = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "INCLUDE", "LIBRARY")]
        self.build("game", f"-DCMAKE_FIND_ROOT_PATH={self.folder / root}", *only, *options)
        self.assertEqual(self.call("build/lockstep"), self.call(BUILD / "bin/lockstep"))

        commands = json.loads((self.folder / "build/compile_commands.json").read_text())
        own = [entry["command"] for entry in commands if "lockstep.dir" in entry["command"]]
        flags = {word for command in own for word in shlex.split(command) if word.startswith("-")}
        expected = r"-(I.*/include|isystem|std=gnu\+\+20|stdlib=libc\+\+|O[03]|DNDEBUG|o|c)"
        self.assertIn("-std=gnu++20", flags)
        self.assertEqual([flag for flag in flags if not re.fullmatch(expected, flag)], [])
        libraries = re.findall(r"NEEDED +(\S+)", self.call("objdump", "-p", "build/lockstep"))
        self.assertEqual([name for name in libraries if not re.match(RUNTIME, name)], [])


class Installed(Outside):
    def serves_a_game(self):
        self.core_plays_in_lockstep(root="root")
        report = json.loads(self.call("root/usr/bin/reeve", "run", "--turns", "20", "--json"))
        self.assertEqual(report["turn"], 20)

    def test_find_package(self):
        self.call("cmake", "--install", BUILD, "--prefix", "elsewhere")
        (self.folder / "root").mkdir()
        (self.folder / "elsewhere").rename(self.folder / "root/usr")
        self.serves_a_game()
        shutil.rmtree(self.folder / "build")
        self.build("game", f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr", "-DREEVE_PARTS=text;c;io")
        self.call("build/picture")
        self.assertEqual((self.folder / "homeland.png").read_bytes()[1:4], b"PNG")

    def test_deb(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        [deb] = self.folder.glob("reeve_*.deb")
        self.assertIn("libcairo2", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.serves_a_game()


class Fetched(Outside):
    def fetch(self, *options):
        """From a repository of the files as they are now, committed or not."""
        for part in ("cmake", "include", "src"):
            shutil.copytree(SOURCE / part, self.folder / "origin" / part)
        shutil.copy(SOURCE / "CMakeLists.txt", self.folder / "origin")
        git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", "--initial-branch=main")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", "--message=Reeve")
        self.core_plays_in_lockstep(f"-DREEVE_URL={(self.folder / 'origin').as_uri()}", *options)

    def test_gcc_debug(self):
        self.fetch(*DEBUG)

    def test_clang_debug(self):
        self.fetch(*CLANG, *DEBUG)

    def test_clang_release(self):
        self.fetch(*CLANG, "-DCMAKE_BUILD_TYPE=Release")


class Windows(Outside):
    def test_dll_needs_no_runtime(self):
        self.build(SOURCE, "--preset", "windows", f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={self.folder}")
        headers = self.call("x86_64-w64-mingw32-objdump", "-p", "reeve.dll")
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", headers)), {"KERNEL32.dll", "msvcrt.dll"})
        table = headers.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        exported = re.findall(r"\[ *\d+\] (\w+)$", table, re.M)
        declared = re.findall(r"^REEVE_API [^(]*?(\w+)\(", (SOURCE / "include/reeve/reeve.h").read_text(), re.M)
        self.assertGreater(len(declared), 10)
        self.assertEqual(sorted(exported), sorted(declared))


if __name__ == "__main__":
    unittest.main()
