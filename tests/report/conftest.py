"""Opens a page in a real browser, which a script from outside the page then uses as a reader would."""

import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

VISITOR = """<!DOCTYPE html><body style="margin: 0">
<iframe src="page.html" style="width: {width}px; height: 800px; border: 0; color-scheme: {scheme}"></iframe>
<script>onload = () => {{
const view = frames[0], page = view.document;
const all = (selector, within = page) => [...within.querySelectorAll(selector)];
const one = (selector, text = "") => all(selector).find(each => each.textContent.includes(text));
const seen = selector => all(selector).filter(each => each.checkVisibility());
const box = element => element.getBoundingClientRect();
const openAll = () => all("details").forEach(each => each.open = true);
let answer;
try {{ answer = {{value: (() => {{ {script} }})()}}; }} catch (error) {{ answer = {{error: String(error)}}; }}
document.title = "answer:" + encodeURIComponent(JSON.stringify(answer)) + ":end";
if (window.dump) dump(document.title + "\\n");
}}</script>"""
CHROMIUM = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"),
    *("--allow-file-access-from-files", "--dump-dom"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
FIREFOX = {
    "browser.dom.window.dump.enabled": True,
    "security.fileuri.strict_origin_policy": False,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def command(browser, profile):
    program = shutil.which(browser) or shutil.which(f"{browser}-esr") or pytest.skip(f"needs {browser}")
    if browser == "chromium":
        return [program, *CHROMIUM, f"--user-data-dir={profile}"]
    profile.mkdir(exist_ok=True)
    (profile / "user.js").write_text("".join(f'user_pref("{key}", {json.dumps(on)});\n' for key, on in FIREFOX.items()))
    return [program, "--headless", "--offline", "--profile", profile, "--screenshot", profile / "shot.png"]


@pytest.fixture
def visit(tmp_path):
    def visit(page, script, width=1280, scheme="light", browser="chromium"):
        """What the script returns."""
        (tmp_path / "page.html").write_text(page, "utf-8")
        (visitor := tmp_path / "visitor.html").write_text(VISITOR.format(script=script, width=width, scheme=scheme))
        call = [*command(browser, tmp_path / browser), visitor.as_uri()]
        shown = subprocess.run(call, capture_output=True, text=True, timeout=120)
        found = re.search(r"answer:(\S+):end", shown.stdout)
        assert found, shown.stderr
        answer = json.loads(unquote(found[1]))
        assert "error" not in answer, answer
        return answer["value"]

    return visit
