"""The shell's side of docs/shell.md, with a puppet in place of the app."""

import base64
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import double_tap, idle

FORM = """<form data-edit="t">
  <details id="more"><summary>More</summary>{note}</details>
  <div class="stepper"><button data-step="-1" id="down">−</button>
    <input id="n" name="n" value="{n}" aria-valuemin="-1" aria-valuemax="5">
    <button data-step="1" id="up">+</button></div>
  <input id="name" name="name">
  <input id="flag" name="flag" type="checkbox">
  <input id="a" name="many" type="checkbox" value="a" data-many checked>
  <input id="b" name="many" type="checkbox" value="b" data-many>
  <select id="pick" name="pick"><option>x</option><option selected>y</option></select>
  <button id="go" data-command="go" value="7">Go</button>
</form>
<form data-command="paste"><textarea id="text" name="text"></textarea>
  <input id="file" type="file" data-command="import" data-max-bytes="5"></form>"""
#: Longer than a tap guards its spot. Here the passing of time is what is tested.
PAST_THE_GUARD_MS = 600


def screen(n=0, note=""):
    return {"regions": {"screen": FORM.format(n=n, note=note)}}


def save(records, *, shared=True):
    return {"effects": [{"do": "save", "records": records, "shared": shared}]}


class Puppet:
    def __init__(self, page):
        self.page = page
        self.start = self.heard()[0]
        page.evaluate("document.querySelector('#calculator').remove()")
        self.command(screen() | {"place": "home"})
        self.heard()

    def run(self, code):
        return self.page.workers[0].evaluate("(code) => pyodide.runPython(code)", code)

    def will_reply(self, *replies):
        self.run(f"replies.extend({replies!r})")

    def command(self, *replies):
        self.will_reply(*replies)
        self.page.evaluate("""() => {
            const button = document.body.appendChild(document.createElement("button"));
            button.dataset.command = "test";
            button.click();
            button.remove();
        }""")
        idle(self.page)

    def heard(self):
        """The messages since the last call."""
        idle(self.page)
        return json.loads(self.run("text = json.dumps(heard); heard.clear(); text"))

    def wait_until_heard(self):
        """Wait until a message has reached Python, which may be holding back its reply."""
        while not self.run("len(heard)"):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def kinds(self):
        return [message["kind"] for message in self.heard()]


@pytest.fixture
def open_puppet(open_page, site, tmp_path, dist):
    script = next(dist.glob("assets/worker-*.txt")).name
    (tmp_path / script).write_bytes(Path(__file__).with_name("puppet.py").read_bytes())
    site.sites = {f"{next(iter(site.sites))}assets/": tmp_path} | site.sites
    return lambda **options: Puppet(open_page(**options))


def test_controls_send_their_values(open_puppet):
    puppet = open_puppet()
    page = puppet.page

    def edits():
        return [(edit["name"], edit["value"]) for message in puppet.heard() for edit in message["edits"]]

    page.click("#flag")
    page.click("#b")
    page.select_option("#pick", "x")
    assert edits() == [("flag", True), ("many", ["a", "b"]), ("pick", "x")]
    # Python rendered none of that, so the controls go back to what it did render.
    assert not page.is_checked("#flag")
    assert page.input_value("#pick") == "y"

    puppet.will_reply(screen(n=-1))
    page.click("#down")
    idle(page)
    page.click("#down")
    page.press("#n", "ArrowUp")
    assert edits() == [("n", "-1"), ("n", "0")]

    page.click("#go")
    fields = {"n": "-1", "name": "", "flag": False, "many": ["a"], "pick": "y"}
    assert puppet.heard() == [{"kind": "command", "name": "go", "value": "7", "fields": fields}]

    for content, sent in ((b"\xff\x00ab", base64.b64encode(b"\xff\x00ab").decode()), (b"too long", None)):
        page.set_input_files("#file", {"name": "gear.csv", "mimeType": "text/csv", "buffer": content})
        assert puppet.heard()[0]["value"] == {"name": "gear.csv", "size": len(content), "base64": sent}

    with page.expect_download() as download:
        puppet.command({"effects": [{"do": "download", "name": "a.csv", "type": "text/csv", "text": "é"}]})
    assert download.value.suggested_filename == "a.csv"
    assert download.value.path().read_text("utf-8") == "é"


def test_an_unchanged_block_stays_whole_wherever_it_moves(open_puppet):
    puppet, block = open_puppet(), '<div id="same"><p>Kept</p></div>'
    for html in (
        f"<div>One</div><section>{block}</section>",
        f"<div>Two</div><section>{block}</section>",
        f"{block}<section></section>",
        f"<section><div>Three</div>{block}</section>",
    ):
        puppet.command({"regions": {"screen": html}})
        assert puppet.page.inner_html("#screen") == html


