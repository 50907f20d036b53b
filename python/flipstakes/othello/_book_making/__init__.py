"""Making an opening book: from games, or by the engine alone."""
