#!/usr/bin/env python3
"""Runs clang-tidy on the given sources, on all cores: tidy.py BUILD FILE...

A game's sources are compiled once per code path, but differ between paths only where they say SANBAN_AVX2. So each
source is checked on its last path, and on every path where it, or the header of the same name, says that.
Headers are checked through the sources that include them.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# One entry of compile_commands.json.
Entry = dict[str, str]


def depends_on_path(source: Path) -> bool:
    return any(file.exists() and "SANBAN_AVX2" in file.read_text() for file in (source, source.with_suffix(".h")))


def select(build: Path, sources: list[Path]) -> list[Entry]:
    entries: list[Entry] = json.loads((build / "compile_commands.json").read_text())
    selected: list[Entry] = []
    for source in sources:
        own = [entry for entry in entries if Path(entry["file"]).resolve() == source]
        own.sort(key=lambda entry: "SANBAN_AVX2" in entry["command"])
        if not own:
            print(f"{source}: not built on this machine, so not checked")
        selected += own if depends_on_path(source) else own[-1:]
    return selected


def check(entry: Entry) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        done = subprocess.run(
            ["clang-tidy-19", "--quiet", "-p", folder, "--extra-arg=-fconstexpr-steps=100000000",
             "--extra-arg=-Wno-unknown-warning-option", entry["file"]],
            capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    sources = [Path(name).resolve() for name in sys.argv[2:] if name.endswith(".cpp")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(check, select(Path(sys.argv[1]), sources)))) else 1


if __name__ == "__main__":
    sys.exit(main())
