"""A link as a QR code, with the buttons that send it."""

from collections.abc import Sequence
from itertools import groupby

import segno

from web.ui import html as h
from web.ui.icons import icon
from web.ui.widgets import verbatim_copy_button

#: The QR standard asks for a light margin of four modules.
_MARGIN = 4
#: The width of a printed module, in millimetres: five dots of a 300 dpi printer, which a phone can read.
_PRINTED_MODULE = 0.423


def link_panel(address: str) -> h.Element:
    share = h.button(".button.primary", type="button", data_share=address)[icon("share"), "Send link"]
    copy = verbatim_copy_button("Copy link", address)
    return h.div(".stack")[qr_code(address), h.div(".actions")[share, copy]]


def qr_code(text: str) -> h.Element:
    # A screen is not smudged or torn, so the least error correction will do, and gives larger modules.
    return _drawn(segno.make_qr(text, error="l").matrix, class_="qr")


def printed_qr_code(text: str) -> h.Element:
    """Return a QR code for paper, which grows with its text so that its modules never get too small."""
    # Trying all eight masks is most of the work, and gains little on text that is already compressed.
    rows = segno.make_qr(text, error="l", mask=2).matrix
    width = f"{(len(rows) + 2 * _MARGIN) * _PRINTED_MODULE:.1f}mm"
    return _drawn(rows, class_="printed-qr", width=width)


def _drawn(rows: Sequence[Sequence[int]], **attributes: h.Attribute) -> h.Element:
    runs = []
    for y, row in enumerate(rows):
        x = 0
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                runs.append(f"M{x} {y}h{length}v1H{x}z")
            x += length
    size = len(rows) + 2 * _MARGIN
    box = f"{-_MARGIN} {-_MARGIN} {size} {size}"
    return h.svg(viewBox=box, role="img", aria_label="QR code of the link", **attributes)[h.path(d="".join(runs))]
