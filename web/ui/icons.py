"""Line icons on a 24-unit grid. They are decoration: the control that holds one has its own label."""

from functools import cache

from web.ui import html as h

_DIE = "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z"
_PATHS = {
    "logo": f"{_DIE}M8.5 16v-3M12 16V8M15.5 16v-5",
    "attack": "M12 5a7 7 0 1 0 0 14a7 7 0 0 0 0-14zM12 2v6M12 16v6M2 12h6M16 12h6",
    "roll": f"{_DIE}M8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
    "advice": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    "fight": "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
    "more": "M4 7h16M4 12h16M4 17h16",
    "others": "M5 11a1 1 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0zM19 11a1 1 0 1 0 .01 0z",
    "share": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "swap": "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
    "close": "M6 6l12 12M18 6L6 18",
    "search": "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
    "person": "M12 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8zM4.5 20.5c.8-3.6 3.8-5.5 7.5-5.5s6.7 1.9 7.5 5.5",
    "weapon": "M20 4l-1 5-8 8-4-4 8-8zM5 11l8 8M8 16l-4 4",
    "cover": "M12 3l8 3v6c0 4-3 7.5-8 9c-5-1.5-8-5-8-9V6z",
    "book": "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2c2-1.5 5-2 8-2V4c-3 0-6 .5-8 2v14",
    "switches": "M4 8h16M4 16h16M9 5v6M15 13v6",
    "link": "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
    "code": "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
    "print": "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
    "globe": "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
    "download": "M12 3v12M8 11l4 4 4-4M5 20h14",
    "upload": "M12 15V3M8 7l4-4 4 4M5 20h14",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "add": "M12 5v14M5 12h14",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "check": "M5 13l4 4L19 7",
    "next": "M9 5l7 7-7 7",
    "help": "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.8.5-1.1 1-1.1 1.8M12 17h.01",
    "edit": "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
    "sheet": "M6 3h12v18H6zM12 7a2 2 0 1 0 .01 0zM9 14.5h6M9 17.5h6",
    "warning": "M12 4l9 16H3zM12 10v4M12 17h.01",
}


@cache
def icon(name: str) -> h.Element:
    return h.svg(".icon", viewBox="0 0 24 24", aria_hidden="true")[h.path(d=_PATHS[name])]
