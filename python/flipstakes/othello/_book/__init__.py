"""The opening book: its file, and looking positions up."""
