"""Every command, with its line in the help. Only the one that runs is imported.

`othello perft` is the function `command` in `cli/othello/perft.py`. Its parameters are Typer's,
and its docstring is its help, which ends with `Examples:` and indented command lines.
"""

# Each has its summary and the rest of an example.
GROUPS = {
    "othello": ("Analyse, solve and play Othello.", "analyze f5d6c3"),
    "othello book": ("Build, grow and read an opening book.", "show f5d6 --book book.sqlite"),
    "longshot": ("Odds, advice and bots for Long Shot: The Dice Game.", "play"),
}

OTHELLO: dict[str, str] = {
    "play": "Play full screen, against the engine or a friend.",
    "analyze": "Score every legal move.",
    "solve": "Find perfect play, and check stored answers.",
    "review": "Learn where a game was lost.",
    "games": "Find games by player, event, year or position.",
    "convert": "Write games in another format.",
    "book build": "Add games to an opening book.",
    "book grow": "Let a book deepen itself by search.",
    "book show": "Show a position's moves in the book.",
    "match": "Learn which player is stronger.",
    "openings": "Generate near-even openings for matches.",
    "engine": "Serve the engine over GTP or NBoard.",
    "perft": "Count and time move generation.",
}

LONGSHOT: dict[str, str] = {
    "play": "Play full screen, or follow a game on a real table.",
    "odds": "Each horse's chances, and what a bet on it is worth.",
    "advise": "Rank a player's legal actions by their chance to win.",
    "review": "Learn what each decision cost, and who was lucky.",
    "match": "Learn which bot is stronger.",
    "simulate": "Report how seats, horses and cards fare over many games.",
    "edition": "Print the default edition, or check your own.",
}

GENERAL: dict[str, str] = {
    "web": "Play, analyse and follow a table in your browser.",
    "results": "Show the standings of a stored match.",
    "bench": "Measure this machine's speeds.",
}

COMMANDS: dict[tuple[str, ...], str] = {
    **{("othello", *name.split()): summary for name, summary in OTHELLO.items()},
    **{("longshot", name): summary for name, summary in LONGSHOT.items()},
    **{(name,): summary for name, summary in GENERAL.items()},
}
