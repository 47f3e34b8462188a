import socket
import threading
import time
from contextlib import suppress


class WiFi:
    """Stands between a phone and the host. While it is `down`, bytes vanish and nobody is told."""

    def __init__(self, port):
        self.down = False
        self.handshake_time = 0  # seconds for which it holds back each request for a WebSocket
        self.handshakes = 0
        self._port = port
        self._sockets = []
        # Another loopback address would not exist on a Mac, so the Host header is corrected instead.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for sock in self._listener, *self._sockets:
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)
            sock.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self._port))
                self._sockets += ends
                for pair in ends, ends[::-1]:
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        ours, hosts = (b"127.0.0.1:%d\r\n" % port for port in (self.port, self._port))
        with suppress(OSError):
            while data := source.recv(65536):
                if self.down:
                    return
                if data.startswith(b"GET /socket"):
                    self.handshakes += 1
                    time.sleep(self.handshake_time)
                sink.sendall(data.replace(ours, hosts))
            if not self.down:
                sink.shutdown(socket.SHUT_WR)


def put_between(evening):
    """Phones that come from now on go through it."""
    wifi = evening.keep(WiFi(evening.web_port))
    evening.url = evening.url.replace(f":{evening.web_port}", f":{wifi.port}")
    return wifi
