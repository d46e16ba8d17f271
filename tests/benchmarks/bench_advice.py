"""The time from a tap to the turn's ranking, and to the presets' heat map, in each game."""

from statistics import median

from pyrules.rulesets import TITLES
from tests.benchmarks.bench import Figure
from tests.browser.harness import idle, step

TRIALS = 5
#: A player reads the odds before asking for advice, and the page loads its other screens meanwhile.
READING_MS = 3000
SKILLS = {"dancer": "attacker.ranged", "excommunicatis": "attacker.shoot"}
ADVICE = '#attack [value="advice"]'
HEAT_MAP = '[data-command="advice.toggle"][value="heat-map"]'

# A tap is timed until the frame that shows its answer has been drawn.
TAP = """async ([button, answer]) => {
  if (document.querySelector(answer)) throw new Error(`${answer} was there before the tap`);
  const began = performance.now();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => document.querySelector(answer) && resolve(observer.disconnect()));
    observer.observe(document.body, { childList: true, subtree: true });
    document.querySelector(button).click();
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""


def timed(page, button, answer):
    time = page.evaluate(TAP, [button, answer])
    idle(page)
    return time


def trial(page, game):
    """The skill changes first, so that no answer is left from an earlier trial."""
    step(page, SKILLS[game])
    idle(page)
    times = timed(page, ADVICE, "#advice-turn .ranking"), timed(page, HEAT_MAP, "#advice-heat-map .squares")
    page.click(HEAT_MAP)
    page.click('#tabs [value="attack"]')
    idle(page)
    return times


def measure(bench):
    stock = bench.stock_seconds * 1000
    with bench.page() as page:
        page.wait_for_timeout(READING_MS)
        for game, title in TITLES.items():
            page.click(f'[data-command="app.game"][value="{game}"]')
            rankings, maps = zip(*(trial(page, game) for _ in range(TRIALS)), strict=True)
            for name, times, limits in (
                ("the turn's ranking", rankings, {"must": 1 / 30}),
                ("the presets' heat map", maps, {"must": 0.12, "aim": 0.05}),
            ):
                label, detail = f"{title}: {name}, against stock's start-up", f"{median(times):.0f} ms"
                yield Figure(label, median(times) / stock, detail=f"{detail} against {stock:.0f}", **limits)
                yield Figure("the first of those in a visit", times[0] / stock, detail=f"{times[0]:.0f} ms", **limits)
