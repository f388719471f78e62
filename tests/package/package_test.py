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
CURRENT = SOURCE / "build/current"  # `./dev toolchains` puts the newest g++, CMake and fmt there.
FIRST_RELEASE = "e509cdd"
RUNTIME = r"lib(stdc\+\+|c\+\+|c\+\+abi|unwind|m|gcc_s|c)\.so"


def block(page: str, language: str) -> str:
    """The first piece of code in one language on a page of the manual."""
    return (SOURCE / page).read_text().split(f"```{language}\n")[1].split("```")[0]


class Outside(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SOURCE / "tests/package/game", self.folder / "game")
        self.environment = {"CCACHE_BASEDIR": str(self.folder), "CMAKE_CXX_COMPILER_LAUNCHER": "ccache"}

    def call(self, *command: str | Path) -> str:
        ran = subprocess.run(command, cwd=self.folder, env=os.environ | self.environment, capture_output=True,
                             text=True)
        self.assertEqual(ran.returncode, 0, f"{command}\n{ran.stdout}\n{ran.stderr}")
        return ran.stdout

    def build(self, source: str | Path, *options: str) -> None:
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.call("cmake", "--build", "build", "--parallel", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", "2"))

    def build_game(self, *options: str, root: str = "nowhere") -> None:
        """CMake can find no package but those under the root."""
        only = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("PACKAGE", "INCLUDE", "LIBRARY")]
        self.build("game", f"-DCMAKE_FIND_ROOT_PATH={self.folder / root}", *only, *options)

    def core_plays_in_lockstep(self, *options: str, root: str = "nowhere") -> None:
        self.build_game(*options, root=root)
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
    def serves_a_game(self) -> None:
        self.core_plays_in_lockstep(root="root")
        report = json.loads(self.call("root/usr/bin/reeve", "run", "--turns", "20", "--json"))
        self.assertEqual(report["turn"], 20)

    def test_find_package(self) -> None:
        self.call("cmake", "--install", BUILD, "--prefix", "elsewhere")
        (self.folder / "root").mkdir()
        (self.folder / "elsewhere").rename(self.folder / "root/usr")
        self.serves_a_game()
        shutil.rmtree(self.folder / "build")
        self.build("game", f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr", "-DREEVE_PARTS=text;c;io")
        self.call("build/picture")
        self.assertEqual((self.folder / "homeland.png").read_bytes()[1:4], b"PNG")

    def test_deb(self) -> None:
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        [deb] = self.folder.glob("reeve_*.deb")
        self.assertIn("libcairo2", self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.serves_a_game()


class Released(Outside):
    def test_examples_of_the_first_release_build_and_run(self) -> None:
        if subprocess.run(["git", "-C", SOURCE, "cat-file", "-e", FIRST_RELEASE]).returncode != 0:
            self.skipTest("it takes the repository's history")
        self.call("git", "-C", SOURCE, "archive", "--prefix=old/", "-o", self.folder / "old.tar", FIRST_RELEASE)
        self.call("tar", "-xf", "old.tar")
        shutil.copy(SOURCE / "tests/package/released/CMakeLists.txt", self.folder / "old")
        self.call("cmake", "--install", BUILD, "--prefix", "root")
        self.build("old", f"-DCMAKE_PREFIX_PATH={self.folder}/root", *DEBUG)
        # These two compare what they print with the release's manual, and decisions may improve.
        ran = self.call("ctest", "--test-dir", "build", "--output-on-failure", "-E", "tutorial|c_guide")
        self.assertIn("0 tests failed out of 11", ran)
        self.assertIn("turn", self.call("build/examples/example_tutorial"))
        self.assertNotEqual(self.call("build/examples/c/example_c_guide"), "")


class Fetched(Outside):
    def repository(self, name: str, tag: str) -> str:
        git = ["git", "-C", name, "-c", "user.name=test", "-c", "user.email=test@example.org"]
        self.call(*git, "init", f"--initial-branch={tag}")
        self.call(*git, "add", ".")
        self.call(*git, "commit", "--no-gpg-sign", f"--message={name}")
        return (self.folder / name).as_uri()

    def origin(self) -> str:
        """A repository of the files as they are now, committed or not."""
        for part in ("cmake", "content", "include", "src"):
            shutil.copytree(SOURCE / part, self.folder / "origin" / part)
        shutil.copy(SOURCE / "CMakeLists.txt", self.folder / "origin")
        return self.repository("origin", "main")

    def fetch(self, *options: str) -> None:
        self.core_plays_in_lockstep(f"-DREEVE_URL={self.origin()}", *options)

    def test_readme_with_no_package_installed(self) -> None:
        lines = block("README.md", "cmake")
        self.assertEqual(lines, block("docs/installing.md", "cmake"))
        start = "cmake_minimum_required(VERSION 3.25)\nproject(mygame CXX)\nadd_executable(mygame main.cpp)\n"
        (self.folder / "game/CMakeLists.txt").write_text(start + re.sub("<.*>", self.origin(), lines))
        (self.folder / "game/main.cpp").write_text(block("README.md", "cpp"))
        # git takes a local repository for the one that toml++ is downloaded from.
        shutil.copytree(BUILD / "src/text/borrowed", self.folder / "toml/include")
        self.environment |= {"GIT_CONFIG_COUNT": "1",
                             "GIT_CONFIG_KEY_0": f"url.{self.repository('toml', 'copy')}.insteadOf",
                             "GIT_CONFIG_VALUE_0": "https://github.com/marzer/tomlplusplus.git"}
        self.call("git", "-C", "toml", "tag", "--no-sign", "v3.4.0")
        self.build_game(*DEBUG)
        self.assertTrue((self.folder / "build/_deps/tomlplusplus-src/include").is_dir())
        self.assertIn("by turn", self.call("build/mygame"))

    def test_gcc_debug(self) -> None:
        self.fetch(*DEBUG)

    def test_clang_debug(self) -> None:
        self.fetch(*CLANG, *DEBUG)

    def test_clang_release(self) -> None:
        self.fetch(*CLANG, "-DCMAKE_BUILD_TYPE=Release")


class Windows(Outside):
    def test_dll_needs_no_runtime_and_plays_in_lockstep(self) -> None:
        shutil.copy(SOURCE / "build/windows/bin/reeve.dll", self.folder)  # `./dev toolchains` builds it.
        headers = self.call("x86_64-w64-mingw32-objdump", "-p", "reeve.dll")
        self.assertEqual(set(re.findall(r"DLL Name: (\S+)", headers)), {"KERNEL32.dll", "msvcrt.dll"})
        table = headers.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        exported = re.findall(r"\[ *\d+\] (\w+)$", table, re.M)
        declared = re.findall(r"^REEVE_API [^(]*?(\w+)\(", (SOURCE / "include/reeve/reeve.h").read_text(), re.M)
        self.assertGreater(len(declared), 10)
        self.assertEqual(sorted(exported), sorted(declared))

        self.call("x86_64-w64-mingw32-gcc", f"-I{SOURCE}/include", "game/c_lockstep.c", "reeve.dll", "-o", "game.exe")
        self.environment |= {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all",
                             "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(self.call, "wineserver", "-w")
        self.assertEqual(self.call("wine", "game.exe"), self.call(BUILD / "bin/c_lockstep"))


@unittest.skipUnless((CURRENT / "bin/g++").exists(), "it takes micromamba to get the current toolchain")
class Current(Outside):
    def test_c_api_plays_in_lockstep(self) -> None:
        self.environment["PATH"] = f"{CURRENT}/bin:{os.environ['PATH']}"
        self.build(SOURCE, f"-DCMAKE_CXX_COMPILER={CURRENT}/bin/g++", "-DREEVE_APPS=OFF",
                   f"-DTOMLPLUSPLUS_INCLUDE_DIR={BUILD}/src/text/borrowed")
        self.call("gcc", f"-I{SOURCE}/include", "game/c_lockstep.c", "build/src/capi/libreeve.so",
                  f"-Wl,-rpath,{self.folder}/build/src/capi:{CURRENT}/lib", "-o", "c_lockstep")
        self.assertEqual(self.call("./c_lockstep"), self.call(BUILD / "bin/c_lockstep"))

    def test_programs_compile_with_fmt(self) -> None:
        """Each file of reeve::io and the programs is parsed as the usual build has it, but with newer tools."""
        (self.folder / "newer").mkdir()
        (self.folder / "newer/fmt").symlink_to(CURRENT / "include/fmt")
        system = [f"-idirafter/usr/include/{arch}" for arch in ("", self.call("gcc", "-print-multiarch").strip())]
        entries = json.loads((BUILD / "compile_commands.json").read_text())
        users = [entry for entry in entries if re.search(r"/(reeve(_io|_arguments|_viewer|-view)?)\.dir/",
                                                         entry["command"])]
        self.assertGreaterEqual(len(users), 3)
        for entry in users:
            words = shlex.split(entry["command"])
            flags = [word for word in words[1:words.index("-o")] if not word.startswith("-W")]
            self.call(CURRENT / "bin/g++", "-Inewer", *flags, *system, "-fsyntax-only", entry["file"])


if __name__ == "__main__":
    unittest.main()
