import json
import mimetypes
import os
import pkgutil
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest
from explore_samples import (
    ESCAPE,
    HOSTILE_CORPUS,
    HOSTILE_FIELD,
    HOSTILE_KEY,
    HOSTILE_VERB,
    HOSTILE_WORD,
    MARKUP,
    load_hostile,
    load_samples,
)
from playwright.sync_api import expect, sync_playwright
from processes import finished, started
from tiny_wordnet import KEY
from world import ok, run

from graphwsd import limits
from graphwsd.web.app import listen, make_app, server_for

TOKEN = "0123456789abcdef" * 3


@pytest.fixture(scope="module")
def site(module_world):
    """The address of a real server."""
    load_hostile(load_samples(module_world))
    server = server_for(make_app(module_world.graph, TOKEN))
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        address = "http://{}:{}".format(*listener.getsockname())
        thread.start()
        yield address
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def client(site):
    with httpx.Client(
        base_url=site, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120, trust_env=False
    ) as opened:
        yield opened


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("senses?word=coach&by=year&corpus=notes&corpus=diary", "senses coach --by year --corpus notes --corpus diary"),
        ("sketch?word=drink&where=genre=news&where=year>1000", "sketch drink --where genre=news --where year>1000"),
        ("sketch?word=beer&against=wine&top=1", "sketch beer --against wine --top 1"),
        ("concordance?word=coach&sample=2&seed=4", "concordance coach --sample 2 --seed 4"),
        ("special?corpus=notes&against=semcor&min_count=1", "special notes --against semcor --min-count 1"),
    ],
)
def test_the_api_answers_as_the_commands_do(client, path, command):
    found = client.get(f"/api/{path}").json()
    assert found
    assert found == json.loads(ok(*command.split(), "--format", "json"))
    assert client.get(f"/api/{path}&format=csv").content.decode("utf-8-sig") == ok(*command.split(), "--format", "csv")


def test_the_other_routes(client):
    overview = client.get("/api/overview", params={"lexicon": "odd"}).json()
    assert (overview["lexicons"], overview["corpora"][0]["name"]) == (["odd", "wordnet"], HOSTILE_CORPUS)
    assert overview["fields"] == ["corpus", HOSTILE_FIELD, "name"]
    assert client.get("/api/neighbourhood?word=heron").json()["centre"] == "word:heron"
    assert client.get("/api/density?word=beer&word=wine").json()["generalizations"][0]["synset"] == "drink.n.01"
    assert client.get("/api/analogies?verb=light&noun=hall").json()[0]["sense"] == KEY["brighten"]


def test_every_route_and_parameter_is_documented(client):
    docs = (Path(__file__).parent.parent / "docs" / "web.md").read_text("utf-8").splitlines()
    paths = client.get("/api/openapi.json").json()["paths"]
    assert len(paths) > 5
    for path, methods in paths.items():
        for method, about in methods.items():
            (row,) = [line for line in docs if line.startswith(f"| `{method.upper()} {path}`")]
            assert {one["name"] for one in about.get("parameters", ())} <= {"lexicon", *re.findall(r"`(\w+)`", row)}


