"""The rules: one module for each heading of the wiki's combat page, and for each part of Fate Core that it needs.

Each rule is marked [Source], [Base] game or [Ruling]. The calculator loads most of these modules, so they import the
fight's types only for the type checker.
"""
