"""Checks what programs that are already built rely on: the exports, and each constant, field and signature.

abi.txt lists them as released. A later reeve.h may add to the list, and nothing else. With only the header
as its argument, this prints the list afresh.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

STRICT_C = ["cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wpadded", "-Wstrict-prototypes", "-Werror"]
FIELD_TYPES = {"int32_t", "int64_t", "uint64_t", "float", "double", "reeve_tile", "reeve_position"}


def printers(code: str) -> list[str]:
    """C statements that print the constants, and the offsets of the fields."""
    lines = []
    for body in re.findall(r"enum \{(.*?)\}", code, re.S):
        names = re.findall(r"REEVE_\w+", body.replace("REEVE_API_VERSION", ""))
        lines += [f'printf("{name} %d\\n", {name});' for name in names]
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.S):
        for kind, fields in re.findall(r"(\w+) ([^;]*);", body):
            if kind not in FIELD_TYPES:
                sys.exit(f"{struct} has a field of type {kind}, which not every language can declare")
            for name in re.findall(r"\w+", fields):
                lines.append(f'printf("{struct}.{name} {kind} %d\\n", (int)offsetof({struct}, {name}));')
    return lines


def layouts(header: Path, code: str) -> list[str]:
    program = "\n".join(["#include <stddef.h>", "#include <stdio.h>", f'#include "{header.resolve()}"',
                         "int main(void) {", *printers(code), "return 0; }\n"])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*STRICT_C, "-x", "c", "-", "-o", f"{folder}/abi"], input=program, text=True, check=True)
        return subprocess.check_output([f"{folder}/abi"], text=True).splitlines()


def signatures(code: str) -> dict[str, str]:
    found = re.findall(r"^REEVE_API ([\w* ]+) (reeve_\w+)\((.*?)\);", code, re.S | re.M)
    return {name: f"{name}({' '.join(re.sub(r' [a-z_]+(,|$)', ',', types).split()).strip(',')}) {result}"
            for result, name, types in found}


def main() -> None:
    header = Path(sys.argv[1])
    code = re.sub(r"//.*", "", header.read_text())
    functions = signatures(code)
    facts = layouts(header, code) + list(functions.values())
    if len(sys.argv) == 2:
        print("\n".join(facts))
        return
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", sys.argv[2]], text=True)
    exported = {line.split()[-1] for line in symbols.splitlines()}
    released = Path(__file__).with_name("abi.txt").read_text().splitlines()
    faults = [f"exported or declared, but not both: {name}" for name in sorted(exported ^ set(functions))]
    faults += [f"released, and now changed or gone: {fact}" for fact in released if fact not in facts]
    faults += [f"new, and not yet in abi.txt: {fact}" for fact in facts if fact not in released]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
