"""Playing a whole encounter many times, to see how it tends to go."""
