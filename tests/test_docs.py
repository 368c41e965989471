"""Runs each page's examples in order, on the default model, in a folder that holds a copy of docs/examples.

- A `python` block runs, sharing its names with the page's others. It must print each of its `# > ` comments.
- In a `console` block, each `$ ` line that calls graphwsd runs in bash, and must print the lines under it.
  It must succeed, unless one of those starts with `error:`.

In what is shown, `...` stands for anything, and spacing, fractions, percentages and fingerprints may differ.
"""

import json
import os
import re
import shlex
import shutil
import sys
import textwrap
from pathlib import Path

import pytest
from processes import shell
from world import ok

from graphwsd.downloads.pipelines import pipeline_path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^( *)```(python|console)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
VARYING = re.compile(r"(?<![\w.])-?\d+\.\d+(?:e-?\d+)?%?|\b\d+%(?!\d)|\b[0-9a-f]{20}\b")


def blocks(page):
    return [(kind, textwrap.dedent(code)) for _, kind, code in BLOCK.findall(page.read_text("utf-8"))]


def commands(block):
    """Each command, which a backslash or an open quote continues, with the lines shown under it."""
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = entry.splitlines()
        while not is_complete(command):
            command += "\n" + shown.pop(0)
        if re.search(r"(^|\|\s+)(\w+=\S+ )*graphwsd\b", command):
            yield command, shown


def is_complete(command):
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return False
    return True


def missing(shown, printed):
    def loose(text):
        return " ".join(VARYING.sub("N", text).split())

    lines = list(map(loose, printed.splitlines()))
    patterns = {line: ".*".join(re.escape(part.strip()) for part in loose(line).split("...")) for line in shown}
    return [line for line, pattern in patterns.items() if pattern and not any(re.fullmatch(pattern, x) for x in lines)]


def loaded():
    return {source["name"]: source for source in json.loads(ok("status", "--format", "json"))["sources"]}


@pytest.fixture
def scratch(page, full_home, tmp_path, monkeypatch):
    """Afterwards, takes out what the page loaded."""
    if (ROOT / "docs" / "examples").is_dir():
        shutil.copytree(ROOT / "docs" / "examples", tmp_path, dirs_exist_ok=True)
        shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")  # as seen from the checkout
    if page.name == "guide.md":
        pipeline_path("it")  # all that it needs of `setup --language it`
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRAPHWSD_HOME", str(full_home))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    before = loaded() if any(re.search(r"graphwsd\s+load\b", code) for _, code in blocks(page)) else None
    yield
    if before is not None:
        added = [source for name, source in loaded().items() if name not in before]
        for source in sorted(added, key=lambda source: (source["senses"] > 0, source["name"] == source["lexicon"])):
            ok("unload", source["name"])
        ok("train")


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run_and_print_what_they_show(page, scratch, capsys):
    names = {"__name__": "__main__"}
    for kind, code in blocks(page):
        if kind == "python":
            capsys.readouterr()
            exec(compile(code, str(page), "exec"), names)
            printed = capsys.readouterr().out
            assert not missing(re.findall(r"# > (.*)", code), printed), f"{code}\nprinted\n{printed}"
            continue
        for command, shown in commands(code):
            status, out, err = shell(command, command=["bash", "-o", "pipefail", "-c"])
            assert (status != 0) == any(line.startswith("error:") for line in shown), f"{command}\n{err}"
            assert not missing(shown, f"{out}\n{err}"), f"{command}\nprinted\n{out}\n{err}"


def test_shown_output_may_differ_in_its_confidence_but_not_in_its_sense():
    printed = "  bank   bank%1:17:01::  0.91  bank.n.01  sloping land"
    alike = ["bank bank%1:17:01:: 0.5 bank.n.01 sloping ...", "... sloping land", "...", ""]
    others = ["bank bank%1:14:00:: 0.91 ...", "bank bank%1:17:01:: 0.91 bank.n.02 ...", "bank"]
    assert missing(alike + others, printed) == others


def test_a_command_goes_on_past_a_backslash_or_in_quotes():
    block = '$ graphwsd cypher "RETURN\n  1" \\\n  --format csv\n1\n$ ls\na\n$ cat a | graphwsd tag\n'
    first, second = commands(block)
    assert (first, second) == (
        ('graphwsd cypher "RETURN\n  1" \\\n  --format csv', ["1"]),
        ("cat a | graphwsd tag", []),
    )
