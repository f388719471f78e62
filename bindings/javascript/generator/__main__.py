"""Usage: python3 -m generator LIBRARY FOLDER"""

import sys
from pathlib import Path

from model.build import build

from . import classes, declarations, hooks, linking
from .codecs import Codecs

NOTICE = "// Generated from reeve.h.\n"


def write(path: Path, text: str) -> None:
    """Leaves a file alone if it is the same, since a newer one means linking again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main() -> None:
    whole, folder = build(Path(sys.argv[1])), Path(sys.argv[2])
    codecs = Codecs(whole)
    sources = {
        "types.ts": declarations.module(whole),
        "api.ts": classes.module(whole, codecs),
        "hooks.ts": hooks.module(whole, codecs),
        "codecs.ts": codecs.module(),  # After those that ask for codecs.
        "hooks.cpp": linking.hooks(whole),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in sources.items():
        write(folder / name, NOTICE + text)
    write(folder / "exports.txt", linking.exports(whole))


main()
