// Enters the starting cards of a real table, player by player.

import { h } from "../dom.js";
import { button, complain, openDialog } from "../widgets.js";
import { _, listed } from "../words.js";
import { betBox, Drafting } from "./correction.js";
import { dollars, HORSES, silk } from "./parts.js";
import { concessions } from "./sheet.js";

/** @typedef {import("./game.js").Room} Room */

/** @param {Room["state"]} state A phone enters only its own. */
const toEnter = ({ unentered, guest }) => unentered.filter((at) => !guest || at === guest.seat);

/**
 * Stands in the place of the first roll while a card is missing, so that none goes unnoticed.
 * @param {Room} room
 * @param {() => void} skip
 */
export function startingPrompt(room, skip) {
  const { unentered, seats, menus } = room.state;
  const canEnter = toEnter(room.state).length > 0;
  if (!unentered.length || !(canEnter || menus.length)) return null;
  const names = listed(...unentered.map((at) => seats[at].name));
  const enter = () => startingDialog(room).catch(complain);
  return h(
    "section.card.unentered",
    { key: "unentered" },
    h("h2", {}, _("No starting card yet: {names}", { names })),
    h("p.muted", {}, _("Without its bets and crossed cells, the odds and the score are wrong.")),
    h(
      "div.tools",
      {},
      canEnter && button(_("Enter the starting cards"), enter, { look: "primary" }),
      button(_("Play without"), skip),
    ),
  );
}

/**
 * @param {Room} room
 * @param {number} [after] The seat that was entered last.
 */
export async function startingDialog(room, after = -1) {
  const at = toEnter(room.state).find((seat) => seat > after);
  if (at === undefined) return;
  const drafting = await Drafting.of(room);
  const { name } = room.state.seats[at];
  const next = () => startingDialog(room, at).catch(complain);
  async function save() {
    await drafting.save();
    if (!room.state.unentered.includes(at)) return void next();
    throw new Error(_("A starting card has both bets and crossed cells. Enter both."));
  }

  openDialog(_("The starting card of {name}", { name }), ({ change, attempt, close }) => {
    const edit = drafting.editor(change(() => {}));
    const { edition, knownCards } = room.state;
    const seat = drafting.draft.seats[at];
    const known = ({ card, bets, concessions: cells }) =>
      button(
        [
          Object.entries(bets).map(([horse, bet]) => [silk(Number(horse)), dollars(bet)]),
          h("small", {}, cells.join(" ")),
        ],
        () => edit(["setstart", at, card]),
      );
    const tappable = (target) => {
      const cell = target.split(" ")[1];
      const toggled = (latest) => [
        "setcell",
        at,
        cell,
        !latest.seats[at].concessions.includes(cell),
      ];
      return { type: "button", onclick: () => edit(toggled) };
    };
    const skip = () => {
      close();
      next();
    };
    const isLast = toEnter(room.state).every((other) => other <= at);
    return [
      h(
        "p.muted",
        {},
        _("Player {number} of {count}", { number: at + 1, count: room.state.seating.length }),
      ),
      knownCards.length > 0 && h("div.known-cards", {}, knownCards.map(known)),
      h("b", {}, _("Type the bets that are printed on it")),
      h(
        "div.printed-bets",
        {},
        HORSES.map(silk),
        HORSES.map((horse) => betBox(seat, at, horse, edit)),
      ),
      h("b", {}, _("Tap the cells that are crossed off")),
      concessions(seat, edition, tappable),
      h(
        "div.actions",
        {},
        button(_("Skip"), skip),
        button(isLast ? _("Save") : _("Next player"), () => attempt(save), { look: "primary" }),
      ),
    ];
  });
}
