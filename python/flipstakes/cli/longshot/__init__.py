"""The `flipstakes longshot` commands."""
