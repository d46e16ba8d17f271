"""Whole fights in any game: turns, the log with undo and redo, and the records in which they are kept."""
