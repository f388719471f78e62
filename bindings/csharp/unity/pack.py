"""Completes a folder as a package for Unity. Usage: python3 pack.py FOLDER VERSION

Unity ignores any file or folder of an installed package that has no .meta beside it, and cannot write one there.
"""

import json
import sys
import uuid
from pathlib import Path

NAME = "org.reeve.reeve"
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter",
             ".md": "TextScriptImporter"}
# The editor's system and the player's platform that each native library is for.
PLATFORMS = {".so": ("Linux", "Linux64"), ".dll": ("Windows", "Win64")}
PLUGIN = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {}
  - first:
      Standalone: {}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def importer(path: Path) -> str:
    if path.is_dir():
        return "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
    if path.suffix in PLATFORMS:
        return PLUGIN.format(*PLATFORMS[path.suffix])
    return f"{IMPORTERS[path.suffix]}:\n  externalObjects: {{}}\n"


def write_json(path: Path, content: dict[str, object]) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def main(folder: Path, version: str) -> None:
    write_json(folder / "package.json", {
        "name": NAME, "version": version, "displayName": "Reeve", "unity": "2021.2", "license": "MIT",
        "description": "Unit AI for tile-based strategy games."})
    write_json(folder / "Runtime/Reeve.asmdef", {"name": "Reeve", "allowUnsafeCode": True, "noEngineReferences": True})
    for path in list(folder.rglob("*")):
        # It follows from the path, so that a project's references outlast an upgrade.
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{path.relative_to(folder).as_posix()}").hex
        Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer(path)}", encoding="utf-8")


main(Path(sys.argv[1]), sys.argv[2])
