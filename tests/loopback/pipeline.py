"""A team's own pipeline on 127.0.0.1. It checks signatures as the manual tells teams to."""

import hashlib
import hmac
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.loopback.replies import Raw


class LoopbackPipeline(ThreadingHTTPServer):
    """`classify(request)` returns the result as a dict, or a Raw."""

    secret = "a secret that only the team knows"

    def __init__(self, classify):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/run"
        self.classify = classify
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def respond(self, headers, body):
        signed = headers["X-Emendo-Timestamp"].encode() + b"." + body
        digest = hmac.new(self.secret.encode(), signed, hashlib.sha256).hexdigest()
        if headers["X-Emendo-Signature"] != f"sha256={digest}":
            return Raw("", 401)
        request = json.loads(body)
        self.requests.append(request)
        result = self.classify(request)
        return result if isinstance(result, Raw) else Raw(json.dumps(result))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        reply = self.server.respond(self.headers, body)
        content = reply.text.encode()
        # A client that timed out has left.
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"content-length": len(content), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
