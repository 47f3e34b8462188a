"""The other end of a link, written from docs/wire.md with none of our own code, so that it can misbehave."""

import asyncio
import contextlib
import ssl

import msgpack

HELLO = {"type": "hello", "versions": [1]}
GREETING = {"type": "hello", "version": 1, "table": "t1", "private": False}


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def client_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class Wire:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send(self, message):
        self.writer.write(frame(message))

    async def next_frame(self):
        size = int.from_bytes(await self.reader.readexactly(4), "big")
        return msgpack.unpackb(await self.reader.readexactly(size))

    async def receive(self):
        while (message := await self.next_frame()) == {"type": "ping"}:
            pass
        return message

    async def ask(self, message):
        self.send(message)
        return await self.receive()

    async def last_words(self):
        """The codes of the errors that come before the other side hangs up."""
        codes = []
        with contextlib.suppress(EOFError, OSError):
            while True:
                codes.append((await self.receive())["code"])
        return codes


@contextlib.asynccontextmanager
async def connect(port, *, tls=True, hello=True, source="127.0.0.1"):
    context = client_context() if tls else None
    wire = Wire(*await asyncio.open_connection("127.0.0.1", port, ssl=context, local_addr=(source, 0)))
    try:
        if tls and hello:
            assert (await wire.ask(HELLO))["type"] == "hello"
        yield wire
    finally:
        wire.writer.transport.abort()


@contextlib.asynccontextmanager
async def fake_host(behave, identity=None, address="127.0.0.1", port=0):
    """Run `behave(wire)` for each client, over TLS if there is an identity. Yields the port."""
    wires = []

    async def serve(reader, writer):
        wires.append(Wire(reader, writer))
        with contextlib.suppress(EOFError, OSError, asyncio.CancelledError):
            await behave(wires[-1])

    server = await asyncio.start_server(serve, address, port, ssl=identity and identity.context)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for wire in wires:
            wire.writer.transport.abort()
