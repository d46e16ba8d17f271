"""Cards to cut out, for characters and weapons. Each has boxes to tick, and a QR code that opens it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter, Talented
from pyrules.core.errors import MalformedError
from pyrules.core.records import Gear, Part, Record, values_of, write_record
from pyrules.exchange.gear import kind_of, summary
from pyrules.exchange.sets import LINK, RecordSet, write_set
from pyrules.links import pack
from pyrules.records.kinds import gear_kinds
from pyrules.records.parcels import PRINTED_CARD
from web.contracts.printing import Track
from web.games import game_views
from web.ui import html as h
from web.ui.sharing import printed_qr_code

#: A longer track is a line to write on.
_MAX_BOXES = 40


@cache
def complete_presets(part: Part) -> list[Record]:
    """Return the presets that have all their figures. A few leave some to the table."""
    found = []
    for name in part.presets:
        with suppress(MalformedError):
            found.append(part.read(name))
    return found


@lru_cache(maxsize=64)
def card(game: str, subject: Record, rulings: Record, base: str) -> h.Element:
    """Return the card of a character or a weapon."""
    body: h.Node
    if isinstance(subject, BaseCharacter):
        role = "Player character" if subject.player else "Foe" if subject.side == "enemy" else subject.side.title()
        body = _character(game, subject, rulings)
    else:
        role, body = "Weapon", _weapon(game, recast(subject, gear_kinds(game)["weapon"].type_in(game)), rulings)
    notes = write_record(subject).get("notes", "")
    return h.article(".paper-card")[
        _code(game, subject, base), h.h2[subject.name or UNNAMED, h.small[role]], body, _line("Notes", notes)
    ]


def _code(game: str, subject: Record, base: str) -> h.Node:
    parcel = RecordSet.of(game, [subject]).parcel._replace(source=PRINTED_CARD)
    try:
        return printed_qr_code(pack(LINK, write_set(RecordSet(game, parcel)), base))
    except MalformedError:
        return h.p(".note")["This is too much for a QR code. Send it as a file."]


def _character(game: str, who: BaseCharacter, rulings: Record) -> Iterator[h.Node]:
    figures, tracks, lines = game_views(game).printing().character_card(who)
    yield h.dl(".paper-figures")[(h.div[h.dt[label], h.dd[str(figure)]] for label, figure in figures)]
    yield _tracks(tracks)
    yield [_line(label, text) for label, text in lines]
    for field, gear in values_of(who):
        if isinstance(gear, Gear) and gear != field.default:
            yield _line(gear.name or field.kind.label, summary(kind_of(game, gear), gear))
    for carried in who.weapons:
        weapon = recast(carried, gear_kinds(game)["weapon"].type_in(game))
        yield _line(weapon.name or "Weapon", summary(kind_of(game, weapon), weapon))
        yield _tracks(_weapon_tracks(game, weapon, rulings))
    if isinstance(who, Talented):
        yield [_line(talent.name or UNNAMED, talent.sentence) for talent in who.talents]


def _weapon(game: str, weapon: Gear, rulings: Record) -> h.Node:
    figures = summary(kind_of(game, weapon), weapon).split(" · ")
    return h.ul[(h.li[each[:1].upper() + each[1:]] for each in figures)], _tracks(_weapon_tracks(game, weapon, rulings))


def _weapon_tracks(game: str, weapon: Gear, rulings: Record) -> Sequence[Track]:
    tracks, uses = game_views(game).printing().weapon_tracks(weapon, rulings), write_record(weapon).get("uses")
    return [Track.counting("Uses", uses), *tracks] if uses else tracks


def _line(label: str, text: str) -> h.Node:
    return text and h.p[h.strong[label], " ", text]


def _tracks(tracks: Iterable[Track]) -> h.Element:
    return h.div(".paper-tracks")[(_track(*track) for track in tracks)]


def _track(label: str, boxes: Sequence[tuple[object, bool]], writing: str | None) -> h.Element:
    if len(boxes) > _MAX_BOXES:
        boxes, writing = [], f"{sum(not is_ticked for _, is_ticked in boxes)} left"
    drawn = (h.span(class_={"box": True, "ticked": is_ticked})[str(figure)] for figure, is_ticked in boxes)
    return h.p(".paper-track")[h.strong[label], drawn, writing is not None and h.span(".writing")[writing]]
