// Whose turn it is and what they may do, for a whole game and a race alike.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { api } from "../server.js";
import { button, iconButton } from "../widgets.js";
import { _ } from "../words.js";
import { dice, entryText, rules } from "./parts.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("./game.js").Room} Room
 * @typedef {import("./menu.js").Menu} Menu
 */

/** @type {(state: Room["state"]) => string} A race has no seats. */
export const mover = ({ seats, player, result }) => (seats && !result ? seats[player].name : "");

/** @param {Room} room A phone that has joined gets no file, which holds the dice to come. */
export function download({ path, state }) {
  const props = {
    href: api(`${path}/download`),
    download: true,
    title: _("Download"),
    "aria-label": _("Download"),
  };
  return !state.guest && h("a.button.plain.narrow", props, icon("download"));
}

/** @type {(state: Room["state"], menu: Menu) => Child} */
export function asked(state, menu) {
  const who = mover(state);
  return h(
    "div.top",
    {},
    h("h2", {}, who && h("bdi", {}, `${who}: `), menu.shown.question),
    dice(state.dice),
  );
}

/** @type {(state: Room["state"], menu: Menu, tools: Child) => Child} */
export const turnCard = (state, menu, tools) =>
  h(
    "section.card.turn",
    { is: { own: state.guest && state.menus.length, waiting: state.guest && !state.menus.length } },
    asked(state, menu),
    state.guest && !state.menus.length
      ? h("p.choices", {}, _("Waiting for {name}", { name: mover(state) }))
      : menu.view(),
    h("p.latest", { is: { refusal: menu.refusal } }, menu.refusal || entryText(state.log.at(-1))),
    h("div.tools", {}, h("span.back", {}, menu.backButton()), tools),
  );

/**
 * What the two screens have in common.
 * @param {Room} room
 * @param {() => Menu} menu The one that takes the keys.
 */
export function common(room, menu) {
  const undo = () => room.send(["undo"]);
  const redo = () => room.send(["redo"]);
  return {
    undoButton: () => [
      button(_("Undo"), undo, { icon: "undo", off: !room.state.canUndo }),
      room.state.canRedo && iconButton("redo", _("Redo"), redo, { look: "plain.narrow" }),
    ],
    title: () => room.state.title,
    help: () => rules(room.state.rules),
    spoken: () =>
      menu().refusal ||
      `${entryText(room.state.log.at(-1))} ${mover(room.state)} ${menu().shown.question}`,
    typed: (/** @type {string} */ key) => menu().type(key),
    keys: {
      " ": [_("Roll the dice"), () => menu().type(" ")],
      Escape: [_("Go back a choice"), () => menu().back()],
      u: [_("Undo"), undo],
      r: [_("Redo"), redo],
    },
  };
}
