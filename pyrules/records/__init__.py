"""Everything that a user saves: the kinds of record, the store, its journal, the merge and the migration."""
