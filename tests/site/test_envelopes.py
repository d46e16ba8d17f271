"""The live table's encryption and signatures, run in Node."""

import json
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def trial():
    return json.loads(subprocess.check_output(["node", Path(__file__).with_name("envelopes.js")]))


def test_each_message_opens_for_its_reader_and_names_its_sender(trial):
    senders = "", trial["keys"]["gm"], trial["keys"]["ada"]
    assert trial["genuine"] == [{"from": sender, "text": trial["text"]} for sender in senders]


def test_the_relay_sees_no_name_figure_or_key(trial):
    keys = [form for key in trial["keys"].values() for form in (key, bytes.fromhex(key).decode("latin-1"))]
    wire = "".join(topic + payload for topic, payload in trial["wire"])
    assert not any(secret in wire for secret in ("Corsair", '"hp":777', *keys))
    assert trial["wire"][0] != trial["wire"][3], "the same view twice must not look the same"


def test_nothing_else_opens(trial):
    assert all(trial["refused"].values())
    assert {case: opened for case, opened in trial["refused"].items() if any(opened)} == {}
