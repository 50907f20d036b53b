// Asks who is to play a new game.

import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { recall, remember } from "../storage.js";
import { button, choice, openDialog } from "../widgets.js";
import { _, pgettext } from "../words.js";
import { disc, SIDES } from "./parts.js";

/**
 * @param {{moves?: string, start?: string}} [from] The position, if it is not the usual start.
 * @param {string} [side] The side to move there.
 */
export async function newGameDialog(from, side = "black") {
  const { levels } = await request("othello");
  const usual = { opponent: "engine", level: 3, side: "black", opening: false };
  const chosen = { ...usual, ...JSON.parse(recall("othello") ?? "{}") };
  // A weak defence would let a losing move win, and so teach the wrong lesson.
  if (from) Object.assign(chosen, { level: levels, side });

  function start() {
    if (!from) remember("othello", JSON.stringify(chosen));
    const isBlack = chosen.side === "either" ? Math.random() < 0.5 : chosen.side === "black";
    const engine = chosen.opponent === "engine" && { [isBlack ? "white" : "black"]: chosen.level };
    return begin("othello", { ...engine, ...(from ?? { opening: chosen.opening }) });
  }

  openDialog(from ? _("Play from here") : _("Play Othello"), (dialog) => {
    const ask = (label, name, options) =>
      choice(
        label,
        options,
        chosen[name],
        dialog.change((value) => Object.assign(chosen, { [name]: value })),
      );
    const sides = Object.entries(SIDES).map(([color, name]) => [color, [disc(color), name]]);
    return [
      ask(_("Opponent"), "opponent", [
        ["engine", _("The engine")],
        ["friend", _("A friend")],
      ]),
      chosen.opponent === "engine" && [
        ask(
          _("Level"),
          "level",
          Array.from({ length: levels }, (_, at) => [at + 1, at + 1]),
        ),
        ask(_("You play"), "side", [...sides, ["either", _("Either")]]),
      ],
      !from &&
        ask(pgettext("new game", "Opening"), "opening", [
          [false, _("The usual start")],
          [true, _("Random and even")],
        ]),
      h(
        "div.actions",
        { key: "actions" },
        button(_("Start"), () => dialog.attempt(start), { look: "primary" }),
      ),
    ];
  });
}
