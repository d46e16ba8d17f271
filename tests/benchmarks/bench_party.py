"""A tap stays as quick in a long campaign: 200 characters and 50 encounters, against 5 and 1, in the browser."""

import json
import random
from statistics import median

from pyrules.core.records import write_record
from pyrules.fight.roster import examples
from pyrules.records.store import FORMAT
from pyrules.rulesets import TITLES, ruleset
from tests.benchmarks.bench import Figure
from tests.benchmarks.bench_taps import SKILLS, TAP, random_walk
from tests.browser.harness import idle, tap

PARTY = 4
TAPS = 30


def backup(game, characters, encounters):
    """A party, and foes for the rest. Each encounter has two copies of one of them."""
    sheets = [write_record(each) for each in examples(ruleset(game)).values()]
    heroes, foes = ([each for each in sheets if ("player" in each) == wanted] for wanted in (True, False))
    records = {"app/game": game}
    for n in range(characters):
        name, kinds = (f"Hero {n}", heroes) if n < PARTY else (f"Foe {n:03}", foes)
        records[f"character/{game}/{n}"] = kinds[n % len(kinds)] | {"name": name}
    for n in range(encounters):
        fighter = foes[0] | {"origin": str(PARTY + n)}
        records[f"encounter/{game}/{n}"] = {"name": f"Ambush {n:02}", "foes": [{"copies": 2, "fighter": fighter}]}
    sealed = {key: {"format": FORMAT, "value": value} for key, value in records.items()}
    return json.dumps({"pyrules": "backup", "format": FORMAT, "records": sealed}).encode()


def places(game):
    """By name: the buttons that lead there from the place before, and the stepper to tap."""
    return {
        "the calculator": (["Attack"], f"attacker.{SKILLS[game]}"),
        "a sheet": (["Party", "Hero 0", "Edit"], SKILLS[game]),
        "an encounter": (["Close", "Fight", "Encounters", "Ambush 00", "Foe 004"], "copies"),
        "adding fighters": (["Done", "Start", "Add fighters"], "batch.copies"),
        "a fight": (["Done", "Start the fight", ", now"], SKILLS[game]),
    }


def restore(page, file):
    tap(page, "More", exact=True)
    tap(page, "Your data")
    page.set_input_files("input[type=file]", {"name": "campaign.json", "mimeType": "", "buffer": file})
    tap(page, "Restore", exact=True)


def measure(bench):
    for game, title in TITLES.items():
        with bench.page() as small, bench.page() as large:
            restore(small, backup(game, 5, 1))
            restore(large, backup(game, 200, 50))
            for place, (way, field) in places(game).items():
                times = {small: [], large: []}
                for page in times:
                    for name in way:
                        tap(page, name, exact=name in ("Attack", "Party", "Fight", "Start"))
                # The pages take turns, so that a busy machine slows them alike.
                for step in random_walk(random.Random(1), [field], TAPS):
                    for page, taken in times.items():
                        taken += page.evaluate(TAP, [step])
                        idle(page)
                few, many = map(median, times.values())
                name = f"{title}, {place}: a tap with 200 characters and 50 encounters, against 5 and 1"
                yield Figure(name, many / few, must=1.5, detail=f"{many:.1f} ms against {few:.1f} ms")
