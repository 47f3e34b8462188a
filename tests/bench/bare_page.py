"""The page's baseline: 42 buttons, and a WebSocket that passes each tap on to every page."""

import asyncio
import json

from aiohttp import web

PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<style>main { display: grid; grid: auto-flow 50px / repeat(7, 1fr) }</style><main></main>
<script>
const socket = new WebSocket(`ws://${location.host}/socket`), main = document.querySelector("main");
for (let at = 0; at < 42; at++) {
  const button = main.appendChild(document.createElement("button"));
  button.textContent = at;
  button.ontouchend = (event) => { event.preventDefault(); socket.send(JSON.stringify({ at })); };
}
socket.onmessage = ({ data }) => (main.children[JSON.parse(data).at].textContent = "up");
socket.onopen = () => (document.title = "Ready");
</script>"""
sockets = set()


async def serve_page(request):
    return web.Response(text=PAGE, content_type="text/html")


async def serve_socket(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    sockets.add(socket)
    async for frame in socket:
        for each in [*sockets]:
            await each.send_str(frame.data)
    sockets.remove(socket)
    return socket


async def main():
    app = web.Application()
    app.add_routes([web.get("/", serve_page), web.get("/socket", serve_socket)])
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(json.dumps({"type": "listening", "port": runner.addresses[0][1]}), flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
