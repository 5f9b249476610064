"""A small CSA server on loopback. A test scripts each connection, or lets `referee` run a game between two."""

import os
import socket
import subprocess

from harness import TIMEOUT, command


def summary(turn, position="PI\n+", time="Total_Time:0\nByoyomi:600", fields="Declaration:Jishogi 1.1", game="game"):
    return (f"BEGIN Game_Summary\nProtocol_Version:1.2\nFormat:Shogi 1.0\nGame_ID:{game}\nName+:black\nName-:white\n"
            f"Your_Turn:{turn}\nTo_Move:+\n{fields}\nBEGIN Time\n{time}\nEND Time\n"
            f"BEGIN Position\n{position}\nEND Position\nEND Game_Summary")


class Seat:
    """One client's connection."""

    def __init__(self, connection):
        connection.settimeout(TIMEOUT)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection = connection
        self.lines = connection.makefile("rb")

    def send(self, *lines):
        self.connection.sendall("".join(f"{line}\n" for line in lines).encode())

    def read(self):
        line = self.lines.readline()
        if not line:
            raise AssertionError("the client hung up")
        return line.decode().removesuffix("\n")

    def expect(self, prefix):
        while not (line := self.read()):
            pass
        if not line.startswith(prefix):
            raise AssertionError(f"the client sent {line!r}, not {prefix!r}")
        return line

    def start(self, *arguments, **keywords):
        self.send(summary(*arguments, **keywords))
        self.expect("AGREE")
        self.send("START:game")

    def close(self):
        self.lines.close()
        self.connection.close()


class Server:
    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(TIMEOUT)
        self.port = self.listener.getsockname()[1]
        self.seats = []
        self.clients = []

    def launch(self, *arguments, password):
        """Starts a client that connects to this server."""
        line = command("shogi", "csa", "--host", "127.0.0.1", "--port", self.port, *arguments)
        self.clients.append(subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8",
                                             env=os.environ | {"SANBAN_CSA_PASSWORD": password}))
        return self.clients[-1]

    def accept(self, answer=None):
        """The next client, after its login. Its line is in `login`."""
        seat = Seat(self.listener.accept()[0])
        self.seats.append(seat)
        seat.login = seat.expect("LOGIN ")
        seat.send(answer or f"LOGIN:{seat.login.split()[1]} OK")
        return seat

    def close(self):
        for client in self.clients:
            client.kill()
            client.communicate()
        for seat in self.seats:
            seat.close()
        self.listener.close()


def referee(seats, max_moves):
    """Passes moves between Black and White until one resigns or the limit is reached, and returns their lines."""
    for seat, turn in zip(seats, "+-"):
        seat.start(turn, fields=f"Max_Moves:{max_moves}")
    lines = []
    while len(lines) < max_moves:
        mover, other = seats[len(lines) % 2], seats[1 - len(lines) % 2]
        line = mover.expect(("+-"[len(lines) % 2], "%TORYO"))
        if line == "%TORYO":
            mover.send(line, "#RESIGN", "#LOSE")
            other.send(line, "#RESIGN", "#WIN")
            return lines
        lines.append(line)
        ending = ["#MAX_MOVES", "#CENSORED"] if len(lines) == max_moves else []
        for seat in seats:
            seat.send(line.split(",")[0] + ",T0", *ending)
    return lines
