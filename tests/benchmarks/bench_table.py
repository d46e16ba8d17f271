"""The live table on loopback, in a fight of 30: from a tap to a player's screen, the GM's own tap, and the bytes."""

import json
from statistics import median

from pyrules import links
from pyrules.fight import turns
from pyrules.rulesets import TITLES
from pyrules.table.station import TICKS_BETWEEN_CALLS
from tests.benchmarks.bench import Figure
from tests.browser.harness import PHONE, SUB_PATH, Host, idle, tap
from tests.browser.table import join, open_table, stock
from tests.web.table import PLAYERS, Table, begin_fight, example, give_turn
from web.site import relay

SEATS, FOES, TAPS, LONG_LOG = 8, 22, 30, 1000
NAMES = [f"Player {letter}" for letter in "ABCDEFGH"]
#: Two nonces, two tags and a key around a private message, and MQTT's header with the topic.
OVERHEAD = 2 * (24 + 16) + 32 + 45

# A phone with no Python: it only asks for its seat and listens, as eight whole pages would crowd one machine.
LISTENER = """async ([script, invitation, seed, call]) => {
  const { Carrier } = await import(script);
  const relay = new URL("relay", location.href).href.replace("http", "ws");
  const carrier = new Carrier({ ...invitation, relay, seed }, ({ state }) => {
    if (state === "connected") carrier.send({ to: invitation.gm, text: call });
  });
}"""
# Gives the time of day at which the frame after the element's next change was drawn.
WATCH = """(selector) => { window.changed = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
  });
  observer.observe(document.querySelector(selector), { subtree: true, childList: true, characterData: true });
}); }"""
TAP = """() => {
  const began = performance.timeOrigin + performance.now();
  document.querySelector('[data-command="fight.next"]').click();
  return began;
}"""


def large_table(game):
    table = Table(game, {name: example(game, PLAYERS[game]["Dov"]) for name in NAMES})
    return begin_fight(table, *[{}] * FOES)


def next_turn(gm, phone=None):
    """Return the milliseconds from a tap on Next turn to the GM's screen, and to the phone's."""
    watched = {gm: "#screen", **({phone: ".players-view"} if phone else {})}
    for page, selector in watched.items():
        idle(page)
        page.evaluate(WATCH, selector)
    began = gm.evaluate(TAP)
    times = [page.evaluate("changed") - began for page in watched]
    idle(gm)  # Telling the players must not slow whatever is timed next.
    return times


def in_the_browser(bench, game):
    disk = large_table(game).gm.disk
    with Host({SUB_PATH: bench.dist}) as host, bench.browser() as browser, relay.running() as host.relay_port:

        def open_page(address):
            page = browser.new_page(**PHONE, service_workers="block")
            page.goto(address)
            return page

        gm, alone = open_page(host.url), open_page(host.url)
        for page in (gm, alone):
            idle(page)
            stock(page, disk)
        link = open_table(gm)
        script = next(path for path in host.requested if "carrier" in path)
        listeners = open_page(f"{host.url}television.html".replace("127.0.0.1", "localhost"))
        for number, name in enumerate(NAMES, 1):
            call = json.dumps({"nonce": "n", "character": name.lower(), "picked": 1})
            listeners.evaluate(LISTENER, [script, links.unpack(link)[1], f"{number:064x}", call])
            tap(gm, "Let in")
        # The two GMs take turns, so that a busy machine slows them alike.
        with_eight, with_none = zip(*((*next_turn(gm), *next_turn(alone)) for _ in range(TAPS)), strict=True)
        alone.close()
        tap(gm, "Table", exact=True)
        tap(gm, "Free the seat")
        free = next(name for name in NAMES if not gm.locator(".seats").get_by_text(name).count())
        tap(gm, "Close", exact=True)
        idle(phone := open_page(link))
        join(gm, phone, free)
        to_phone = [next_turn(gm, phone)[1] for _ in range(TAPS)]
    return median(with_eight), median(with_none), median(to_phone)


def traffic(game):
    """Return the largest message, and the bytes that the relay delivers for a turn and in a quiet minute."""
    table = large_table(game)
    for _ in range(LONG_LOG):
        table.fight.act(lambda state: turns.next_turn(table.fight.rules, state), table.random)
    for name in NAMES:
        table.join(name)
    log = table.relay.log

    def delivered(start):
        return sum((len(each.text.encode()) + OVERHEAD) * (1 if each.to else SEATS) for each in log[start:])

    start = len(log)
    for name, phone in table.phones.items():
        give_turn(table, name)
        phone.tap("Attack")
        while phone.station.prompts[0].name.startswith("You attack"):
            main = next(each for each in phone.options if "primary" in each.get("class", ""))
            phone.command("table.choose", main.get("value"))
    turn, start = delivered(start) / SEATS, len(log)
    table.relay.wait(4 * TICKS_BETWEEN_CALLS)
    return max(len(each.text.encode()) for each in log) + OVERHEAD, turn, delivered(start)


def measure(bench):
    for game, title in TITLES.items():
        largest, turn, quiet = traffic(game)
        yield Figure(f"{title}: the largest message, after {LONG_LOG:,} actions", largest / 1000, "kB", must=16)
        yield Figure(f"{title}: delivered for a player's turn, to eight phones", turn / 1000, "kB")
        yield Figure(f"{title}: delivered in a quiet minute, to eight phones", quiet / 1000, "kB")
        with_eight, with_none, to_phone = in_the_browser(bench, game)
        detail = f"{with_eight:.0f} ms against {with_none:.0f} ms"
        name = f"{title}: the GM's tap with eight players, against none"
        yield Figure(name, with_eight / with_none, must=1.25, detail=detail)
        name = f"{title}: the GM's tap to a player's screen, against stock's start-up"
        detail = f"{to_phone:.0f} ms against {bench.stock_seconds:.2f} s"
        yield Figure(name, to_phone / 1000 / bench.stock_seconds, must=0.1, aim=0.04, detail=detail)