def test_tagging_gives_the_commands_records_with_definitions(client):
    text = "The crane lifted the steel beam."
    (found,) = client.post("/api/tag", json={"text": text, "top": 2, "explain": True}).json()
    definitions = [other.pop("definition") for word in found["words"] for other in word.get("alternatives", ())]
    assert "a tall wading bird" in definitions
    printed = json.loads(ok("tag", "--text", text, "--top", 2, "--explain", "--format", "jsonl"))
    assert found["words"] == printed["words"]


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/api/senses?word=coahc", None, 400, "Near spellings: coach"),
        ("/api/senses", None, 400, "word: Field required"),
        ("/api/concordance?word=bank&sample=0", None, 400, "1 or more"),
        (f"/api/neighbourhood?word=bank&most={10**30}", None, 400, "whole number"),
        ("/api/nothing", None, 404, "openapi.json"),
        ("/%2e%2e/app.py", None, 404, "Not Found"),
        ("/api/tag", '{"text": ["bank"]}', 400, "valid string"),
        ("/api/tag", '{"text": ', 400, "JSON"),
        ("/api/tag", '{"text": "bank", "model": "elsewhere"}', 400, "model"),
        ("/api/tag", '{"text": "bank", "method": "best"}', 400, "Choose one of"),
        ("/api/tag", '{"text": "bank", "lexicon": "none"}', 503, "no lexicon 'none'"),
        ("/api/tag", '{"text": "the bank \\ud800"}', 400, "text"),
    ],
)
def test_mistakes_are_named(client, path, body, status, message):
    answer = client.request("POST" if body else "GET", path, content=body, headers={"content-type": "application/json"})
    assert (answer.status_code, message in answer.json()["error"]) == (status, True), answer.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "rebound.example"}, 403),
        ({"host": "127.0.0.1.rebound.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "localhost:9000", "origin": "http://localhost:9001"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"host": "localhost:9000", "origin": "http://localhost:9000", "sec-fetch-site": "same-origin"}, 200),
    ],
)
def test_other_sites_are_refused(client, headers, status):
    """The headers are only claims: each request goes to the test's own server."""
    answer = client.get("/api/senses?word=bank", headers=headers)
    assert (answer.status_code, "river" in answer.text) == (status, status == 200)
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert "unsafe" not in answer.headers["content-security-policy"]


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("over", "status"), [(0, 200), (1, 413)])
def test_the_size_limit(client, chunked, over, status):
    body = b'{"text": "bank"}'.ljust(limits.REQUEST_BYTES + over)
    content = (body[at : at + 50_000] for at in range(0, len(body), 50_000)) if chunked else body
    answer = client.post("/api/tag", content=content, headers={"content-type": "application/json"})
    assert ("content-length" in answer.request.headers, answer.status_code) == (not chunked, status)
    assert not over or "1,000,000 bytes" in answer.json()["error"]


def test_a_port_in_use_is_named(site):
    result = run("serve", "--port", site.rpartition(":")[2])
    assert (result.code, "Choose another with --port" in result.err) == (1, True)


def test_the_command_serves_on_loopback_with_a_token_that_lasts(site, module_world):
    for _ in range(2):
        with started("serve", "--port", 0, "--lexicon", "odd") as process:
            printed = re.search(r"(http://127\.0\.0\.1:\d+/)\?token=(\w+)", process.stderr.readline())
            get = partial(httpx.get, timeout=60, trust_env=False)
            assert "<title>graphwsd" in get(printed[0]).text
            assert get(f"{printed[1]}api/overview").status_code == 401
            assert get(f"{printed[1]}api/overview?token={printed[2]}").json()["lexicon"] == "odd"
            process.terminate()
            assert "Traceback" not in finished(process).err
        assert ok("serve", "--print-token") == printed[2] + "\n"
    assert os.name == "nt" or (module_world.home / "serve-token").stat().st_mode & 0o077 == 0


def test_an_emptied_token_opens_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path))
    (tmp_path / "serve-token").write_text("\n")
    assert "Delete it" in run("serve", "--port", 0).err


@pytest.mark.parametrize("offered", [None, "", "wrong", TOKEN[:-1], TOKEN + "0", "é"])
def test_no_route_answers_without_the_token(site, client, offered):
    routes = [(method, path) for path, own in client.get("/api/openapi.json").json()["paths"].items() for method in own]
    ways = [{"params": {"token": offered}}, {"headers": {"Authorization": f"Bearer {offered}".strip().encode()}}]
    with httpx.Client(base_url=site, trust_env=False) as stranger:
        for method, path in [*routes, ("get", "/api/openapi.json"), ("get", "/%61pi/overview")]:
            for way in [{}] if offered is None else ways:
                answer = stranger.request(method, path, **way)
                assert (answer.status_code, "--print-token" in answer.json()["error"]) == (401, True), path
                assert "set-cookie" not in answer.headers


def test_scripts_are_served_as_such_whatever_the_system_calls_them(client, module_world):
    mimetypes.add_type("text/plain", ".js")  # as Windows's registry may
    make_app(module_world.graph, TOKEN)
    assert client.get("/app.js").headers["content-type"].startswith("text/javascript")


