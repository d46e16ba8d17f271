"""What a part of the benchmark is given, and what it gives back."""

import collections
import contextlib
import functools
import statistics
import tempfile
from pathlib import Path

import attrs

from tests.benchmarks import stock, visits
from tests.browser.harness import PHONE, SUB_PATH, Host, chromium, idle
from web.site.assemble import build


@attrs.frozen
class Figure:
    """One measurement. Lower is better, and the run fails if it is above `must`."""

    name: str
    value: float
    #: Empty for a ratio.
    unit: str = ""
    must: float | None = None
    aim: float | None = None
    #: The raw numbers behind it.
    detail: str = ""

    @property
    def misses(self):
        return self.must is not None and self.value > self.must

    def row(self):
        measured = self._written(self.value) + (" **missed**" if self.misses else "")
        cells = (self.name, measured, self._written(self.must), self._written(self.aim), self.detail)
        return f"| {' | '.join(cells)} |"

    def _written(self, number):
        if number is None:
            return ""
        if not self.unit and 0 < number < 0.05:
            return f"1/{1 / number:.0f}"
        return f"{float(f'{number:.3g}'):g} {self.unit}".strip()


class Bench:
    """Builds, launches and measures only what a part asks for, and each thing once."""

    def __init__(self, rounds, folder, cleanup):
        self._rounds = rounds
        self.folder = folder
        self._cleanup = cleanup

    @property
    def stock_seconds(self):
        """The stock PyScript page's start-up on a return visit: the yardstick for times in the browser."""
        return statistics.median(visit.seconds for visit in self.visits["stock", "return"])

    def browser(self):
        """A new Chromium, which `with` closes."""
        launcher, options = self._chromium
        return launcher.launch(**options)

    @contextlib.contextmanager
    def page(self, address=""):
        """The built site on a phone with a fresh profile, showing its first live result."""
        with Host({SUB_PATH: self.dist}) as host, self.browser() as browser:
            page = browser.new_page(**PHONE, service_workers="block")
            page.goto(host.url + address)
            idle(page)
            yield page

    @functools.cached_property
    def visits(self):
        """Timed visits, by ("ours" or "stock", the kind of visit). The pages take turns."""
        return self._visits(self._rounds)

    @functools.cached_property
    def cheap_phone_visits(self):
        return self._visits(1, cheap_phone=True)

    def _visits(self, rounds, **device):
        sites = {"ours": self.dist, "stock": stock.build(self.folder / "stock")}
        found = collections.defaultdict(list)
        for _ in range(rounds):
            for name, folder in sites.items():
                for kind, visit in visits.one_visitor(folder, *self._chromium, **device):
                    found[name, kind].append(visit)
        return found

    @functools.cached_property
    def dist(self):
        return build(self.folder / "dist")

    @functools.cached_property
    def _chromium(self):
        return self._cleanup.enter_context(chromium())


@contextlib.contextmanager
def open_bench(rounds):
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        yield Bench(rounds, Path(folder), cleanup)
