"""The `flipstakes othello` commands."""
