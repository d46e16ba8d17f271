"""What several screens share that keeps state: the collection, the record editor and the roll host."""
