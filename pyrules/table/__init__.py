"""The live table: what the players see, and the messages between their phones and the GM's device."""
