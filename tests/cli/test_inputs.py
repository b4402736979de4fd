"""Archives, standard input and PDFs."""

import gzip
import io
import json
import os
import stat
import tarfile
import zipfile

import pytest

from symbounds.cli import main
from symbounds.documents import archives

WRONG = "Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x - x^2/2$$\n"


def whole(body):
    return f"\\documentclass{{article}}\n\\usepackage{{house}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


PAPER = {
    "main.tex": whole("\\input{sections/証明}"),
    "house.sty": "\\newcommand{\\half}[1]{#1/2}",
    "sections/証明.tex": WRONG.replace("x^2/2", "\\half{x^2}"),
    "figure.pdf": "%PDF-1.5",
    "run.py": "import symbounds\nopen('ran', 'w')\nsymbounds.Theorem('A')\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pack(name, files, links=()):
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in files.items():
                archive.writestr(member, text)
            for member, target in links:
                link = zipfile.ZipInfo(member)
                link.external_attr = stat.S_IFLNK << 16
                archive.writestr(link, target)
        return name
    with tarfile.open(name, "w" if name.endswith(".tar") else "w:gz") as archive:
        for member, text in files.items():
            entry = tarfile.TarInfo(member)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
        for member, target in links:
            link = tarfile.TarInfo(member)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
    return name


@pytest.fixture
def check(capsys, monkeypatch):
    def run(*words, piped=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        status = main(["check", *words, "--timeout", "60"])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("name", "top"), [("a.zip", ""), ("a.zip", "paper/"), ("a.tar.gz", "./"), ("a.tgz", "paper/"), ("a.tar", "")]
)
def test_an_archive_is_checked_as_a_folder_is(check, name, top):
    status, shown = check(pack(name, {top + member: text for member, text in PAPER.items()}))
    assert status == 1 and f"--> {name}/{top.lstrip('./')}sections/証明.tex:3:15" in shown
    assert "3 | $$\\log(1 + x) \\le x - \\half{x^2}$$" in shown and shown.count("error[") == 1
    assert os.listdir() == [name]


@pytest.mark.parametrize(
    ("name", "text", "counts"),
    [
        ("macros.tex", "\\newcommand{\\half}[1]{#1/2}", "1 refuted"),
        ("symbounds.toml", "skip = ['part.tex']", "no steps"),
        ("part.tex.reading.toml", "version = 1\n[[step]]\nat = '\\le x'\nrole = 'assumption'", "1 waived"),
    ],
)
def test_macros_settings_and_readings_beside_a_member(check, name, text, counts):
    assert counts in check(pack("a.zip", {"part.tex": PAPER["sections/証明.tex"], name: text}))[1]


def test_a_line_of_a_member(check):
    pack("a.zip", PAPER)
    status, shown = check("a.zip/sections/証明.tex:3")
    assert status == 1 and "read as: log(1 + x) <= x - x^2/2" in shown
    assert "it is not in the archive" in check("a.zip/other.tex")[1]


def test_as_windows_and_macos_pack(check):
    files = {"main.tex": whole("\\input{sub/preuve-\u00e9}"), "sub\\preuve-e\u0301.tex": WRONG}
    status, shown = check(pack("a.zip", files | {"__MACOSX/._main.tex": "\0\5"}))
    assert status == 1 and shown.count("error[") == 1 and "warning" not in shown


def test_as_arxiv_sends_one_file_and_as_a_browser_saves_a_tar(check, folder):
    (folder / "2401.01234v2.gz").write_bytes(gzip.compress(whole(WRONG).encode()))
    assert "2401.01234v2.gz/2401.01234v2.tex:6:15" in check("2401.01234v2.gz")[1]
    os.rename(pack("a.tar", PAPER), "a.tar.gz")
    assert check("a.tar.gz")[0] == 1


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
def test_nothing_leads_out_of_an_archive(check, folder, name):
    (folder / ".git").mkdir()
    (folder / "private.tex").write_text("$$ 31337 \\le 0 $$")
    includes = "".join(f"\\input{{{it}}}\n" for it in ("private", "../private", folder / "private", "link"))
    files = {"main.tex": whole(includes + WRONG), "../escaped.tex": WRONG, "/rooted.tex": WRONG}
    status, shown = check(pack(name, files, [("link.tex", str(folder / "private.tex"))]), "--format", "json")
    report = json.loads(shown)
    assert status == 2 and "31337" not in shown and report["counts"]["refuted"] == 1
    assert [each["kind"] for each in report["warnings"]] == ["missing-include"] * 4
    assert [each["message"].split()[0] for each in report["errors"]] == ["../escaped.tex", "/rooted.tex", "link.tex"]
    assert sorted(os.listdir()) == [".git", name, "private.tex"]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
@pytest.mark.parametrize(("limit", "value"), [("MAX_MEMBERS", 2), ("MAX_KEPT_BYTES", 100), ("MAX_ARCHIVE_BYTES", 100)])
def test_an_archive_past_a_limit(check, monkeypatch, name, limit, value):
    monkeypatch.setattr(archives, limit, value)
    status, shown = check(pack(name, PAPER))
    assert status == 2 and "the limit of" in shown


@pytest.mark.parametrize("files", [{"zeros.png": "\0" * 10**6}, {"n" * 10**6: ""}], ids=["member", "header"])
def test_a_tar_file_is_limited_as_it_is_decompressed(check, monkeypatch, files):
    monkeypatch.setattr(archives, "MAX_ARCHIVE_BYTES", 100_000)
    assert "larger than the limit" in check(pack("a.tar.gz", files | PAPER))[1]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda data: b"", lambda data: b"<html>Sign in</html>"])
