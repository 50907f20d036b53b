"""What the rest of Flipstakes may use of the arena, and users may not."""

from flipstakes.arena.summary import one_line, unfinished_round

__all__ = ["one_line", "unfinished_round"]
