// The screen of a race that is followed by itself.

import { h } from "../dom.js";
import { button, card, complain, percent, row, table } from "../widgets.js";
import { _ } from "../words.js";
import { correctionDialog } from "./correction.js";
import { Menu } from "./menu.js";
import { dollars, log, PLACES, silk, track } from "./parts.js";
import { common, download, turnCard } from "./turn.js";

/**
 * @param {import("./game.js").Room} room
 * @returns {import("../main.js").Screen}
 */
export function raceScreen(room) {
  const menu = new Menu(room);
  const shared = common(room, () => menu);
  const correct = () => correctionDialog(room, "race", _("Correct the race")).catch(complain);

  function view() {
    const { state } = room;
    menu.refresh();
    const tools = [
      shared.undoButton(),
      button(_("Correct"), correct, { icon: "edit" }),
      download(room),
    ];
    const chances = state.horses.map(({ horse, places, value, purse }) =>
      row([silk(horse), ...places.map(percent), `$${value.toFixed(2)}`, dollars(purse)]),
    );
    return h(
      "div.longshot.race",
      {},
      h("h1.unseen", {}, state.title),
      h(
        "div.column.main",
        {},
        track(state, (horse) => menu.tapHorse(horse)),
        turnCard(state, menu, tools),
      ),
      h(
        "div.column.side",
        {},
        card("odds", _("Chances"), table([_("Horse"), ...PLACES, _("Value"), _("Purse")], chances)),
        log(state.log),
      ),
    );
  }

  return { ...shared, view };
}
