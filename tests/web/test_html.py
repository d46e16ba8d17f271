"""Building HTML: users' text stays text, wherever it is put."""

import pytest
from markupsafe import Markup

from web.ui import html as h

HOSTILE = """<b a="1" c='2'>&"""
ESCAPED = "&lt;b a=&#34;1&#34; c=&#39;2&#39;&gt;&amp;"


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        (h.p[HOSTILE], f"<p>{ESCAPED}</p>"),
        (h.p[[(each for each in [HOSTILE])]], f"<p>{ESCAPED}</p>"),
        (h.p[str(h.i)], "<p>&lt;i&gt;&lt;/i&gt;</p>"),
        (h.p[str(h.fragment[HOSTILE[-1]])], "<p>&amp;amp;</p>"),
        (h.p[Markup(HOSTILE)], f"<p>{HOSTILE}</p>"),
        (h.p(title=HOSTILE), f'<p title="{ESCAPED}"></p>'),
        (h.p(title=Markup(HOSTILE)), f'<p title="{ESCAPED}"></p>'),
        (h.p(class_=[HOSTILE, ""]), f'<p class="{ESCAPED}"></p>'),
        (h.p(class_={"on": True, "off": False}), '<p class="on"></p>'),
        (h.p(class_=[""]), "<p></p>"),
        (h.p("#one.two.three", data_x_y=0), '<p id="one" class="two three" data-x-y="0"></p>'),
        (h.input(checked=True, disabled=False, list=None, value=""), '<input checked value="">'),
        (h.fragment[None, True, False, "", 0, h.b[1]], "0<b>1</b>"),
    ],
)
def test_an_element_is_written_as(element, expected):
    assert str(element) == expected
