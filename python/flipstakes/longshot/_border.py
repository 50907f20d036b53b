"""Hands the bindings the classes and functions that they call."""

from flipstakes._core import register
from flipstakes.longshot import _abilities, _catalogue, _errors, _records

_RECORDS = (
    *(_records.Card, _records.StartingCard, _records.BonusBoxes, _records.SoloSheet),
    *(_records.Track, _records.Money, _records.RaceLayout, _records.Seat, _records.Score),
    *(_records.Prompt, _records.BalanceGroup, _records.Decision, _records.RollLuck),
    *(_records.AdviceFigures, _records.ForecastFigures),
)

register(
    **{each.__name__: each for each in _RECORDS},
    word_fact=_catalogue.word_fact,
    word_abilities=_abilities.word_abilities,
    illegal_action=_errors.illegal_action,
    bad_field=_errors.bad_field,
)
