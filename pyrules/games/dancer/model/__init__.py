"""The records of Dancer: an attack, its gear and its characters."""
