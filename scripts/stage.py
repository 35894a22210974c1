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
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "build/release/bin"


class Program:
    """One of the programs, driven through its console."""

    def __init__(self, path: pathlib.Path, *arguments: str, environment: dict[str, str]) -> None:
        if not path.exists():
            sys.exit(f"error: {path} is not built; run cmake --preset release && cmake --build --preset release")
        self.name = path.name
        self.log = tempfile.TemporaryFile("w+")
        self.started = time.monotonic()
        self.process = subprocess.Popen([path, *arguments], text=True, bufsize=1, env=environment,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout

    def send(self, commands: str) -> None:
        self.input.write(f"{commands}\necho END\n")

    def replies(self) -> list[str]:
        lines: list[str] = []
        for line in self.output:
            if line == "END\n":
                return lines
            if line.startswith("error:"):
                sys.exit(line.strip())
            lines.append(line)
        self.log.seek(0)
        sys.exit(f"error: {self.name} stopped:\n{self.log.read()}")

    def run(self, commands: str) -> list[str]:
        self.send(commands)
        return self.replies()

    def ask(self, command: str) -> Any:
        """The reply of a command that prints JSON."""
        return json.loads(self.run(command)[-1])

    def age_s(self) -> float:
        return time.monotonic() - self.started

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


class Stage(contextlib.ExitStack):
    """Stops its programs on leaving. They see none of the user's settings, and start with no compiled shaders."""

    def __init__(self, programs: pathlib.Path = PROGRAMS) -> None:
        super().__init__()
        self.programs = programs
        self.folder = pathlib.Path(self.enter_context(tempfile.TemporaryDirectory()))
        private = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], str(self.folder))
        self.environment = os.environ | private
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def start(self, name: str, *arguments: str) -> Program:
        program = Program(self.programs / name, *arguments, environment=self.environment)
        self.callback(program.stop)
        return program

    def open_display(self) -> None:
        """Later programs get an X server of their own to open windows on."""
        xvfb = self.enter_context(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        self.callback(xvfb.terminate)
        assert xvfb.stdout
        self.environment |= {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "WAYLAND_DISPLAY": "",
                             "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}

    def server(self) -> Program:
        server = self.start("fogline-server", "--bind", "127.0.0.1", "--port", str(self.port))
        server.run("status")
        return server

    def client(self, size: str = "1280x720") -> Program:
        client = self.start("fogline", "--offscreen", "--size", size, "--connect", f"127.0.0.1:{self.port}")
        client.run("fog")
        return client

    def watcher(self, recording: str, size: str = "1280x720") -> Program:
        return self.start("fogline", "--offscreen", "--size", size, "--watch", recording)

    def settle(self, client: Program) -> pathlib.Path:
        """Waits until the client shows the server's world as it now is."""
        client.run(f'fog; screenshot "{self.folder}/frame.png"')
        return self.folder / "frame.png"


def ground_at(server: Program, x: float, z: float) -> float:
    """A teleport underground lifts the craft to the surface, which tells its height."""
    server.run(f"teleport pilot {x} 0 {z}")
    return float(server.ask("status json")["players"][0]["position"][1])
