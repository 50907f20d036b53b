"""Statistics of matches. The unit is a pair of games on one opening, as in fastchess."""
