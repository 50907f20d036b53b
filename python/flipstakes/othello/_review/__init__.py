"""Reviews of games: the search that makes one, its records, and its page."""
