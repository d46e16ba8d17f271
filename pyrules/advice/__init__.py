"""Advice for any game: ranking a turn's moves, and comparing attacks.

Each game's `advice` package supplies its rules.
"""
