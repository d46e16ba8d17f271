"""Whatever leaves or enters the app: links, sets, backups, spreadsheets and Foundry actors."""
