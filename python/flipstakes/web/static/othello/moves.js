// The list of moves: the main line in rows of four, and each variation under its row.

import { h } from "../dom.js";
import { _, listed } from "../words.js";
import { described, disc, moveName } from "./parts.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("./parts.js").Step} Step
 */

const ACROSS = 4;

/**
 * @param {Step[]} main From the start.
 * @param {Step} current
 * @param {(step: Step) => void} go
 * @param {(step: Step) => Step[][]} [variations] The lines that were tried in place of a move.
 */
export function moveList(main, current, go, variations = () => []) {
  /** @param {Step} step */
  function move(step) {
    const mark = step.review?.mark;
    const words = [
      described(step),
      mark && (mark === "?" ? _("mistake") : _("blunder")),
      step.comment,
    ];
    const props = {
      type: "button",
      tabindex: step === current ? 0 : -1,
      "aria-current": step === current,
      "aria-label": listed(...words),
      is: { marked: mark, matters: step.review?.matters, commented: step.comment },
      onclick: () => go(step),
    };
    const number = h("small", {}, step.move !== "pass" && step.number);
    return h(
      "button.move",
      props,
      number,
      disc(step.color),
      h("span", {}, moveName(step.move), mark, step.isFolded && "…"),
    );
  }

  /** @type {(line: Step[]) => Child} */
  const aside = (line) =>
    h(
      "div.variation",
      {},
      line.map((step) => [move(step), variations(step).map(aside)]),
    );

  const rows = [];
  for (let first = 1; first < main.length; first += ACROSS) {
    const steps = main.slice(first, first + ACROSS);
    rows.push(h("div.move-row", {}, steps.map(move)), steps.flatMap(variations).map(aside));
  }
  const empty = h("p.muted", {}, _("Tap a square with a mark on it to make the first move."));
  const props = { role: "group", "aria-label": _("Moves"), tabindex: 0 };
  return h("div.card.moves", props, rows.length ? rows : empty);
}
