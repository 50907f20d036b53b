"""Draws the parts of a Long Shot table as lines of text. `names` include the solo rival's."""

from collections.abc import Sequence

from rich.text import Text

from flipstakes._session.longshot import Choice, Menu, grouped, sentences
from flipstakes._support.text import printable, sentence
from flipstakes.longshot import Advice, Forecast, Game
from flipstakes.longshot._internal import step_kind
from flipstakes.tui.drawing import (
    ACCENT,
    FAINT,
    GOOD,
    QUIET,
    Lines,
    beside,
    fit,
    flow,
    heading,
    pressing,
    spread,
    wrap,
)

_SILKS = ("#ff6b6b", "#ffa94d", "#ffe066", "#8ce99a", "#66d9e8", "#74a9ff", "#c9a7ff", "#f7a8d0")
_HORSES = range(1, 9)
_NO_BET = "#c9736b"
_FIGURES_WIDTH = 42
_ODDS_KINDS = ("  Odds allow for the players' actions", "  Odds allow for play", "  Forecast")


def horse(number: int) -> Text:
    return Text(str(number), f"bold {_SILKS[number - 1]}")


def title(game: Game, is_table: bool, width: int) -> Text:
    left = Text.assemble(("Long Shot", ACCENT), (" at your table" if is_table else "", QUIET))
    if not (rolls := game.rolls):
        return left.append(_ODDS_KINDS[0], QUIET)
    left.append(f"  Round {len(rolls)}", QUIET)
    rolled, move = rolls[-1]
    label = "Dice" if game.rolled else "Last roll"
    dice = Text.assemble((f"{label}: ", QUIET), "horse [", horse(rolled), "] moves [")
    dice.append(str(move), "bold").append("]")
    room = width - left.cell_len - dice.cell_len
    return spread(
        left.append(next((k for k in _ODDS_KINDS if len(k) < room), ""), QUIET), dice, width
    )


