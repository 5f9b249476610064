"""Gets python-shogi's numbers from the engine: python3 shogi_state.py build/bin/sanban-shogi"""

import json
import subprocess
import sys

commands = "position startpos moves 7g7f 3c3d 8h2b+\nstate\ngo depth 4\n"
lines = subprocess.run(sys.argv[1:], input=commands, capture_output=True, text=True, check=True).stdout.splitlines()

state = json.loads(lines[0])
print("turn", state["turn"], "move_number", state["move_number"])
print("occupied", state["occupied"])
print("pieces_in_hand", state["pieces_in_hand"])
print("captures on 2b", sorted(move["from_square"] for move in state["legal_moves"] if move["to_square"] == 16))
print(lines[-1].split(" ponder")[0])
