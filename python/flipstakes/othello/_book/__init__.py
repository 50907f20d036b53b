"""The opening book: its file, building it, and looking positions up."""
