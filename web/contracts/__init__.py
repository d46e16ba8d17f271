"""What a game provides to each screen: protocols and records."""
