"""What is in progress at the table, as plain data: the attack that is planned, and a roll that is not yet applied."""
