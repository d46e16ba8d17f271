"""Simulating four against six in each game: a fight's cost on CPython, and the estimate in the page."""

import subprocess
import sys
from statistics import median
from time import process_time

from pyrules.core.work import finish
from pyrules.rulesets import TITLES
from pyrules.simulate import FIGHTS
from pyrules.simulation import reading
from tests.benchmarks.bench import Figure
from tests.benchmarks.bench_advice import READING_MS
from tests.browser.harness import PATIENCE_MS, idle
from tests.browser.test_simulation_journey import line_up_in
from tests.simulation.line_ups import (
    encounter_of,
    four_against_six,
    tally_of,
    through_encounter,
)

SAMPLE, TAPS = 30, 15
#: The longest that they may take, in start-ups of the stock page.
THOUSAND_FIGHTS = {"dancer": 3, "excommunicatis": 4}
FAIR, MORE = '[data-command="simulation.fight"]', '[data-command="simulation.more"]'

# Each tap picks the other of two chances, and is timed until its answer has been drawn.
WANT = """async (taps) => {
  const root = document.documentElement, times = [];
  for (let tap = 0; tap < taps; tap++) {
    await new Promise((resolve) => setTimeout(resolve, 60 + (tap * 7) % 17));
    const began = performance.now();
    document.querySelector("[name=wanted]:is([value='75'], [value='90']):not(:checked)").click();
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error("No answer to a tap")), 10000);
      const observer = new MutationObserver(() => root.hasAttribute("data-pending") || resolve(observer.disconnect()));
      observer.observe(root, { attributeFilter: ["data-pending"] });
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - began);
  }
  return times;
}"""
# The most memory that a new process has used after a thousand fights, and after ten thousand; and its live objects.
MEMORY = """
import gc, resource, sys
from pyrules.simulation import batches, reading
from tests.simulation.line_ups import four_against_six

for tally in batches.run(reading.read(four_against_six(sys.argv[1]), 1, None), 10_000, 1):
    if tally.fights in (1000, 10_000):
        gc.collect()
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, sys.getallocatedblocks())
"""


def seconds(work):
    began = process_time()
    work()
    return process_time() - began


def against_encounter(game):
    """The same fights, with the same practised tactics, in turns so that a busy machine slows both."""
    trial = reading.read(four_against_six(game), 1, None)
    tactics = trial.tactics()
    tally_of(trial, range(SAMPLE, FIGHTS), tactics)

    def both(number):
        encounter = encounter_of(trial, tactics)
        logged = seconds(lambda: finish(through_encounter(trial, number, tactics, encounter)))
        return seconds(lambda: tally_of(trial, range(number, number + 1), tactics)), logged

    return (sum(times) / SAMPLE for times in zip(*map(both, range(SAMPLE)), strict=True))


def each_attack(game, times):
    trial = reading.read(four_against_six(game, times), 1, None)
    tactics, rolls = trial.tactics(), []
    harm, fights = tactics.harm, range(10 * SAMPLE // times)
    tally_of(trial, fights, tactics)
    tactics.harm = lambda roll: rolls.append(None) or harm(roll)
    return seconds(lambda: tally_of(trial, fights, tactics)) / len(rolls)


def timed(page, button, answer):
    """In ms, from a tap until that shows."""
    began = page.evaluate("(button) => (document.querySelector(button).click(), performance.now())", button)
    shown = "(answer) => document.querySelector(answer) && performance.now()"
    return page.wait_for_function(shown, arg=answer, timeout=PATIENCE_MS).json_value() - began


def in_the_page(bench, game):
    """In ms: the first estimate, a thousand fights, a tap at rest, and one while it runs."""
    with bench.page() as page:
        line_up_in(page, game)
        page.wait_for_timeout(READING_MS)
        first = timed(page, FAIR, '#verdict:not([data-fights="0"])')
        idle(page)
        # What either chance asks for is worked out now, so that later taps start no work.
        page.evaluate(WANT, 1)
        idle(page)
        fights = int(page.get_attribute("#verdict", "data-fights"))
        thousand = timed(page, MORE, f'#verdict[data-fights="{fights + FIGHTS}"]')
        idle(page)
        at_rest = median(page.evaluate(WANT, TAPS))
        page.click(MORE)
        running = median(page.evaluate(WANT, TAPS))
        assert page.locator("#verdict[data-working]").count()
        return first, thousand, at_rest, running


def on_cpython(game, title):
    quick, logged = against_encounter(game)
    name, detail = (
        "a simulated fight, against one through Fight",
        f"{quick * 1e3:.1f} ms against {logged * 1e3:.0f}",
    )
    yield Figure(f"{title}: {name}", quick / logged, must=1 / 5, aim=1 / 15, detail=detail)
    few, many = (each_attack(game, times) for times in (1, 10))
    detail = f"{many * 1e6:.0f} µs against {few * 1e6:.0f}"
    yield Figure("ten times the fighters, time for each attack", many / few, must=3, aim=1.5, detail=detail)


def measure(bench):
    stock = bench.stock_seconds * 1000
    for game, title in TITLES.items():
        yield from on_cpython(game, title)
        # Through a shell, since a forked process starts with its parent's peak.
        command = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", MEMORY, game]
        short, few, long, many = map(int, subprocess.check_output(command).split())
        detail = f"{long:,} kB against {short:,}"
        yield Figure("memory after 10,000 fights, against after 1,000", long / short, must=1.1, detail=detail)
        yield Figure("Python's allocated blocks, likewise", many / few, detail=f"{many:,} against {few:,}")
        first, thousand, at_rest, running = in_the_page(bench, game)
        name, detail = "the first estimate on screen, against stock's start-up", f"{first:.0f} ms against {stock:.0f}"
        yield Figure(name, first / stock, must=1 / 4, aim=1 / 10, detail=detail)
        name, detail = "1,000 fights in the page, likewise", f"{thousand / 1e3:.1f} s"
        yield Figure(name, thousand / stock, must=THOUSAND_FIGHTS[game], aim=1, detail=detail)
        detail = f"{running:.0f} ms against {at_rest:.0f}"
        yield Figure("a tap while it runs, against a tap at rest", running / at_rest, must=3, aim=1.5, detail=detail)
