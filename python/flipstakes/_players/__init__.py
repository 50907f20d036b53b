"""Who chooses a move, in either game: its description, the one way to ask it, clocks and faults.

`_players.othello` and `_players.longshot` turn a description into a player of their game.
"""

from flipstakes._players.checksum import of_bytes
from flipstakes._players.clock import (
    DEFAULT_MARGIN,
    DEFAULT_TIMEOUT,
    Clock,
    TimeControl,
    TimeLeft,
    Timing,
)
from flipstakes._players.faults import Fault, starting
from flipstakes._players.log import Log, log_file
from flipstakes._players.monitor import Monitor
from flipstakes._players.player import Player, PlayerConfig, ask, begin
from flipstakes._players.spec import Description, Players, PlayerSpec, parse_player, parse_players

__all__ = [
    "DEFAULT_MARGIN",
    "DEFAULT_TIMEOUT",
    "Clock",
    "Description",
    "Fault",
    "Log",
    "Monitor",
    "Player",
    "PlayerConfig",
    "PlayerSpec",
    "Players",
    "TimeControl",
    "TimeLeft",
    "Timing",
    "ask",
    "begin",
    "log_file",
    "of_bytes",
    "parse_player",
    "parse_players",
    "starting",
]