def test_a_damaged_archive_costs_only_itself(check, folder, name, damage):
    (folder / name).write_bytes(damage((folder / pack(name, PAPER)).read_bytes()))
    (folder / "wrong.md").write_text(WRONG)
    status, shown = check(name, "wrong.md")
    assert status == 2 and "download it again" in shown and "error[refuted]" in shown


def test_the_checksum_of_a_tar_file_is_not_passed_over(check, folder):
    data = gzip.compress((folder / pack("a.tar", PAPER)).read_bytes() + bytes(10**6), compresslevel=0)
    (folder / "a.tgz").write_bytes(data.replace(b"x > 0", b"x < 0"))
    assert check("a.tgz")[1].startswith("error[unreadable]: a.tgz: the archive cannot be read (CRC")


def test_an_archive_without_notes_and_a_page_in_its_place(check):
    assert "no note in the archive" in check(pack("data.zip", {"a.txt": "1"}))[1]
    assert "is also an input" in check(pack("a.zip", PAPER), "--html", "a.zip")[1]


def test_a_pdf_is_told_to_fetch_the_source(check, folder):
    for name in ("paper.pdf", "renamed.tex"):
        (folder / name).write_bytes(b"%PDF-1.5\n\xd0\xd4")
    (folder / "only.tar.gz").write_bytes(b"%PDF-1.5\n\xd0\xd4")
    for status, shown in (*map(check, os.listdir()), check("-", piped=b"%PDF-1.5\n")):
        assert status == 2 and "fetch the source" in shown


@pytest.mark.parametrize(
    ("piped", "place"),
    [
        (WRONG.encode(), "<stdin>.md:3:15"),
        (WRONG.replace("\n", "\r\n").encode("utf-16"), "<stdin>.md:3:15"),
        (("% $$ 1 < 0 $$\n" + WRONG).encode(), "<stdin>.tex:4:15"),
        (json.dumps({"cells": [{"cell_type": "markdown", "source": WRONG}]}).encode(), "<stdin>.ipynb[cell 1]:3:15"),
    ],
    ids=["markdown", "windows", "latex", "notebook"],
)
def test_standard_input(check, piped, place):
    status, shown = check("-", piped=piped)
    assert status == 1 and shown.count("error[") == 1 and place in shown and "| $$\\log(1 + x)" in shown
    assert not os.listdir()


def test_standard_input_takes_the_place_of_a_file_in_its_project(check, folder):
    (folder / "main.tex").write_text("\\newcommand{\\half}[1]{#1/2}" + whole("\\input{part}"))
    (folder / "part.tex").write_text("Nothing yet.")
    status, shown = check("-", "--stdin-name", "part.tex", piped=PAPER["sections/証明.tex"].encode())
    assert status == 1 and "--> part.tex:3:15" in shown and (folder / "part.tex").read_text() == "Nothing yet."


@pytest.mark.parametrize(
    ("words", "piped", "advice"),
    [
        (["-", "--watch"], b"", "only once"),
        (["a.md", "--stdin-name", "a.md"], b"", "give - as a path"),
        (["-", "--stdin-name", "a.py"], b"", "the name of a note"),
        (["-"], b"# A title\n% a comment\n", "say which"),
        (["-"], bytes(range(256)), "binary data"),
        (["-", "--stdin-name", "a.md"], b"a" * 5_000_001, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_calls_with_standard_input(check, words, piped, advice):
    status, shown = check(*words, piped=piped)
    assert status == 2 and advice in shown
