"""A local stand-in for the model hub, which serves ranges of one file."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub(ThreadingHTTPServer):
    def __init__(self, path):
        super().__init__(("127.0.0.1", 0), _Ranges)
        self.path, self.url = path, f"http://127.0.0.1:{self.server_port}"
        self.status, self.most_bytes, self.garbled = 206, None, False
        self.asked, self.headers = [], []
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def __exit__(self, *details):
        self.flowing.set()
        self.shutdown()
        super().__exit__(*details)


class _Ranges(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        hub.asked.append(last + 1 - first)
        hub.headers.append(self.headers)
        with hub.path.open("rb") as file:
            file.seek(first)
            content = file.read(hub.asked[-1])
        self.send_response(hub.status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        content = (content[::-1] if hub.garbled else content)[: hub.most_bytes]
        with suppress(ConnectionError):
            self.wfile.write(content[: 2**20])
            if len(content) > 2**20:
                hub.flowing.wait()
                self.wfile.write(content[2**20 :])

    def log_message(self, *_):
        pass
