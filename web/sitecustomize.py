"""The browser's Python runs this before anything else. It skips work that start-up has no use for."""

import gc
import sys

#: The standard library imports these if it can, and does without them if it cannot.
UNUSED = ("bz2", "compression.zstd", "lzma", "ssl")

sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]  # None makes an import fail at once.
# Nearly all that imports make lives for ever, so collecting meanwhile finds nothing.
gc.disable()


def warm_up() -> None:
    """Do ahead, for the image of memory that later visits start from, what every start would repeat."""
    from importlib import import_module
    from pathlib import Path

    from web.bundles import module_name
    from web.rehearsal import rehearse

    rehearse()
    # A start from the image has none of these files.
    library = Path(__file__).parent
    for path in library.rglob("*.pyc"):
        import_module(module_name(str(path.relative_to(library))))
    gc.collect()


def finish() -> None:
    """Go back to Python's usual ways, once the app is imported."""
    import random

    random.seed()  # Every start from one image would otherwise roll the same dice.
    for name in UNUSED:
        del sys.modules[name]
    gc.freeze()
    gc.enable()