def test_an_iphones_installed_app_hands_each_file_to_the_share_sheet_at_a_tap(open_puppet):
    puppet = open_puppet()
    page = puppet.page
    page.evaluate("""() => {
        const refusals = ["AbortError", "NotAllowedError"];
        window.shared = [];
        navigator.standalone = true;
        navigator.share = async ({ files: [file] }) => {
            if (refusals.length) throw new DOMException("Refused", refusals.shift());
            shared.push(Promise.all([file.name, file.type, file.text()]));
        };
        console.error = () => {};
    }""")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    files = [[name, "text/csv", "é"] for name in ("a.csv", "b.csv")]
    puppet.command({"effects": [{"do": "download", "name": n, "type": t, "text": text} for n, t, text in files]})
    for name, label in (("a", "Save"), ("a", "Save"), ("a", "Try again"), ("b", "Save")):
        page.locator(f"[data-status='file {name}.csv']").get_by_role("button", name=label).click()
    expect(page.locator("[data-status^='file']")).to_have_count(0)
    assert (page.evaluate("Promise.all(shared)"), downloads) == (files, [])


def test_a_slow_reply_loses_nothing_and_queues_no_stale_work(open_puppet):
    puppet = open_puppet()
    page = puppet.page
    page.click("#more summary")
    page.fill("#text", "pasted")
    puppet.run("answering.clear()")
    for _ in range(4):
        page.click("#up")
    page.click("#go")
    page.locator("#name").press_sequentially("Ada")
    expect(page.locator("html")).to_have_attribute("data-pending", "")

    puppet.will_reply(screen(n=1, note="late"))
    puppet.run("answering.set(); answering.clear()")
    expect(page.locator("#more")).to_contain_text("late")
    assert [page.input_value(field) for field in ("#n", "#name", "#text")] == ["4", "Ada", "pasted"]
    expect(page.locator("#more")).to_have_attribute("open", "")
    expect(page.locator("html")).to_have_attribute("data-pending", "")

    puppet.run("answering.set()")
    sent = [message.get("name") or [edit["value"] for edit in message["edits"]] for message in puppet.heard()]
    assert sent == [["1"], ["4"], "go", ["Ada"]]
    assert page.get_attribute("html", "data-pending") is None

    page.keyboard.press("ArrowLeft")
    puppet.will_reply(screen(note="while typing"))
    page.keyboard.type("n")
    assert puppet.heard()[0]["typing"] == "name"
    page.keyboard.type("n")
    assert page.input_value("#name") == "Adnna"
    idle(page)
    page.keyboard.press("Tab")
    assert puppet.heard()[-1]["typing"] is None
    assert page.input_value("#name") == ""


def test_sheets_history_and_long_work(open_puppet):
    puppet = open_puppet()
    page = puppet.page
    opened = {"regions": {"sheet": '<h2 id="sheet-title">Hello</h2>'}, "place": "sheet", "address": "one"}
    closed = {"regions": {"sheet": ""}, "place": "home", "address": "two"}

    puppet.command(opened)
    expect(page.locator("#sheet")).to_be_visible()
    puppet.will_reply(closed)
    page.keyboard.press("Escape")
    assert puppet.heard()[-1]["name"] == "app.close"
    expect(page.locator("#sheet")).to_be_hidden()
    assert page.url.endswith("#two")
    assert page.evaluate("navigation.canGoForward"), "closing goes back, and leaves no entry behind"

    puppet.command(opened)
    puppet.will_reply(closed)
    page.go_back()
    expect(page.locator("#sheet")).to_be_hidden()
    assert puppet.heard()[-1] == {"kind": "navigate", "address": "two", "place": "home"}

    page.goto(page.url.replace("#two", "#link"))
    assert puppet.heard() == [{"kind": "navigate", "address": "link", "place": None}]

    # Safari allows 100 changes of address in 30 seconds.
    page.evaluate("() => { window.changes = 0; navigation.oncurrententrychange = () => changes++; }")
    puppet.command(*({"address": f"step{n}", "working": n < 200} for n in range(201)))
    assert puppet.kinds() == ["command", *["advance"] * 200]
    expect(page).to_have_url(page.url.partition("#")[0] + "#step200")
    assert page.evaluate("changes") < 100


def test_two_tabs_never_overwrite_each_other(open_puppet):
    one = open_puppet()
    one.command(save({"app/draft": "1", "fight/a": "first", "gear/a": "unread"}))
    # This tab is deaf to the other's announcements, as a frozen one is.
    two = open_puppet(beside=one.page, script="BroadcastChannel = class { postMessage() {} }")
    assert (two.start["records"], two.start["storage"]) == ({"app/draft": "1"}, True)
    two.command({"needs": {"records": ["fight/"]}})
    asked, records, again = two.heard()
    assert asked == again
    assert (records["records"], records["stale"]) == ({"fight/a": "first"}, False)

    one.command(save({"fight/a": None, "fight/b": "second"}))
    two.command()
    caught_up, _ = two.heard()
    assert caught_up == {
        "kind": "records",
        "records": {"app/draft": "1", "fight/b": "second"},
        "prefixes": ["app/", "character/", "fight/"],
        "stale": True,
    }

    one.command(save({"fight/b": "third"}))
    two.will_reply(save({"fight/b": "clobbered"}))
    two.page.click("#up")
    _, unsaved, caught_up = two.heard()
    assert caught_up["records"]["fight/b"] == "third"
    assert unsaved == {"kind": "unsaved", "cause": "conflict"}

    three = open_puppet(beside=one.page)
    three.will_reply(screen(note="caught up"))
    one.command(save({"app/draft": "2"}))
    expect(three.page.locator("#more")).to_contain_text("caught up")
    assert three.heard()[0]["records"] == {"app/draft": "2"}


