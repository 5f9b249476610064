"""Sanban's Othello engine behind the habits of other programs: othello_dialects.py DIALECT COMMAND...

implied: GTP that refuses a written pass.  written: GTP that needs one.  nboard: the NBoard protocol.
"""

import re
import subprocess
import sys

DIALECT = sys.argv[1]
ENGINE = subprocess.Popen([*sys.argv[2:], "--depth", "1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(command):
    print(command, file=ENGINE.stdin, flush=True)
    return "".join(iter(ENGINE.stdout.readline, "\n")).strip()


def mover():
    return ask("gogui-rules_side_to_move")[2:]


def gtp(line):
    word, *rest = line.split()
    if word == "list_commands":
        return "= play\ngenmove"
    if DIALECT == "implied" and rest[-1:] == ["pass"]:
        return "? illegal move"
    if DIALECT == "written" and word in ("play", "genmove") and rest[0] != mover():
        return "? not your turn"
    return ask(line).upper()


def nboard(line):
    if line.startswith("set game"):
        ask("clear_board")
        for move in re.findall(r"\b[BW]\[(\w\w)", line):
            nboard(f"move {move}")
    elif line.startswith("move"):
        assert ask(f"play {mover()} {line.split()[1]}") == "="
    elif line.startswith("ping"):
        print(line.replace("ping", "pong"), flush=True)
    elif line == "go":
        print(f"status thinking\n=== {ask(f'reg_genmove {mover()}')[2:].upper()}/2.5/0.1", flush=True)


for request in map(str.strip, sys.stdin):
    if request == "quit":
        break
    if DIALECT == "nboard":
        nboard(request)
    else:
        print(gtp(request), end="\r\n\r\n", flush=True)
