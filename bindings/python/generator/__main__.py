"""Usage, in bindings/: python3 -m python.generator LIBRARY FOLDER"""

import sys
from pathlib import Path

from model.build import build

from . import classes, declarations, native
from .codecs import Codecs


def main() -> None:
    whole, folder = build(Path(sys.argv[1])), Path(sys.argv[2])
    codecs = Codecs(whole)
    # The codecs come last, when the classes have asked for all that they need.
    modules = {"_c": native.module(whole), "_types": declarations.module(whole), "_api": classes.module(whole, codecs),
               "_codecs": codecs.module()}
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(f"# Generated from reeve.h.\n{text}", encoding="utf-8")


main()
