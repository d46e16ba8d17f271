"""Every command that a button or a form may send, as "<screen>.<method>". A test keeps this list true."""

from typing import Literal

Command = Literal[
    "advice.apply", "advice.compare_with", "advice.export", "advice.goal", "advice.heat_goal", "advice.open_pinned",
    "advice.pin", "advice.replan", "advice.to_fight", "advice.toggle", "advice.tune", "advice.unpin",
    "app.close", "app.dismiss", "app.focus", "app.game", "app.put", "app.show", "app.undo",
    "armoury.accept", "armoury.add", "armoury.bring", "armoury.choose", "armoury.copy", "armoury.delete",
    "armoury.download", "armoury.download_part", "armoury.export", "armoury.keep", "armoury.kind", "armoury.more",
    "armoury.open", "armoury.paste", "armoury.restore", "armoury.save", "armoury.send", "armoury.send_character",
    "armoury.undo", "armoury.upload", "armoury.use",
    "attack.chart", "attack.keep", "attack.leave", "attack.reset", "attack.swap", "attack.talent",
    "backup.choose", "backup.discard", "backup.download", "backup.forget", "backup.look", "backup.merge",
    "backup.put_back", "backup.restore",
    "characters.adopt", "characters.compare", "characters.delete", "characters.duplicate", "characters.enlist",
    "characters.item", "characters.new", "characters.open", "characters.show_all", "characters.unite",
    "encounters.add", "encounters.delete", "encounters.duplicate", "encounters.foe", "encounters.forget",
    "encounters.item", "encounters.new", "encounters.notes", "encounters.open", "encounters.read", "encounters.recruit",
    "encounters.remove", "encounters.show_all", "encounters.start", "encounters.take_over",
    "fight.add", "fight.advise", "fight.best", "fight.clear", "fight.confirm", "fight.dice", "fight.earlier",
    "fight.example", "fight.finish", "fight.give_turn", "fight.group", "fight.harm", "fight.hold", "fight.item",
    "fight.keep", "fight.line", "fight.log", "fight.move", "fight.moves", "fight.next", "fight.open", "fight.recruit",
    "fight.redo", "fight.remove", "fight.reply", "fight.resume", "fight.roll_all", "fight.scene", "fight.show_all",
    "fight.strike", "fight.talent", "fight.target", "fight.undo",
    "house.reset", "house.whose",
    "items.add", "items.open", "items.remove", "items.start",
    "menu.earlier", "menu.follow", "menu.open", "menu.paste", "menu.upload",
    "picker.first", "picker.open", "picker.pick",
    "plain.open",
    "roll.kind", "roll.step",
    "rules.browse", "rules.show",
    "share.download", "share.open",
]  # fmt: skip
