"""Start-up, beside a stock PyScript page."""

from statistics import median

from tests.benchmarks.bench import Figure

#: Each stage, and the performance mark that ends it.
STAGES = {
    "the page and the shell load": "shell started",
    "PyScript, its worker and the WebAssembly load": "runtime loaded",
    "the interpreter is restored": "interpreter started",
    "the worker's script runs": "app imported",
    "the first result is computed and shown": None,
}


def measure(bench):
    def both(kind, field):
        return [median(getattr(v, field) for v in bench.visits[name, kind]) for name in ("ours", "stock")]

    def against_stock(name, kind, field, **limits):
        ours, stock = both(kind, field)
        return Figure(name, ours / stock, detail=f"{ours:.2f} s against {stock:.2f} s", **limits)

    yield against_stock("return visit, against stock", "return", "seconds", must=0.3, aim=0.125)
    afresh = median(visit.seconds for visit in bench.visits["ours", "return with no image"])
    yield Figure("the same, without the memory image", afresh / bench.stock_seconds, detail=f"{afresh:.2f} s")
    yield against_stock("first visit at 9 Mbit/s, against stock", "first", "seconds", must=0.8, aim=0.6)
    yield link_figures("a link's figures, against stock's first visit", bench.visits, must=1 / 15)
    ours, stock = (size / 1e6 for size in both("first", "bytes_to_result"))
    yield Figure("bytes to the first live result", ours, "MB", must=5.14, aim=4.8, detail=f"stock: {stock:.2f} MB")
    painted, _ = both("first", "bytes_to_paint")
    yield Figure("bytes before the forms and an answer paint", painted / 1e3, "kB", must=60)
    yield against_stock("longest freeze on a first visit, against stock", "first", "freeze", must=0.1)
    yield against_stock("longest freeze on a return visit, against stock", "return", "freeze", must=0.1)
    yield from stages(bench.visits["ours", "return"])


def link_figures(name, visits, **limits):
    ours = median(visit.marks["figures shown"] for visit in visits["ours", "first"])
    stock = median(visit.seconds for visit in visits["stock", "first"])
    return Figure(name, ours / stock, detail=f"{ours:.2f} s against {stock:.2f} s", **limits)


def stages(visits):
    began = 0
    for stage, mark in STAGES.items():
        ended = median(visit.marks[mark] if mark else visit.seconds for visit in visits)
        yield Figure(f"return visit: {stage}", (ended - began) * 1000, "ms")
        began = ended
