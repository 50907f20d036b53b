"""Long Shot: The Dice Game: race odds, the whole game, bots and advice.

Horses are numbered 1 to 8, as on the table. Seats count from 0.
"""

from flipstakes.longshot._edition import BonusBoxes, Card, Edition, StartingCard
from flipstakes.longshot._odds import Odds
from flipstakes.longshot._race import Race

__all__ = ["BonusBoxes", "Card", "Edition", "Odds", "Race", "StartingCard"]
