"""A table's own gear: importing it from spreadsheets, exporting it, and sending it to others."""
