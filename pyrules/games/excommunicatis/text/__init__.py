"""Excommunicatis in words: explanations and the rules reference."""
