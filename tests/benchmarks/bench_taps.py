"""The time from a tap to its answer, in the calculator, in a fight and on Me, and Python's memory after many taps."""

import random
from statistics import median, quantiles

import pyrules
from pyrules.rulesets import TITLES
from tests.benchmarks.bench import Figure
from tests.benchmarks.bench_advice import READING_MS
from tests.browser.harness import idle, tap
from tests.web.test_me import party_link

EDITS = 1000
FIELDS = ("attacker.agility", "attacker.ranged", "weapon.damage", "weapon.bonus", "weapon.piercing")
REACH = 5
# Taps that leave the pool as it is.
POOL_TAPS, POOL_FIELDS = 60, ("weapon.damage", "weapon.piercing")
PLAIN_POOL = {
    "ruleset": "dancer",
    "attacker": {"agility": 4, "ranged": 4},
    "weapon": {"kind": "ranged", "damage": 2, "bonus": 2},
}
MIXED_POOL = PLAIN_POOL | {
    "attacker": PLAIN_POOL["attacker"] | {"ranged_d8": 3, "pray": "always"},
    "weapon": PLAIN_POOL["weapon"] | {"die": 12},
}

PLAY_TAPS = 40
EXAMPLE_FIGHT = '[data-command="fight.example"]'
SKILLS = {"dancer": "ranged", "excommunicatis": "shoot"}
#: What a player counts down and up on Me.
GAUGES = {"dancer": "hp", "excommunicatis": "fate"}

# Each tap is timed until the frame that shows its answer has been drawn.
TAP = """async (taps, awaited = "data-pending") => {
  const root = document.documentElement;
  const until = (gone) => new Promise((resolve) => {
    const observer = new MutationObserver(() => look());
    const look = () => root.hasAttribute(gone) || resolve(observer.disconnect());
    observer.observe(root, { attributeFilter: [gone] });
    look();
  });
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const times = [];
  for (const [name, by] of taps) {
    // A finger is not in step with the screen's frames.
    await new Promise((resolve) => setTimeout(resolve, (times.length * 7) % 17));
    const stepper = document.querySelector(`[name="${name}"]`).closest(".stepper");
    const began = performance.now();
    stepper.querySelector(`[data-step="${by}"]`).click();
    if (!root.hasAttribute("data-pending")) throw new Error(`A tap on ${name} changed nothing`);
    await until(awaited);
    await drawn();
    times.push(performance.now() - began);
    await until("data-busy");
  }
  return times;
}"""
TAP_TO_THE_END = f'(taps) => ({TAP})(taps, "data-busy")'
COMMAND = """async (button) => {
  const changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(document.querySelector("#screen"), { subtree: true, childList: true, characterData: true });
  });
  const began = performance.now();
  document.querySelector(button).click();
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""
MEMORY = """[pyodide._module.HEAPU8.length,
  pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())")]"""


def random_walk(chance, fields=FIELDS, steps=EDITS):
    """Steps that keep each field within `REACH` above its first value, so that few scenarios repeat."""
    offsets = dict.fromkeys(fields, 0)
    for _ in range(steps):
        name = chance.choice(fields)
        by = chance.choice([by for by in (-1, 1) if 0 <= offsets[name] + by <= REACH])
        offsets[name] += by
        yield name, by


def tap_on(bench, scenario):
    with bench.page(pyrules.link(scenario, "")) as page:
        return median(page.evaluate(TAP, list(random_walk(random.Random(1), POOL_FIELDS, POOL_TAPS))))


def commands(page, buttons):
    """Return the time that a tap on each of these buttons takes."""
    times = []
    for button in buttons:
        times.append(page.evaluate(COMMAND, button))
        idle(page)
    return times


def in_play(bench, game):
    """Return the times of taps on Me and in the example fight, by what is tapped."""
    with bench.page("#" + party_link(game).partition("#")[2]) as page:
        tap(page, "Dov")
        page.wait_for_timeout(READING_MS)
        gauge = [f'[data-command="me.move"][value="{GAUGES[game]}-{way}"]' for way in ("down", "up")]
        on_me = commands(page, gauge * (PLAY_TAPS // 2))
    with bench.page() as page:
        for button in (f'[data-command="app.game"][value="{game}"]', '#tabs [value="fight"]', EXAMPLE_FIGHT):
            page.click(button)
            idle(page)
        page.wait_for_timeout(READING_MS)
        turns = commands(page, ['[data-command="fight.next"]'] * PLAY_TAPS)
        tap(page, ", now")
        edits = page.evaluate(TAP, list(random_walk(random.Random(1), [SKILLS[game]], PLAY_TAPS)))
    return {"a tap on Me": on_me, "Next turn in a fight": turns, "a tap on a fighter's skill in a fight": edits}


def measure(bench):
    stock = bench.stock_seconds * 1000
    taps = list(random_walk(random.Random(1)))
    with bench.page() as page:
        times = page.evaluate(TAP, taps[: EDITS // 2])
        heap_before, objects_before = page.workers[0].evaluate(MEMORY)
        times += page.evaluate(TAP, taps[EDITS // 2 :])
        heap, objects = page.workers[0].evaluate(MEMORY)
    with bench.page() as page:
        page.wait_for_timeout(READING_MS)
        whole = median(page.evaluate(TAP_TO_THE_END, taps[: EDITS // 5]))
    detail = f"{median(times):.1f} ms; 95% within {quantiles(times, n=20)[-1]:.0f} ms"
    name = "a tap to new odds on screen, against stock's start-up"
    yield Figure(name, median(times) / stock, must=1 / 140, aim=1 / 300, detail=detail)
    yield Figure("the same, until the forms and charts are drawn and saved", whole / stock, detail=f"{whole:.1f} ms")
    yield Figure(f"Python's memory after {EDITS:,} edits", heap / 1e6, "MB", must=64)
    yield Figure(f"that memory, against after {EDITS // 2} edits", heap / heap_before, must=1.05)
    detail = f"{objects:,} against {objects_before:,}"
    yield Figure("Python's live objects, likewise", objects / objects_before, must=1.05, detail=detail)
    plain, mixed = (tap_on(bench, pool) for pool in (PLAIN_POOL, MIXED_POOL))
    detail = f"{mixed:.1f} ms against {plain:.1f}"
    yield Figure("a tap on 10 dice in three sizes with prayer, against 10 d6", mixed / plain, must=2, detail=detail)
    for game, title in TITLES.items():
        for name, times in in_play(bench, game).items():
            name, detail = f"{title}: {name}, against stock's start-up", f"{median(times):.1f} ms against {stock:.0f}"
            yield Figure(name, median(times) / stock, must=1 / 90, aim=1 / 250, detail=detail)
