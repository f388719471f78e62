"""Prints the extension's tables as C++. Usage, in bindings/: python3 -m godot.generator LIBRARY"""

import sys
from pathlib import Path

from model.build import build

from .classes import classes_of
from .tables import Tables

whole = build(Path(sys.argv[1]))
print(Tables(whole, classes_of(whole)).source())
