"""Runs a real server and an off-screen client on loopback, for the scripts that measure and photograph them."""

import contextlib
import json
import os
import pathlib
import socket
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "build/release/bin"


class Program:
    """One of the programs, driven through its console."""

    def __init__(self, name, *arguments, environment):
        if not (PROGRAMS / name).exists():
            sys.exit(f"error: {name} is not built; run cmake --preset release && cmake --build --preset release")
        self.log = tempfile.TemporaryFile("w+")
        self.started = time.monotonic()
        self.process = subprocess.Popen([PROGRAMS / name, *arguments], text=True, bufsize=1, env=environment,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log)

    def send(self, commands):
        self.process.stdin.write(f"{commands}\necho END\n")

    def replies(self):
        lines = []
        for line in self.process.stdout:
            if line == "END\n":
                return lines
            if line.startswith("error:"):
                sys.exit(line.strip())
            lines.append(line)
        self.log.seek(0)
        sys.exit(f"error: {self.process.args[0].name} stopped:\n{self.log.read()}")

    def run(self, commands):
        self.send(commands)
        return self.replies()

    def ask(self, command):
        """The reply of a command that prints JSON."""
        return json.loads(self.run(command)[-1])

    def age_s(self):
        return time.monotonic() - self.started

    def stop(self):
        self.process.terminate()
        self.process.wait()


class Stage(contextlib.ExitStack):
    """Stops its programs on leaving. They see none of the user's settings, and start with no compiled shaders."""

    def __init__(self):
        super().__init__()
        self.folder = pathlib.Path(self.enter_context(tempfile.TemporaryDirectory()))
        private = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], str(self.folder))
        self.environment = os.environ | private
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def start(self, name, *arguments):
        program = Program(name, *arguments, environment=self.environment)
        self.callback(program.stop)
        return program

    def server(self):
        server = self.start("fogline-server", "--bind", "127.0.0.1", "--port", str(self.port))
        server.run("status")
        return server

    def client(self, size="1280x720"):
        client = self.start("fogline", "--offscreen", "--size", size, "--connect", f"127.0.0.1:{self.port}")
        client.run("fog")
        return client

    def settle(self, client):
        """Waits until the client shows the server's world as it now is."""
        client.run(f'fog; screenshot "{self.folder}/frame.png"')
        return self.folder / "frame.png"


def ground_at(server, x, z):
    """A teleport underground lifts the craft to the surface, which tells its height."""
    server.run(f"teleport pilot {x} 0 {z}")
    return server.ask("status json")["players"][0]["position"][1]
