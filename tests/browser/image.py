"""One image of Python's memory, with every screen imported, from which the tests' fresh profiles start."""

import io
import tarfile

from tests.browser.harness import PATIENCE_MS, SUB_PATH, Host
from web.site.survey import NEEDS_EXCEL

#: Where a test's server offers the folder that holds the image.
IMAGE_PATH = "/image/"
#: The image maker imports every module that it is given, and these cannot be imported then.
LEFT_OUT = (*NEEDS_EXCEL, "ssl.", "_ssl.")

#: Gives the site's own image maker the job that web/shell/image.js would, and downloads what it stores.
MAKE_IMAGE = """async ([maker, wasm]) => {
    const module = await WebAssembly.compileStreaming(fetch(wasm));
    const archive = await (await fetch("/image/modules.tar")).arrayBuffer();
    const cache = await caches.open("tests");
    const worker = new Worker(maker, { type: "module" });
    worker.postMessage({ maxTouchPoints: 1, downloads: { module, archive }, cacheName: "tests", key: "/memory" });
    const { data: problem } = await new Promise((resolve) => (worker.onmessage = resolve));
    if (problem) throw new Error(problem);
    const href = URL.createObjectURL(await (await cache.match("/memory")).blob());
    Object.assign(document.createElement("a"), { href, download: "memory" }).click();
}"""

#: Stands in for the offline copy, as far as web/shell/image.js looks at it.
LEND_IMAGE = """if (location.protocol === "http:") {
    if (!isSecureContext) {
        window.caches = {};
        navigator.serviceWorker = { register() {} };
    }
    if (navigator.serviceWorker.controller) {
        // There is a real offline copy. Python must start from that alone, and no image is made.
        caches.match = () => Promise.reject(new Error("This profile keeps no image"));
    } else {
        let image;
        Object.defineProperty(navigator.serviceWorker, "controller", { value: {} });
        caches.match = () => (image ??= fetch("/image/memory.zip"));
    }
}"""


def make_image(browser, dist, folder):
    """Write the image of the site in `dist` into a folder."""

    def asset(pattern):
        return next(dist.glob(f"assets/{pattern}"))

    (folder / "modules.tar").write_bytes(_joined(asset("start-*.tgz"), asset("screens-*.tgz")))
    with Host({SUB_PATH: dist, IMAGE_PATH: folder}) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}licences.txt")
        scripts = [f"assets/{asset(pattern).name}" for pattern in ("image-maker-*.js", "pyodide-*.wasm")]
        with page.expect_download(timeout=2 * PATIENCE_MS) as download:
            page.evaluate(MAKE_IMAGE, scripts)
        download.value.save_as(folder / "memory.zip")  # The server spends no time compressing a zip.


def _joined(*bundles):
    """Return one tar archive of these bundles' modules."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as joined:
        for path in bundles:
            with tarfile.open(path) as bundle:
                for member in bundle:
                    if not member.name.startswith(LEFT_OUT):
                        joined.addfile(member, bundle.extractfile(member))
    return buffer.getvalue()