def test_a_full_quota_saves_nothing_and_says_so(open_puppet, site):
    puppet = open_puppet(
        script="""const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (value, key) {
            if (value === "huge") throw new DOMException("Full", "QuotaExceededError");
            return put.call(this, value, key);
        };"""
    )
    puppet.command(save({"fight/a": "small", "fight/b": "huge"}))
    assert puppet.heard()[-1] == {"kind": "unsaved", "cause": "full"}
    puppet.command({"needs": {"records": ["fight/"]}})
    assert puppet.heard()[1]["records"] == {}


def test_a_fault_in_python_is_shown_and_the_page_goes_on(open_puppet, problems):
    puppet = open_puppet()
    puppet.run("replies.append({'not JSON': object()})")
    puppet.command()
    expect(puppet.page.locator("[data-status=failure]")).to_contain_text("TypeError")
    assert problems
    problems.clear()
    puppet.will_reply(screen(note="recovered"))
    puppet.page.get_by_role("button", name="Retry").click()
    expect(puppet.page.locator("#more")).to_contain_text("recovered")
    assert puppet.kinds() == ["command", "command"]


def test_a_second_tap_waits_for_the_reply_but_steppers_and_keys_never_do(open_puppet):
    puppet = open_puppet()
    page = puppet.page
    puppet.run("answering.clear()")
    double_tap(page.locator("#go"), answered=False)
    page.wait_for_timeout(PAST_THE_GUARD_MS)
    page.tap("#go")
    puppet.run("answering.set()")
    page.wait_for_selector("html:not([data-busy])")
    page.wait_for_timeout(PAST_THE_GUARD_MS)
    page.tap("#go")
    page.press("#go", "Enter")
    page.press("#go", "Enter")
    assert puppet.kinds() == ["command"] * 4

    for arrival in ('<a href="#away">Away</a>', '<label><input type="checkbox" name="x">Tick</label>', FORM):
        puppet.command({"regions": {"screen": '<button id="go" data-command="go">Go</button>'}})
        puppet.heard()
        puppet.will_reply({"regions": {"screen": f'<form data-edit="t">{arrival}</form>'}})
        double_tap(page.locator("#go"))
        assert puppet.kinds() == ["command"]
        assert page.locator("#screen [open]").count() == 0


IPAD_IN_A_POCKET = """
    Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
    window.ports = [];
    MessageChannel = class extends MessageChannel { constructor() { super(); ports.push(this.port1); } };
    window.databases = [];
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
        databases.push(this);
        return transaction.apply(this, given);
    };
    Worker = class extends Worker { constructor(...given) { super(...given); window.worker = this; } };
    window.locks = [];
    addEventListener("click", ({ isTrusted }) => (window.isTapped ||= isTrusted), true);
    navigator.wakeLock.request = async () => (locks.push(isTapped), isTapped ? {} : Promise.reject("No tap"));
"""
LOSE_NETWORK_PROCESS = """() => {
    [...ports, ...databases].forEach((each) => each.close());
    indexedDB.deleteDatabase(databases[0].name); // As in a private tab.
    indexedDB.open = () => { throw new DOMException("Connection lost", "UnknownError"); };
}"""


@pytest.mark.first_visit  # An iPad has an image of its own.
def test_an_ipad_loses_nothing_in_a_pocket(open_puppet):
    puppet = open_puppet(script=IPAD_IN_A_POCKET)
    page = puppet.page
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5
    puppet.command({"awake": True} | save({"app/fight": "1"}))
    assert set(page.evaluate("locks")) == {False}
    for _ in range(2):
        page.click("#more summary")
    assert page.evaluate("locks").count(True) == 1

    page.evaluate(LOSE_NETWORK_PROCESS)
    puppet.command(save({"app/turn": "2"}))
    assert puppet.kinds() == ["command", "command"]

    puppet.run("answering.clear()")
    page.clock.install()
    page.click("#go")
    puppet.wait_until_heard()
    page.clock.run_for(6000)
    puppet.run("answering.set()")
    assert puppet.kinds() == ["command"], "long work is not silence"

    page.evaluate("worker.terminate()")
    with page.expect_navigation():
        page.click("#go")
        page.click("#up")
    saved = {"app/fight": "1", "app/turn": "2"}
    start, retrace, command, edit = puppet.heard()
    assert retrace == {"kind": "retrace", "messages": []}
    assert (start["records"], command["name"], edit["edits"][0]["value"]) == (saved, "go", "1")
