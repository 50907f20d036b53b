"""Every command, with its line in the help. Only the one that runs is imported.

`othello perft` is the function `command` in `cli/othello/perft.py`. Its parameters are Typer's,
and its docstring is its help, which ends with `Examples:` and indented command lines.
"""

# Each has its summary and the rest of an example.
GROUPS = {
    "othello": ("Analyse, solve and play Othello.", "analyze f5d6c3"),
    "othello book": (
        "Build, grow, read and convert an opening book.",
        "show f5d6 --book book.sqlite",
    ),
    "longshot": ("Odds, advice and bots for Long Shot: The Dice Game.", "play"),
}

COMMANDS: dict[tuple[str, ...], str] = {
    ("othello", "play"): "Play full screen, against the engine or a friend.",
    ("othello", "analyze"): "Score every legal move.",
    ("othello", "solve"): "Find perfect play, and check stored answers.",
    ("othello", "review"): "Learn where a game was lost.",
    ("othello", "puzzles"): "Find endgames with one right move, to play or to print.",
    ("othello", "diagram"): "Draw a position or a numbered game as SVG.",
    ("othello", "games"): "Find games by player, event, year or position.",
    ("othello", "convert"): "Write games in another format.",
    ("othello", "book", "build"): "Add games to an opening book.",
    ("othello", "book", "grow"): "Let a book deepen itself by search.",
    ("othello", "book", "show"): "Show a position's moves in the book.",
    ("othello", "book", "convert"): "Bring a book from Edax or Egaroucid, or write one for them.",
    ("othello", "match"): "Learn which player is stronger.",
    ("othello", "openings"): "Generate near-even openings for matches.",
    ("othello", "engine"): "Serve the engine to a GUI or a referee.",
    ("othello", "perft"): "Count and time move generation.",
    ("longshot", "play"): "Play full screen, or follow a game on a real table.",
    ("longshot", "odds"): "Each horse's chances, and what a bet on it is worth.",
    ("longshot", "advise"): "Rank a player's legal actions by their chance to win.",
    ("longshot", "review"): "Learn what each decision cost, and who was lucky.",
    ("longshot", "match"): "Learn which bot is stronger.",
    ("longshot", "simulate"): "Report how seats, horses and cards fare over many games.",
    ("longshot", "edition"): "Print the default edition, or check your own.",
    ("web",): "Play, analyse and follow a table in your browser.",
    ("results",): "Show the standings of a stored match.",
    ("bench",): "Measure this machine's speeds.",
}
