"""Long Shot in the arena: its players and its referee."""
