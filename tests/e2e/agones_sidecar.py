"""A stand-in for Agones's sidecar, which answers as its local SDK server does.

Usage: agones_sidecar.py PORT STATE. It prints each request. A line of JSON on standard input allocates the
server, with those annotations.
"""
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}


class GameServer:
    def __init__(self, state: str) -> None:
        self.changed = threading.Condition()
        self.state = state
        self.annotations: dict[str, str] = {}
        self.players = {"name": "players", "count": "0", "capacity": "10"}

    def line(self) -> bytes:
        fields = {"object_meta": {"annotations": self.annotations}, "status": {"state": self.state}}
        return json.dumps({"result": fields}).encode() + b"\n"

    def handle(self, method: str, path: str, body: dict[str, str]) -> tuple[int, dict[str, str]]:
        if method == "POST" and (path in STATES or path == "/health"):
            self.state = STATES.get(path, self.state)
            return 200, {}
        if (method, path) == ("PUT", "/metadata/annotation"):
            self.annotations["agones.dev/sdk-" + body["key"]] = body["value"]
            return 200, {}
        if method == "PATCH" and path.startswith("/v1beta1/counters/"):
            wanted = self.players | body
            if not path.endswith("/players") or int(wanted["count"]) > int(wanted["capacity"]):
                return 500, {"message": "unknown or out of range"}
            self.players = wanted
            return 200, wanted
        return 404, {}


game = GameServer(sys.argv[2])


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        if self.path != "/watch/gameserver":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        last = b""
        while True:
            with game.changed:
                game.changed.wait_for(lambda: game.line() != last)
                last = game.line()
            for chunk in last[:20], last[20:]:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        with game.changed:
            status, reply = game.handle(self.command, self.path, json.loads(body)) if body else (400, {})
            print(status, self.command, self.path, body, flush=True)
            game.changed.notify_all()
        text = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text)

    do_PUT = do_PATCH = do_POST

    def log_message(self, format: str, *args: object) -> None:
        pass


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print("listening", flush=True)
for allocation in sys.stdin:
    with game.changed:
        game.annotations |= json.loads(allocation)
        game.state = "Allocated"
        game.changed.notify_all()
