"""One package for each game, which holds all of its rules."""