def test_first_requests_that_come_at_once_share_one_model(site, module_world, monkeypatch):
    opened = []
    for name in ("tagging.engine.Lexicon", "encoder.encoder.onnx_session"):
        real = pkgutil.resolve_name(f"graphwsd.{name}")
        monkeypatch.setattr(f"graphwsd.{name}", lambda *given, real=real: opened.append(real) or real(*given))
    monkeypatch.setenv("GRAPHWSD_HOME", str(module_world.folder / "unopened"))
    shutil.copytree(module_world.home, module_world.folder / "unopened", copy_function=os.link)
    together = threading.Barrier(16)

    def ask(number):
        body = {"text": "A crane flew.", "top": number % 8, "domain": "diary" if number % 3 else None}
        together.wait()
        return httpx.post(f"{site}/api/tag?token={TOKEN}", json=body, timeout=120, trust_env=False).status_code

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, range(16))) == [200] * 16
    assert len(opened) == len(set(opened)) == 2


def test_a_new_model_is_used_without_a_restart(client, module_world):
    def sense():
        return client.post("/api/tag", json={"text": "The subreddit grew."}).json()[0]["words"][0]["sense"]

    assert sense() is None
    inventory = module_world.file("new.csv", "lemma,pos,sense,definition\nsubreddit,noun,forum.1,a forum\n")
    ok("load", "inventory", inventory, "--name", "new", "--extends", "wordnet")
    ok("train")
    assert sense() == "forum.1"


@pytest.fixture(scope="module")
def browser():
    found = os.environ.get("GRAPHWSD_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "Install Chromium, or set GRAPHWSD_CHROMIUM to its path."
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, site):
    """A page on which a script error, a breach of the policy, a dialog or a request to elsewhere fails the test."""
    faults = []
    with browser.new_context(base_url=site, viewport={"width": 1280, "height": 900}) as context:
        opened = context.new_page()
        opened.on("pageerror", faults.append)
        opened.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        opened.on("console", lambda note: note.type == "error" and "400" not in note.text and faults.append(note.text))
        context.route(
            lambda url: not url.startswith(site), lambda route: (faults.append(route.request.url), route.abort())
        )
        yield opened
    assert faults == []


def visit(page, **state):
    page.goto("about:blank")
    page.goto(f"/?token={TOKEN}#{urlencode(state)}")
    page.wait_for_selector("main[aria-busy=false]")


@pytest.mark.slow
def test_a_bookmark_without_the_token_works_once_the_browser_has_seen_it(browser, site):
    with browser.new_context(base_url=site) as context:
        page, bookmark = context.new_page(), "/#view=senses&word=heron"
        page.goto(bookmark)
        expect(page.get_by_role("alert")).to_contain_text("needs its token")
        visit(page)
        page.goto(bookmark)
        expect(page.locator(".sense .definition")).to_have_text(["a grey wading bird"])
        assert context.cookies() == []


@pytest.mark.slow
def test_a_text_is_tagged_and_explained_by_keyboard(page):
    visit(page)
    page.get_by_label("Text", exact=True).fill("🐟 The crane lifted the steel beam. She gave the plan up.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".detail h2")).to_have_text("crane")
    expect(page.locator(".alternatives [data-chosen]")).to_contain_text("a machine that lifts heavy loads")
    expect(page.locator(".alternatives")).to_contain_text("a tall wading bird")
    expect(page.locator(".evidence li").first).to_be_visible()
    expect(page.locator(".tagged")).to_have_text("🐟 The crane lifted the steel beam. She gave the plan up.")
    while not page.evaluate("document.activeElement.matches('button.word')"):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".detail")).to_contain_text("No sense")
    page.get_by_role("button", name="gave", exact=True).click()
    page.reload()
    expect(page.locator(".word[aria-pressed=true]")).to_have_text(["gave", "up"])
    expect(page.locator(".detail h2")).to_have_text("give up")