def track(game: Game, odds: Forecast, names: Sequence[str], width: int) -> Lines:
    """A lane for each horse, beside its odds, bar and owner."""
    race, edition, owners = game.race, game.edition, sentences.owners(game)
    room = max(width - _FIGURES_WIDTH - 4, 8)
    # A long track shares columns between spaces, and a wide screen gives each space more.
    scale = min(room // edition.finish, 4) or room / edition.finish
    line, finish = int(edition.no_bet * scale), int(edition.finish * scale)
    spaces = {int(space * scale) for space in range(edition.finish)}
    head = fit(Text("  Start", QUIET), line + 2) + Text("No Bet", _NO_BET)
    figures = f"{'Win':>4} {'Value':>5} {'Pays':>6}  {'Bar':<9} Owner"
    lines = [fit(head, finish + 5, cut="") + Text(figures, QUIET)]
    for card, position, pays in zip(race.cards, race.positions, edition.odds, strict=True):
        number = card.horse
        cells = [Text("·" if n in spaces else " ", FAINT) for n in range(line)]
        cells += [Text(":" if n in spaces else " ", _NO_BET) for n in range(line, finish)]
        cells += [Text("║", QUIET), Text(" "), Text(" ")]
        if number in race.finished:
            cells[finish:] = [horse(number), Text("  ")]
            chance = Text(f"{sentences.PLACES[race.finished.index(number)]:>4}", ACCENT)
        else:
            chance = Text(f"{odds.places[number - 1, 0]:4.0%}")
        column = int(position * scale)
        cells[:column] = [Text("━", _SILKS[number - 1])] * column
        cells[column] = horse(number)
        cells[column].stylize("reverse")
        marks = race.bars[number]
        bar = Text(" " if len(marks) <= 5 else "").join(map(horse, marks))
        owner = Text(names[owners[number]], GOOD) if number in owners else Text()
        if number not in owners and number not in race.finished:
            owner = Text(f"${card.cost} to buy", QUIET)
        row = Text.assemble(
            ("> " if number == game.rolled else "  ", ACCENT),
            *cells,
            chance,
            f" ${odds.bet_value[number - 1]:4.2f} {'/'.join(map(str, pays)):>6}  ",
            fit(bar, 10),
            owner,
        )
        row.stylize(pressing(f"horse {number}"))
        lines.append(fit(row, width))
    return lines


def market(game: Game, names: Sequence[str], width: int, *, in_full: bool = True) -> Lines:
    """Each card's cost or owner, bar and ability: wrapped in full, or else a line for each."""
    owners, bars, lines = sentences.owners(game), game.race.bars, []
    for card in game.cards:
        name = Text.assemble(horse(card.horse), " ", (printable(card.name), "bold"))
        if not in_full:
            lines.append(fit(fit(name, 23) + Text(card.text), width))
            continue
        held = f"owner: {names[owners[card.horse]]}" if card.horse in owners else f"${card.cost}"
        lines.append(name + Text(f"  {held}  bar: {sentences.listed(bars[card.horse])}", QUIET))
        lines += [Text("  ") + line for line in wrap(card.text, width - 2)]
    return lines


def seats(game: Game, odds: Forecast, names: Sequence[str], shown: int, width: int) -> Lines:
    """Everybody's cash and chance to win, on at most two lines. A click shows that sheet."""
    tabs, chances = [], sentences.sheet_chances(odds)
    room = width // min(len(names), 4) - 9
    has_chances = max(Text(name).cell_len for name in names) + 3 <= room  # names come first
    for number, (name, seat) in enumerate(zip(names, sentences.sheets(game), strict=True)):
        is_next = number == game.player and not game.is_over()
        label = fit(name, min(Text(name).cell_len, room))
        tab = Text.assemble((">" if is_next else " ", ACCENT), label, (f" ${seat.cash}", GOOD))
        tab.append(f" {chances[number]:.0%}" * has_chances, QUIET)
        tab.stylize("bold underline" if number == shown else "", 1)
        tab.stylize(pressing(f"seat {number}"))
        tabs.append(tab)
    return flow(tabs, width, gap=1)


def sheet_size(game: Game) -> tuple[int, int]:
    grid = game.edition.grid
    return 2 * len(grid[0]) + 30, max(len(grid), 4) + 1


def sheet(game: Game, name: str, number: int) -> Lines:
    """The concession grid, beside the bets, helmets and jerseys on each horse."""
    seat, grid = sentences.sheets(game)[number], game.edition.grid
    is_rival = number == game.players
    width, height = sheet_size(game)
    rows = []
    for row in () if is_rival else grid:
        cells = [
            Text("x", FAINT) if cell in seat.concessions else horse(shows)
            for cell, shows in row.items()
        ]
        rows.append(Text(" ").join(cells))
    rows += [Text()] * (height - 1 - len(rows))

    def line(label: str, cells: Sequence[Text | str]) -> Text:
        padded = [Text(" " * (3 - len(cell))) + cell for cell in cells]
        return Text.assemble((f"{label:<5}", QUIET), padded[0][len(label) > 5 :], *padded[1:])

    none = Text("·", FAINT)
    columns = [
        line("Horse", [horse(n) for n in _HORSES]),
        line("Bet $", [str(seat.bets.get(n) or "") or none for n in _HORSES]),
        line("Helmet", ["H" if n in seat.helmets else none for n in _HORSES]),
        line("Jersey", ["J" if n in seat.jerseys else none for n in _HORSES]),
    ]
    del columns[2 if is_rival else 4 :]
    columns += [Text()] * (len(rows) - len(columns))
    wilds = game.edition.wilds - seat.wilds_used
    note = f"sheet: {printable(game.edition.solo.name)}" if is_rival else f"wilds: {wilds}"
    head = Text.assemble(name, (f" ${seat.cash}", GOOD), (f"  {note}", QUIET))
    left = 2 * len(grid[0]) + 1
    body = [fit(row, left) + column for row, column in zip(rows, columns, strict=True)]
    return [heading(head, width), *body]


def sheets(game: Game, names: Sequence[str], numbers: Sequence[int], across: int) -> Lines:
    width = sheet_size(game)[0]
    blocks = [sheet(game, names[number], number) for number in numbers]
    rows = [blocks[first : first + across] for first in range(0, len(blocks), across)]
    return [line for row in rows for line in beside(row, width)]


def log(game: Game, names: Sequence[str], width: int, last: int | None = None) -> Lines:
    """All of it, or as many of the latest entries as fit whole in `last` lines."""
    lines: Lines = []
    for entry in reversed(game.log(names[: game.players])):
        step, *effects = sentences.told(entry, names)
        text = Text(step, "bold" if step_kind(entry.step) == "roll" else "")
        first, *rest = wrap(text.append("".join(f" {each}" for each in effects), QUIET), width - 1)
        if last and lines and len(lines) + 1 + len(rest) > last:
            break
        lines[:0] = [first, *(Text(" ") + line for line in rest)]
    return lines


def choices(offered: Sequence[Choice], cursor: int, can_go_back: bool, width: int) -> Lines:
    """A button for each. One that is not allowed has a dash for its key."""
    buttons = []
    for index, choice in enumerate(offered):
        key = "Space" if choice.key == "space" else choice.key
        label = "" if choice.horse and len(offered) > 6 else choice.label
        text = Text.assemble((key, ACCENT), f": {label}") if label else Text(choice.label)
        if not label:
            text.stylize(ACCENT, -1)
        if not choice.is_allowed:
            text = Text(f"({text.plain})", FAINT)
        if index == cursor:
            text = Text(text.plain, f"reverse {ACCENT if choice.is_allowed else QUIET}")
        text.stylize(pressing(choice.key))
        buttons.append(text)
    if can_go_back:
        buttons.append(Text.assemble(("Esc", ACCENT), ": Back", style=pressing("escape")))
    return flow(buttons, width)


def advice(ranked: Sequence[Advice], menu: Menu, width: int) -> Lines:
    lines = [Text(f"   {'Win chance':>11} {'Money':>6}  {'Keys':<8} Action", QUIET)]
    for rank, group in enumerate(grouped(ranked), 1):
        each = group[0]
        figures = Text.assemble(
            (f"{rank if rank < 10 else '':>2} ", ACCENT),
            f"{each.win_chance:5.0%} ± {100 * each.win_error:<3.1f} {f'${each.money:.0f}':>6}  ",
            (f"{menu.keys_for(each.action):<8} ", QUIET),
        )
        for index, part in enumerate(wrap(sentence(each.text), width - figures.cell_len)):
            lines.append(fit("" if index else figures, figures.cell_len) + part)
            lines[-1].stylize(pressing(str(rank)))
        why = Text(f"{each.reason} {sentences.alternatives(group)}".strip(), QUIET)
        lines += [
            Text(" " * figures.cell_len) + part for part in wrap(why, width - figures.cell_len)
        ]
    return lines


def scores(game: Game, names: Sequence[str], width: int) -> Lines:
    room = min(max(Text(name).cell_len for name in names) + 2, max(width - 60, 8))
    lines = [Text(" " * room + "".join(f"{item:>10}" for item in sentences.SCORE_ITEMS), QUIET)]
    for number, items in sentences.ranking(game):
        figures = "".join(f"{f'${item}'.replace('$-', '-$'):>10}" for item in items)
        line = fit(names[number], room) + Text(figures)
        line.stylize(ACCENT if number in (game.winners() or [game.players]) else "")
        lines.append(line)
    return lines
