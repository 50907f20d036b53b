"""Draws the parts of a Long Shot table as lines of text."""

from collections.abc import Sequence

from rich.text import Text

from flipstakes._session.longshot import sentences
from flipstakes._session.longshot.schema import Choice, Result, Sheet, TableState
from flipstakes._support.text import printable
from flipstakes.longshot._internal import alternatives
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
from flipstakes.tui.longshot import wording
from flipstakes.tui.longshot.walk import Walk

_SILKS = ("#ff6b6b", "#ffa94d", "#ffe066", "#8ce99a", "#66d9e8", "#74a9ff", "#c9a7ff", "#f7a8d0")
_HORSES = range(1, 9)
_NO_BET = "#c9736b"
_FIGURES_WIDTH = 42
_ODDS_KINDS = ("  Odds take people to play like steady", "  Odds: people as steady", "  Forecast")


def horse(number: int) -> Text:
    return Text(str(number), f"bold {_SILKS[number - 1]}")


def title(state: TableState, width: int) -> Text:
    left = Text.assemble(("Long Shot", ACCENT), (" at your table" if state.is_table else "", QUIET))
    if not state.dice:
        return left.append(_ODDS_KINDS[0], QUIET)
    left.append(f"  Round {state.round}", QUIET)
    rolled, move = state.dice.horse, state.dice.move
    label = "Dice" if state.rolled else "Last roll"
    dice = Text.assemble((f"{label}: ", QUIET), "horse [", horse(rolled), "] moves [")
    dice.append(str(move), "bold").append("]")
    room = width - left.cell_len - dice.cell_len
    return spread(
        left.append(next((k for k in _ODDS_KINDS if len(k) < room), ""), QUIET), dice, width
    )


