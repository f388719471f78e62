"""`reeve evolve` that is killed, and resumed or begun again on two MPI ranks over loopback, ends as if left alone."""

from __future__ import annotations

import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

SKIPPED = 77  # The status by which CTest knows that a test could not run.
FIRST_RACE = 8  # The generation that first ends with one.
EVOLVE = ["./reeve", "evolve", "--population", "6", "--size", "12x12", "--turns", "30"]
MPIRUN = ["mpirun", "-n", "2", "--oversubscribe", "--mca", "btl", "self,tcp", "--mca", "pml", "ob1",
          "--mca", "btl_tcp_if_include", "lo", "--mca", "oob_tcp_if_include", "lo"]


def start(folder: Path, words: list[str]) -> subprocess.Popen[bytes]:
    """As an unprivileged user, since Open MPI refuses root."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)}
    if os.geteuid() != 0:
        return subprocess.Popen(words, cwd=folder, env=environment)
    nobody = pwd.getpwnam("nobody")
    return subprocess.Popen(words, cwd=folder, env=environment, user=nobody.pw_uid, group=nobody.pw_gid,
                            extra_groups=[])


def genome(folder: Path, launcher: list[str], options: list[str]) -> bytes:
    output = folder / "genome.toml"
    output.unlink(missing_ok=True)
    assert start(folder, launcher + EVOLVE + options + ["-o", output.name]).wait() == 0
    return output.read_bytes()


def kill_midway(folder: Path, checkpoint: Path) -> int:
    """Returns the generation that it reached. The run would never end, so it is sure to be cut short."""
    run = start(folder, EVOLVE + ["--generations", "1000000", "--checkpoint", checkpoint.name, "-o", "never.toml"])
    while not checkpoint.exists() and run.poll() is None:
        time.sleep(0.01)
    run.kill()
    assert run.wait() == -9
    return int(tomllib.loads(checkpoint.read_text())["generation"])


def main() -> int:
    if shutil.which("mpirun") is None or b"MPI_Init" not in Path(sys.argv[1]).read_bytes():
        return SKIPPED
    if b"(Open MPI) 5." in subprocess.run(["mpirun", "--version"], capture_output=True).stdout:
        print("Open MPI 5 does not keep to the loopback interface, and a test listens on no other")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        shutil.copy(sys.argv[1], folder / "reeve")
        length = ["--generations", str(kill_midway(folder, folder / "run.toml") + FIRST_RACE)]
        alone = genome(folder, [], length + ["--threads", "1", "--checkpoint", "alone.toml"])
        assert genome(folder, MPIRUN, length + ["--mpi", "--checkpoint", "run.toml"]) == alone
        assert genome(folder, MPIRUN, length + ["--mpi"]) == alone
        assert (folder / "run.toml").read_bytes() == (folder / "alone.toml").read_bytes()
    return 0


if __name__ == "__main__":
    sys.exit(main())
