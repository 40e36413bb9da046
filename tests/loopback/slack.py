"""An HTTP server on 127.0.0.1 that stands in for a Slack webhook and for `chat.postMessage`."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BOT_TOKEN, CHANNEL = "xoxb-loopback", "#fixes"
HANG_UP = object()
_WEBHOOK_PATH = "/services/T0/B0/loopback-secret"
_LONGEST_TEXT = {"header": 150, "section": 3000}


class LoopbackSlack(ThreadingHTTPServer):
    """Keeps in `messages` what it took. Use it in a `with` block.

    Each item of `faults` spoils one request: HANG_UP, or (status, error code, headers).
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.webhook_url = f"http://127.0.0.1:{self.server_port}{_WEBHOOK_PATH}"
        self.api_url = f"http://127.0.0.1:{self.server_port}/api/"
        self.messages = []
        self.faults = deque()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def headings(self):
        """Such as "Proposal 3 deployed"."""
        return [message["blocks"][0]["text"]["text"] for message in self.messages]

    def take(self, path, headers, message):
        if self.faults:
            return self.faults.popleft()
        if path == "/api/chat.postMessage":
            if headers.get("Authorization") != f"Bearer {BOT_TOKEN}":
                return 200, "invalid_auth", {}
            if message.get("channel") != CHANNEL:
                return 200, "channel_not_found", {}
        elif path != _WEBHOOK_PATH:
            return 404, "no_service", {}
        if not all(map(_is_valid, message.get("blocks", []))):
            return 400, "invalid_blocks", {}
        self.messages.append(message)
        return 200, "", {}


def _is_valid(block):
    return 0 < len(block["text"]["text"]) <= _LONGEST_TEXT[block["type"]]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.take(self.path, self.headers, message)
        if reply is HANG_UP:
            return
        status, error, headers = reply
        as_bot = self.path.startswith("/api/")
        body = json.dumps({"ok": not error, "error": error}) if as_bot else error or "ok"
        self.send_response(status)
        for name, value in {"content-length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