def track(state: TableState, width: int) -> Lines:
    """A lane for each horse, beside its odds, bar and owner."""
    edition = state.edition
    room = max(width - _FIGURES_WIDTH - 4, 8)
    # A long track shares columns between spaces, and a wide screen gives each space more.
    scale = min(room // edition.finish, 4) or room / edition.finish
    line, finish = int(edition.no_bet * scale), int(edition.finish * scale)
    spaces = {int(space * scale) for space in range(edition.finish)}
    head = fit(Text("  Start", QUIET), line + 2) + Text("No Bet", _NO_BET)
    figures = f"{'Win':>4} {'Value':>5} {'Pays':>6}  {'Bar':<9} Owner"
    lines = [fit(head, finish + 5, cut="") + Text(figures, QUIET)]
    for each in state.horses:
        number = each.horse
        cells = [Text("·" if n in spaces else " ", FAINT) for n in range(line)]
        cells += [Text(":" if n in spaces else " ", _NO_BET) for n in range(line, finish)]
        cells += [Text("║", QUIET), Text(" "), Text(" ")]
        if each.place:
            cells[finish:] = [horse(number), Text("  ")]
            chance = Text(f"{sentences.PLACES[each.place - 1]:>4}", ACCENT)
        else:
            chance = Text(f"{(each.places or [0])[0]:4.0%}")
        column = int(each.position * scale)
        cells[:column] = [Text("━", _SILKS[number - 1])] * column
        cells[column] = horse(number)
        cells[column].stylize("reverse")
        bar = Text(" " if len(each.bar) <= 5 else "").join(map(horse, each.bar))
        owner = Text(each.owner or "", GOOD)
        if not (each.owner or each.place):
            owner = Text(f"${each.cost} to buy", QUIET)
        row = Text.assemble(
            ("> " if number == state.rolled else "  ", ACCENT),
            *cells,
            chance,
            f" ${each.value or 0:4.2f} {'/'.join(map(str, each.pays)):>6}  ",
            fit(bar, 10),
            owner,
        )
        row.stylize(pressing(f"horse {number}"))
        lines.append(fit(row, width))
    return lines


def market(state: TableState, width: int, *, in_full: bool = True) -> Lines:
    """Each card's cost or owner, bar and ability: wrapped in full, or else a line for each."""
    lines = []
    for card in state.horses:
        name = Text.assemble(horse(card.horse), " ", (card.name, "bold"))
        if not in_full:
            lines.append(fit(fit(name, 23) + Text(card.text), width))
            continue
        held = f"owner: {card.owner}" if card.owner else f"${card.cost}"
        lines.append(name + Text(f"  {held}  bar: {wording.listed(card.bar)}", QUIET))
        lines += [Text("  ") + line for line in wrap(card.text, width - 2)]
    return lines


def seats(state: TableState, shown: int, width: int) -> Lines:
    """Everybody's cash and chance to win, on at most two lines. A click shows that sheet."""
    tabs, names = [], [seat.name for seat in state.seats]
    room = width // min(len(names), 4) - 9
    has_chances = max(Text(name).cell_len for name in names) + 3 <= room  # names come first
    for number, (name, seat) in enumerate(zip(names, state.seats, strict=True)):
        is_next = number == state.player and not state.result
        label = fit(name, min(Text(name).cell_len, room))
        tab = Text.assemble((">" if is_next else " ", ACCENT), label, (f" ${seat.cash}", GOOD))
        tab.append(f" {seat.chance or 0:.0%}" * has_chances, QUIET)
        tab.stylize("bold underline" if number == shown else "", 1)
        tab.stylize(pressing(f"seat {number}"))
        tabs.append(tab)
    return flow(tabs, width, gap=1)


def sheet_size(state: TableState) -> tuple[int, int]:
    grid = state.edition.grid
    return 2 * len(grid[0]) + 30, max(len(grid), 4) + 1


def sheet(state: TableState, seat: Sheet) -> Lines:
    """The concession grid, beside the bets, helmets and jerseys on each horse."""
    grid, is_rival = state.edition.grid, seat.is_rival
    width, height = sheet_size(state)
    rows = []
    for row in () if is_rival else grid:
        cells = [
            Text("x", FAINT) if cell in seat.concessions else horse(shows) for cell, shows in row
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
    wilds = state.edition.wilds - seat.wilds_used
    note = f"sheet: {state.edition.solo_name}" if is_rival else f"wilds: {wilds}"
    head = Text.assemble(seat.name, (f" ${seat.cash}", GOOD), (f"  {note}", QUIET))
    left = 2 * len(grid[0]) + 1
    body = [fit(row, left) + column for row, column in zip(rows, columns, strict=True)]
    return [heading(head, width), *body]


def sheets(state: TableState, numbers: Sequence[int], across: int) -> Lines:
    width = sheet_size(state)[0]
    blocks = [sheet(state, state.seats[number]) for number in numbers]
    rows = [blocks[first : first + across] for first in range(0, len(blocks), across)]
    return [line for row in rows for line in beside(row, width)]


def log(state: TableState, width: int, last: int | None = None) -> Lines:
    """All of it, or as many of the latest entries as fit whole in `last` lines."""
    lines: Lines = []
    for entry in reversed(state.log):
        effects = map(printable, entry.effects)
        text = Text(wording.step(entry), "bold" if entry.is_roll else "")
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
        if choice.refusal:
            text = Text(f"({text.plain})", FAINT)
        if index == cursor:
            text = Text(text.plain, f"reverse {QUIET if choice.refusal else ACCENT}")
        text.stylize(pressing(choice.key))
        buttons.append(text)
    if can_go_back:
        buttons.append(Text.assemble(("Esc", ACCENT), ": Back", style=pressing("escape")))
    return flow(buttons, width)


def advice(state: TableState, width: int) -> Lines:
    lines = [Text(f"   {'Win chance':>11} {'Money':>6}  {'Keys':<8} Action", QUIET)]
    for rank, (each, *others) in enumerate(state.advice, 1):
        figures = Text.assemble(
            (f"{rank if rank < 10 else '':>2} ", ACCENT),
            f"{each.chance:5.0%} ± {100 * each.error:<3.1f} {f'${each.money:.0f}':>6}  ",
            (f"{Walk(state.menus).keys_for(each.step):<8} ", QUIET),
        )
        for index, part in enumerate(wrap(each.text, width - figures.cell_len)):
            lines.append(fit("" if index else figures, figures.cell_len) + part)
            lines[-1].stylize(pressing(str(rank)))
        why = Text(f"{each.reason} {alternatives([other.step for other in others])}".strip(), QUIET)
        lines += [
            Text(" " * figures.cell_len) + part for part in wrap(why, width - figures.cell_len)
        ]
    return lines


def scores(result: Result, width: int) -> Lines:
    room = min(max(Text(row.name).cell_len for row in result.rows) + 2, max(width - 60, 8))
    lines = [Text(" " * room + "".join(f"{item:>10}" for item in result.items), QUIET)]
    for row in result.rows:
        figures = "".join(f"{f'${item}'.replace('$-', '-$'):>10}" for item in row.amounts)
        line = fit(row.name, room) + Text(figures)
        line.stylize(ACCENT if row.has_won else "")
        lines.append(line)
    return lines
