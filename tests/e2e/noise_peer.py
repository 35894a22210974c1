#!/usr/bin/env python3
"""Either end of a connection on loopback, from docs/protocol.md and dissononce, an independent Noise.

Usage: noise_peer.py client PORT HELLO_IN_HEX | noise_peer.py server

Each line of output is a name and a value: `port`, `own` and `other` keys' fingerprints, the handshake's `hash`,
and the first `message` that the other end sent.
"""
import hashlib
import socket
import struct
import sys
from typing import Any

from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory  # type: ignore

PROLOGUE = b"Fogline"
REQUEST, RETRY, REPLY, FINISH = (b"\xff\xff\xff\xff" + bytes([step]) for step in (1, 2, 3, 4))
COOKIE_BYTES = 8
MESSAGES = 1
ENET_COMMAND_BYTES = {1: 8, 5: 4, 6: 6}  # an acknowledgement, a ping, and the start of a reliable packet


def say(name: str, value: object) -> None:
    print(name, value, flush=True)


def fingerprint(key: Any) -> str:
    return hashlib.sha256(key.data).hexdigest()[:32]


class End:
    def __init__(self, initiator: bool) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(30)
        protocol = NoiseProtocolFactory().get_noise_protocol("Noise_XX_25519_ChaChaPoly_SHA256")
        key = protocol.dh.generate_keypair()
        self.noise = protocol.create_handshakestate()
        self.noise.initialize(protocol.pattern, initiator, PROLOGUE, s=key)
        self.sending: Any = None
        self.receiving: Any = None
        self.session = 0
        self.sent = 0
        say("own", fingerprint(key.public))

    def expect(self, heading: bytes) -> bytes:
        while True:
            datagram, sender = self.socket.recvfrom(2048)
            if datagram.startswith(heading):
                self.socket.connect(sender)
                return datagram[len(heading):]

    def write(self) -> tuple[bytes, Any]:
        message = bytearray()
        ciphers = self.noise.write_message(b"", message)
        return bytes(message), ciphers

    def finished(self) -> None:
        say("other", fingerprint(self.noise.rs))
        say("hash", self.noise.symmetricstate.get_handshake_hash().hex())

    def send_command(self, command: bytes) -> None:
        enet = b"\x80\0\0\0" + command
        header = struct.pack("<HH", MESSAGES << 12 | self.session, self.sent)
        self.sent += 1
        self.socket.send(header + self.sending.encrypt_with_ad(header, struct.pack("<H", len(enet)) + enet))

    def receive_commands(self) -> bytes:
        while True:
            datagram = self.socket.recv(2048)
            first, counter = struct.unpack_from("<HH", datagram)
            if first >> 12 == MESSAGES:
                self.session = first & 0xFFF
                self.receiving.set_nonce(counter)
                content = bytes(self.receiving.decrypt_with_ad(datagram[:4], datagram[4:]))
                enet = content[2:2 + struct.unpack_from("<H", content)[0]]
                return enet[4 if enet[0] & 0x80 else 2:]

    def receive_message(self) -> bytes:
        commands = b""
        while True:
            commands = commands or self.receive_commands()
            kind = commands[0] & 0x0F
            command, commands = commands[:ENET_COMMAND_BYTES[kind]], commands[ENET_COMMAND_BYTES[kind]:]
            if kind == 6:
                return commands[1:struct.unpack_from(">H", command, 4)[0]]


def client(port: int, hello: bytes) -> End:
    end = End(initiator=True)
    end.socket.connect(("127.0.0.1", port))
    first, _ = end.write()
    end.socket.send(REQUEST + bytes(COOKIE_BYTES) + first)
    cookie = end.expect(RETRY)[:COOKIE_BYTES]
    end.socket.send(REQUEST + cookie + first)
    end.noise.read_message(end.expect(REPLY), bytearray())
    third, (end.sending, end.receiving) = end.write()
    end.socket.send(FINISH + cookie + third)
    end.finished()
    end.receive_commands()
    end.send_command(struct.pack(">BBHHB", 0x86, 0, 1, 1 + len(hello), 1) + hello)
    return end


def server() -> End:
    end = End(initiator=False)
    say("port", end.socket.getsockname()[1])
    end.noise.read_message(end.expect(REQUEST)[COOKIE_BYTES:], bytearray())
    end.socket.send(REPLY + end.write()[0])
    end.receiving, end.sending = end.noise.read_message(end.expect(FINISH)[COOKIE_BYTES:], bytearray())
    end.finished()
    end.session = 77
    end.send_command(struct.pack(">BBH", 0x85, 0xFF, 1))
    return end


if __name__ == "__main__":
    peer = client(int(sys.argv[2]), bytes.fromhex(sys.argv[3])) if sys.argv[1] == "client" else server()
    say("message", peer.receive_message().hex())
