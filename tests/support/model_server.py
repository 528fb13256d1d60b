"""A model server that says what a test tells it to."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedServer(ThreadingHTTPServer):
    """Each answer is a step, an HTTP status, a raw body, or a function that gives one. Then it says "done"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers, self.requests, self.keys = [], [], []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, *_):
        """Sayward hangs up on an answer that is late or too long."""


def step(action, name=None, **rest):
    """A step on whichever control has this name in the account."""

    def answer(prompt):
        control = {"control": int(re.search(rf"\[(\d+)\] {name}", prompt)[1])} if name else {}
        return {"action": action, **control, **rest}

    return answer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request["messages"][-1]["content"])
        self.server.keys.append(self.headers["Authorization"])
        answer = self.server.answers.pop(0) if self.server.answers else {"action": "done"}
        while callable(answer):
            answer = answer(self.server.requests[-1])
        if isinstance(answer, dict):
            answer = json.dumps({"choices": [{"message": {"content": json.dumps({"step": answer})}}]})
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Location", f"{self.server.address}/elsewhere")
        self.end_headers()
        self.wfile.write(str(answer).encode())

    def log_message(self, *_):
        pass
