"""Firefox as a system installs it, driven by WebDriver BiDi. Playwright needs its own build."""

import itertools
import json
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

# Firefox looks up no host name, so it reaches only the server under test.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}
SECONDS = 120


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count(1)
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def evaluate(self, function):
        """The string, number or boolean that a JavaScript function gives."""
        target = {"context": self.context}
        done = self.send(
            "script.evaluate", expression=f"({function})()", target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"]["value"]


@contextmanager
def firefox_tab(firefox, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [firefox, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            server, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + SECONDS
            while not (server.exists() and server.stat().st_size):
                assert process.poll() is None, "Firefox did not start"
                assert time.monotonic() < deadline, "Firefox did not open its port"
                time.sleep(0.1)
            address = f"ws://127.0.0.1:{json.loads(server.read_text())['ws_port']}/session"
            socket = websocket.create_connection(address, SECONDS, suppress_origin=True)
            with closing(socket):
                yield Tab(socket)
        finally:
            process.terminate()
