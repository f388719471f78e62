"""`reeve microrts` over a real socket. The argument is the program."""
import re
import socket
import subprocess
import sys


def main() -> None:
    command = [sys.argv[1], "microrts", "--commander", "marshal", "--port"]
    with subprocess.Popen([*command, "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            port = re.findall(r"127\.0\.0\.1 port (\d+)", server.stderr.readline())[0]
            for last_words in ("nonsense", "getAction 2"):
                with socket.create_connection(("127.0.0.1", int(port)), timeout=60) as link:
                    lines = link.makefile("r")
                    assert lines.readline() == "Reeve\n"
                    link.sendall(f"budget 100 0\r\ngameOver -1\n{last_words}\n".encode())
                    assert lines.readlines() == ["ack\n", "ack\n"]
                assert f'"{last_words}" is no message' in server.stderr.readline()
            second = subprocess.run([*command, port], capture_output=True, text=True, timeout=60)
            assert second.returncode == 2 and f"cannot listen on 127.0.0.1 port {port}" in second.stderr
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
