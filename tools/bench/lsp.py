"""A small client of the Language Server Protocol, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The severities of a diagnostic.
ERROR, WARNING = 1, 2

# Only a server that hangs takes this long.
PATIENCE_SECONDS = 300

CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {}},
    },
}


def configure_clangd(folder: Path, flags: Sequence[str] = ()) -> dict[str, str]:
    """Writes settings in place of the user's, and gives their environment."""
    # Indexing the standard library would keep a core busy for seconds.
    settings = {"CompileFlags": {"Add": flags}, "Index": {"StandardLibrary": False}}
    (folder / "clangd").mkdir()
    (folder / "clangd" / "config.yaml").write_text(json.dumps(settings))
    return {"XDG_CONFIG_HOME": str(folder)}


@dataclass
class Document:
    path: Path
    text: str
    version: int = 0
    diagnostics: list[Json] = field(default_factory=list)

    @property
    def identifier(self) -> Json:
        return {"uri": self.path.as_uri()}

    def offset(self, position: Json) -> int:
        *before, last = self.text.split("\n")[: position["line"] + 1]
        start = last.encode("utf-16-le")[: 2 * position["character"]]
        return sum(len(line) + 1 for line in before) + len(start.decode("utf-16-le"))

    def after(self, words: str) -> Json:
        """The parameters of a request about the place where the words end."""
        lines = self.text[: self.text.index(words) + len(words)].split("\n")
        column = len(lines[-1].encode("utf-16-le")) // 2
        position = {"line": len(lines) - 1, "character": column}
        return {"textDocument": self.identifier, "position": position}


class Server:
    def __init__(self, argv: Sequence[str | Path], root: Path | None) -> None:
        self._process = subprocess.Popen(
            argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.pid = self._process.pid
        # By URI, the latest diagnostics; and what was shown in the window.
        self.published: dict[str, list[Json]] = {}
        self.messages: list[str] = []
        self._inbox: queue.Queue[Json | None] = queue.Queue()
        self._requests = 0
        self._is_idle = False
        threading.Thread(target=self._read, daemon=True).start()
        uri = root and root.as_uri()
        self.request("initialize", {"rootUri": uri, "capabilities": CAPABILITIES})
        self._send(method="initialized", params={})

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                self.request("shutdown", {})
                self._send(method="exit")
                if status := self._process.wait(PATIENCE_SECONDS):
                    raise RuntimeError(f"the server ended with status {status}")
        finally:
            self._process.kill()
            self._process.wait()
            self._process.stdin.close()

    def _read(self) -> None:
        with self._process.stdout as output:
            while header := output.readline():
                if header.startswith(b"Content-Length:"):
                    output.readline()
                    self._inbox.put(json.loads(output.read(int(header.split()[1]))))
        self._inbox.put(None)

    def _send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _wait(self, is_wanted: Callable[[Json], bool]) -> Json:
        while message := self._inbox.get(timeout=PATIENCE_SECONDS):
            if message.get("method") == "window/workDoneProgress/create":
                self._send(id=message["id"], result=None)
                self._is_idle = False
            elif message.get("method") == "$/progress":
                self._is_idle = message["params"]["value"]["kind"] == "end"
            elif message.get("method") == "textDocument/publishDiagnostics":
                told = message["params"]
                self.published[told["uri"]] = told["diagnostics"]
            elif message.get("method") == "window/showMessage":
                self.messages.append(message["params"]["message"])
            if is_wanted(message):
                return message
        raise RuntimeError(f"the server ended with status {self._process.wait()}")

    def await_diagnostics(self, document: Document) -> None:
        published = self._wait(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == document.path.as_uri()
                and message["params"].get("version") == document.version
            )
        )
        document.diagnostics = published["params"]["diagnostics"]

    def await_idle(self) -> None:
        """Waits for the end of the work whose progress the server reports."""
        if not self._is_idle:
            self._wait(lambda _: self._is_idle)

    def cpu_seconds(self) -> float:
        """What all threads of the server have used so far."""
        # Linux's number for the CPU clock of a process: clock_getcpuclockid.
        return time.clock_gettime(~self._process.pid << 3 | 2)

    def notify(self, method: str, parameters: Json) -> None:
        self._send(method=method, params=parameters)

    def save(self, document: Document) -> None:
        """Writes the text, and waits until the server has begun to look at it."""
        document.path.write_text(document.text)
        self.notify("textDocument/didSave", {"textDocument": document.identifier})
        self._wait(lambda _: not self._is_idle)

    def close(self, document: Document) -> None:
        """Drops the text, and waits until the server has begun to look."""
        self.notify("textDocument/didClose", {"textDocument": document.identifier})
        self._wait(lambda _: not self._is_idle)

    def hover(self, document: Document, words: str) -> str:
        """The text for the last character of the words; empty if there is none."""
        place = document.after(words)
        place["position"]["character"] -= 1
        shown = self.request("textDocument/hover", place)
        return shown["contents"]["value"] if shown else ""

    def request(self, method: str, parameters: Json) -> Any:
        self._requests += 1
        self._send(id=self._requests, method=method, params=parameters)
        reply = self._wait(
            lambda message: "method" not in message and message["id"] == self._requests
        )
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']['message']}")
        return reply["result"]

    def open(self, path: Path) -> Document:
        text = path.read_bytes().decode("utf-8-sig", "replace")
        document = Document(path, text)
        item = {"languageId": "c" if path.suffix == ".c" else "cpp", "version": 0}
        self._send(
            method="textDocument/didOpen",
            params={
                "textDocument": document.identifier | item | {"text": document.text}
            },
        )
        self.await_diagnostics(document)
        return document

    def edit(self, document: Document, text: str) -> None:
        """Replaces the text without saving it, and waits for its diagnostics."""
        self.type(document, text)
        self.await_diagnostics(document)

    def type(self, document: Document, text: str) -> None:
        """Replaces the text, and does not wait."""
        document.text = text
        document.version += 1
        self._send(
            method="textDocument/didChange",
            params={
                "textDocument": document.identifier | {"version": document.version},
                "contentChanges": [{"text": text}],
                # clangd's extension, which turns off its wait for more typing.
                "wantDiagnostics": True,
            },
        )

    def quick_fixes(self, document: Document, diagnostic: Json) -> list[Json]:
        return self.request(
            "textDocument/codeAction",
            {
                "textDocument": document.identifier,
                "range": diagnostic["range"],
                "context": {"diagnostics": [diagnostic], "only": ["quickfix"]},
            },
        )

    def apply(self, document: Document, action: Json) -> None:
        edits = action["edit"]["changes"][document.path.as_uri()]
        edits = sorted(edits, key=lambda edit: document.offset(edit["range"]["start"]))
        text = document.text
        for edit in reversed(edits):
            start, end = (document.offset(edit["range"][at]) for at in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        self.edit(document, text)
