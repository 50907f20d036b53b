"""Othello in the arena: its players, its referee and its openings."""
