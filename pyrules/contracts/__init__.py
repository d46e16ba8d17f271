"""What a game fills in for each feature beyond the odds, and the shapes that both games share for it."""
