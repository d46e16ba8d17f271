"""What an article with ten embedded attacks costs a reader who tries none."""

import pyrules
from tests.benchmarks.bench import Figure
from tests.benchmarks.visits import ATTACK, SlowHost
from tests.browser.harness import PHONE

EMBEDS = 10


def measure(bench):
    article = bench.folder / "article"
    article.mkdir()
    with SlowHost(bench.dist) as host, bench.browser() as browser:
        attacks = (ATTACK | {"attacker": {"ranged": skill}} for skill in range(EMBEDS))
        frames = (f'<iframe src="{pyrules.link(each, host.url + "embed.html")}"></iframe>' for each in attacks)
        (article / "index.html").write_text(f'<link rel="icon" href="data:,">{"".join(frames)}')
        host.sites["/article/"] = article
        page = browser.new_page(**PHONE)
        page.goto(f"http://localhost:{host.server_port}/article/", wait_until="networkidle")
        for frame in page.main_frame.child_frames:
            frame.wait_for_selector("[data-chance]")
        sizes = [size for _, size in host.sent]
    name = f"an article with {EMBEDS} embeds, until one is tried"
    yield Figure(name, sum(sizes) / 1e3, "kB", must=150, detail=f"{len(sizes)} responses, the article's own among them")
