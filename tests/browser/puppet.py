"""Stands in for the app inside the worker, so that a test can watch the shell and choose Python's replies."""

import asyncio
import json

heard = []
replies = []
answering = asyncio.Event()
answering.set()


async def handle(text, _send_ahead):
    heard.append(json.loads(text))
    await answering.wait()
    return json.dumps(replies.pop(0) if replies else {})


def install(name, archive):
    """The puppet uses no bundle."""


def import_next():
    return False