@pytest.mark.slow
def test_from_a_search_to_the_lines_behind_a_sketch_and_back(page):
    visit(page)
    page.keyboard.press("/")
    page.keyboard.type("coaches\n")
    expect(page.locator(".sense .definition")).to_have_text(["someone who trains a team", re.compile("road vehicle")])
    page.locator(".sense").first.get_by_role("link", name="Sketch").click()
    page.locator(".sketch").get_by_role("link", name="drink", exact=True).click()
    expect(page.locator(".lines .right")).to_have_text([" drink beer", " drink beer", " drink wine"])
    page.get_by_label("Where").fill("genre=news; year<2000")
    page.keyboard.press("Enter")
    expect(page.locator(".lines tbody tr")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").count("drink beer") == 2
    page.go_back()
    expect(page.locator(".lines tbody tr")).to_have_count(3)
    page.get_by_label("Where").fill("colour=red")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The fields are")


@pytest.mark.slow
def test_the_graph_grows_by_click_and_by_keyboard(page):
    visit(page, view="senses", word="heron")
    expect(page.locator(".nodes button")).to_have_text(["heron", "heron.n.01", "bird.n.01"])
    place = "canvas => canvas._cyreg.cy.getElementById('synset:bird.n.01').renderedPosition()"
    page.locator(".canvas").click(position=page.locator(".canvas").evaluate(place))
    expect(page.locator(".caption")).to_contain_text("an animal with feathers")
    page.get_by_text("Nodes as a list").press("Enter")
    page.get_by_role("button", name="animal.n.01").press("Enter")
    expect(page.get_by_role("button", name="dog.n.01")).to_be_visible()
    places = page.locator(".canvas").evaluate(
        "canvas => canvas._cyreg.cy.nodes().map(n => Object.values(n.position()))"
    )
    assert len({(round(x), round(y)) for x, y in places}) == page.locator(".nodes button").count()


@pytest.mark.slow
def test_groups_are_plotted(page):
    visit(page, view="senses", word="coach", corpus="notes")
    page.get_by_label("Plot by").select_option("year")
    expect(page.locator(".plot g").first.locator("title")).to_have_text(["999: 100%", "2001: 67%", "2010: 100%"])
    page.get_by_role("link", name="Count", exact=True).click()
    expect(page.locator(".plot g").last.locator("title")).to_have_text(["999: 0", "2001: 1", "2010: 0"])
    page.get_by_label("Plot by").select_option("genre")
    expect(page.locator(".groups li")).to_have_text(["diary", "news"])


@pytest.mark.slow
def test_hostile_text_is_shown_as_text(page):
    spelled = ESCAPE.replace("\x1b", "\\u001b").replace("\x07", "\\u0007")
    odd = {"lexicon": "odd", "word": HOSTILE_WORD, "corpus": HOSTILE_CORPUS}
    for state, texts in [
        ({"view": "senses", "by": HOSTILE_FIELD, **odd}, [HOSTILE_KEY, HOSTILE_CORPUS, f"={MARKUP}{spelled}"]),
        ({"view": "sketch", **odd}, [HOSTILE_VERB]),
        ({"view": "sketch", "against": HOSTILE_KEY, **odd}, [HOSTILE_VERB, HOSTILE_KEY]),
        ({"view": "concordance", **odd}, [f"{HOSTILE_VERB} {spelled}", HOSTILE_CORPUS]),
        ({"view": "senses", "word": "plan"}, ["<b>ahead</b> & written `down`"]),
        ({"view": "senses", "word": MARKUP}, ["no word or sense '<img"]),
        ({"text": f"The plan {MARKUP} failed."}, [f"The plan {MARKUP} failed.", "<b>ahead</b>"]),
    ]:
        visit(page, **state)
        for text in texts:
            expect(page.locator("main")).to_contain_text(text)
        expect(page.locator("main img")).to_have_count(0)


@pytest.mark.slow
def test_every_view_fits_a_narrow_window(page):
    page.set_viewport_size({"width": 340, "height": 700})
    for state, part in [
        ({"text": "The crane flew over the marsh."}, ".caption a"),
        ({"view": "senses", "word": "coach", "by": "year"}, ".plot svg"),
        ({"view": "sketch", "word": "drink"}, ".relations"),
        ({"view": "sketch", "word": "beer", "against": "wine"}, ".lean"),
        ({"view": "concordance", "word": "bank"}, "mark"),
        ({"view": "special", "corpus": "notes", "min_count": 1}, ".special a"),
    ]:
        visit(page, **state)
        expect(page.locator(part).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, state
