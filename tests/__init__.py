"""A regular package, or a stray `tests` that a peer installs would hide this one."""
