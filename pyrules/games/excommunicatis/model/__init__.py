"""The records of Excommunicatis: an attack, its gear and its characters."""
