"""A real `symbounds lsp` process, and an editor that speaks the protocol to it byte by byte."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from queue import Queue
from threading import Thread

import pytest

CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["create"]}},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
}
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, process, encoding):
        self.process, self.encoding = process, encoding
        self.texts, self.versions, self.published, self.answers = {}, {}, {}, {}
        self.progress, self._numbers, self._inbox = [], count(1), Queue()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._inbox.put(json.loads(self.process.stdout.read(int(header.removeprefix(b"Content-Length:")))))

    def notify(self, method, params, **more):
        self._post({"method": method, "params": params, **more})

    def _post(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, method, params):
        self.notify(method, params, id=(number := next(self._numbers)))
        return number

    def until(self, condition):
        while not condition():
            message = self._inbox.get(timeout=90)
            if message.get("method") == "window/workDoneProgress/create":
                self._post({"id": message["id"], "result": None})
            elif message.get("method") == "$/progress":
                self.progress.append(message["params"]["value"])
            elif "id" in message:
                self.answers[message["id"]] = message
            else:
                assert message["method"] == "textDocument/publishDiagnostics", message
                self.published[message["params"]["uri"]] = message["params"]

    def answer(self, number):
        self.until(lambda: number in self.answers)
        return self.answers[number]

    def request(self, method, params):
        return self.answer(self.send(method, params))["result"]

    def write(self, uri, text, language="markdown"):
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        document = {"uri": uri, "version": version}
        if uri in self.texts:
            self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.notify("textDocument/didOpen", {"textDocument": document | {"languageId": language, "text": text}})
        self.texts[uri] = text
        return uri

    def close(self, uri):
        del self.texts[uri], self.versions[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def shown(self, uri, *codes):
        """Waits until the present text has diagnostics with just these codes."""

        def are_there():
            last = self.published.get(uri)
            is_current = last and last.get("version") == self.versions.get(uri)
            return is_current and sorted(each["code"] for each in last["diagnostics"]) == sorted(codes)

        self.until(are_there)
        return self.published[uri]["diagnostics"]

    def position(self, uri, words):
        *above, start = re.split(r"\r\n?|\n", self.texts[uri][: self.texts[uri].index(words)])
        codec, size = UNITS[self.encoding]
        return {"line": len(above), "character": len(start.encode(codec)) // size}

    def offset(self, uri, position):
        text, (codec, size) = self.texts[uri], UNITS[self.encoding]
        start = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))][position["line"]]
        return start + len(text[start:].encode(codec)[: position["character"] * size].decode(codec))

    def text_in(self, uri, range):
        return self.texts[uri][self.offset(uri, range["start"]) : self.offset(uri, range["end"])]

    def at(self, uri, words):
        return {"textDocument": {"uri": uri}, "position": self.position(uri, words)}

    def hover(self, uri, words):
        found = self.request("textDocument/hover", self.at(uri, words))
        return found and found["contents"]["value"]

    def actions(self, uri, words):
        range = dict.fromkeys(("start", "end"), self.position(uri, words))
        params = {"textDocument": {"uri": uri}, "range": range, "context": {"diagnostics": []}}
        return {action["title"]: action for action in self.request("textDocument/codeAction", params)}

    def apply(self, action):
        for change in action["edit"]["documentChanges"]:
            if change.get("kind") == "create":
                assert change["uri"].startswith("file://")
                open(change["uri"].removeprefix("file://"), "x").close()
                self.write(change["uri"], "", "toml")
                continue
            uri, (edit,) = change["textDocument"]["uri"], change["edits"]
            start, end = (self.offset(uri, edit["range"][side]) for side in ("start", "end"))
            self.write(uri, self.texts[uri][:start] + edit["newText"] + self.texts[uri][end:])


@contextmanager
def _started(*options, encoding="utf-16", capabilities=CAPABILITIES):
    command = [sys.executable, "-m", "symbounds", "lsp", "--timeout", "30", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            editor = Editor(process, encoding)
            declared = capabilities | {"general": {"positionEncodings": [encoding]}}
            answer = editor.request("initialize", {"processId": None, "rootUri": None, "capabilities": declared})
            assert answer["capabilities"]["positionEncoding"] == encoding
            editor.notify("initialized", {})
            yield editor
        finally:
            process.kill()


@pytest.fixture(scope="session")
def started():
    return _started


@pytest.fixture(scope="module")
def running():
    with _started() as editor:
        yield editor


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)
