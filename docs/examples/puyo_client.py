import json
import socket
import sys

with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server, server.makefile("rw") as lines:
    print(json.dumps({"field": ["RRGG.."], "pairs": ["RG", "BB", "YG"], "level": 5}), file=lines, flush=True)
    reply = json.loads(lines.readline())
    print(f"column {reply['x']}, rotation {reply['rotation']}")
