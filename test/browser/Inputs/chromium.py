"""Drives a headless Chromium through ChromeDriver, on the loopback address."""

import base64
import json
import os
import re
import shutil
import subprocess
import urllib.request

# A proxy of the user's must not come between the two.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Chromium:
    def __init__(self):
        self._driver = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
        )
        ports = (
            re.search(r"successfully on port (\d+)", s) for s in self._driver.stdout
        )
        self._address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        wanted = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        session = self._post("", capabilities={"alwaysMatch": wanted})
        self._address += "/" + session["sessionId"]

    def _post(self, path, **body):
        request = urllib.request.Request(
            self._address + path, json.dumps(body).encode()
        )
        with OPENER.open(request) as reply:
            return json.load(reply)["value"]

    def close(self):
        OPENER.open(urllib.request.Request(self._address, method="DELETE")).close()
        self._driver.terminate()
        self._driver.communicate()

    def show(self, page, width, height):
        metrics = {
            "width": width,
            "height": height,
            "deviceScaleFactor": 1,
            "mobile": False,
        }
        self._post(
            "/goog/cdp/execute",
            cmd="Emulation.setDeviceMetricsOverride",
            params=metrics,
        )
        self._post("/url", url="about:blank")
        self._post("/url", url=page.as_uri())

    def evaluate(self, expression, *arguments):
        return self._post(
            "/execute/sync", script=f"return {expression}", args=arguments
        )

    def texts(self, selector):
        query = "[...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.evaluate(query, selector)

    def click(self, selector):
        found = self._post("/element", using="css selector", value=selector)
        self._post(f"/element/{next(iter(found.values()))}/click")
        # The page answers in an event that comes later.
        self._post("/execute/async", script="setTimeout(arguments[0], 50)", args=[])

    def console(self):
        return [entry["message"] for entry in self._post("/se/log", type="browser")]

    def screenshot(self):
        with OPENER.open(self._address + "/screenshot") as reply:
            return base64.b64decode(json.load(reply)["value"])
