"""Dancer's rules: a module for each heading of the house rules, and for what they take from the base game.

Each rule is marked [Source] for the house rules, [Base] for the base game, or [Ruling] where both are silent.
The first screen loads most of these modules, so they import the fight's types only for checking.
The source's tables of gear are in `model/presets`.
"""
