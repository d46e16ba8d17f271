"""The commands that the type checker allows are those that the screens have."""

import pkgutil
from typing import get_args

import web.screens
from web.app import App
from web.app.pages import screen_class
from web.ui.commands import Command


def test_the_list_of_commands_is_true():
    receivers = {screen.name: screen_class(screen.name) for screen in pkgutil.iter_modules(web.screens.__path__)}
    receivers |= {"app": App, "host": screen_class("host")}
    assert set(get_args(Command)) == {f"{key}.{name}" for key, each in receivers.items() for name in each.commands}
