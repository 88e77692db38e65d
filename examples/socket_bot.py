"""A whole bot with only the standard library: python socket_bot.py [GAME [HOST:PORT]]"""

import json
import random
import socket
import sys

game = sys.argv[1] if len(sys.argv) > 1 else "hearts"
host, _, port = (sys.argv[2] if len(sys.argv) > 2 else "localhost:4000").rpartition(":")

with socket.create_connection((host, int(port))) as server:

    def send(**message: object) -> None:
        server.sendall(json.dumps(message).encode() + b"\n")

    send(type="create", id="create", game=game)
    for message in map(json.loads, server.makefile(encoding="utf-8")):
        if message["type"] == "prompt":
            action = random.choice(message["legal"])
            send(type="act", table=message["table"], turn=message["turn"], action=action)
        elif message["type"] == "error":
            print(message["message"], file=sys.stderr)
            if message.get("id") == "create":
                sys.exit(1)
        elif message["type"] == "result":
            print("Game over. Scores:", message["scores"])
            sys.exit()
sys.exit("The server hung up.")
