"""`flipstakes web` as a real process, and a client of it, for the tests and the benchmark."""

import http.client
import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.processes import Process

PATIENCE = 90


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        assert self.status == 200, self.text
        return flattened(json.loads(self.text))


def flattened(document):
    """An update as its state, with its version and its problem."""
    return document.pop("state", {}) | document


def on_loopback(address):
    """The address for phones, as this machine reaches it without a network."""
    parts = urlsplit(address)
    return parts._replace(netloc=f"127.0.0.1:{parts.port}").geturl()


class Server:
    def __init__(self, saves, *arguments):
        self.saves, self.port, self._arguments = saves, 0, list(map(str, arguments))
        self.start()

    def start(self):
        """Again on the same port, after a `stop`."""
        command = ["-m", "flipstakes", "web", "--no-open", "--port", str(self.port)]
        self.process = Process(
            [sys.executable, *command, *self._arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"FLIPSTAKES_SAVES": str(self.saves)},
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port = urlsplit(self.address).port

    def stop(self, how=Process.press_ctrl_c):
        how(self.process)
        errors = self.process.communicate(timeout=PATIENCE)[1]
        assert "Traceback" not in errors, errors
        return errors

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def ask(self, path, body=None, **headers):
        """A GET, or with a body a POST. A list or a dict goes as JSON."""
        body = json.dumps(body) if isinstance(body, list | dict) else body
        body = body.encode() if isinstance(body, str) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body, named)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def begin(self, kind, body=None, **options):
        """The path of a new game."""
        return "/api/{kind}/{name}".format(**self.ask(f"/api/{kind}", body or options).json)

    @contextmanager
    def tab(self, path):
        """Watches a game as the page does, and yields its states."""
        states = self._states(path)
        with closing(states):
            yield states

    def until(self, path, is_wanted):
        with self.tab(path) as states:
            return next(filter(is_wanted, states))

    def _states(self, path):
        while True:
            with closing(self.connect()) as connection:
                connection.request("GET", f"{path}/events")
                with connection.getresponse() as response:
                    assert response.status == 200, response.read()
                    yield from (
                        flattened(json.loads(each[6:]))
                        for each in response
                        if each[:6] == b"data: "
                    )
