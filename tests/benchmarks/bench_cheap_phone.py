"""Start-up with the processor slowed fourfold and 150 ms of latency, beside a stock page slowed alike."""

from statistics import median

from tests.benchmarks.bench import Figure
from tests.benchmarks.bench_start import link_figures


def measure(bench):
    visits = bench.cheap_phone_visits
    yield link_figures("a link's figures, against stock's first visit", visits)
    for kind in ("first", "return"):
        ours, stock = (median(visit.seconds for visit in visits[name, kind]) for name in ("ours", "stock"))
        yield Figure(f"{kind} visit, against stock", ours / stock, detail=f"{ours:.2f} s against {stock:.2f} s")
