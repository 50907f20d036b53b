// Asks who is to play a new game.

import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { button, choice, openDialog } from "../widgets.js";
import { disc, SIDES } from "./parts.js";

/**
 * @param {{moves?: string, start?: string}} [from] The position, if it is not the usual start.
 * @param {string} [side] The side to move there.
 */
export async function newGameDialog(from, side = "black") {
  const { levels } = await request("othello");
  const usual = { opponent: "engine", level: 3, side: "black", opening: false };
  const chosen = { ...usual, ...JSON.parse(localStorage.othello ?? "{}") };
  // A weak defence would let a losing move win, and so teach the wrong lesson.
  if (from) Object.assign(chosen, { level: levels, side });

  function start() {
    if (!from) localStorage.othello = JSON.stringify(chosen);
    const isBlack = chosen.side === "either" ? Math.random() < 0.5 : chosen.side === "black";
    const engine = chosen.opponent === "engine" && { [isBlack ? "white" : "black"]: chosen.level };
    return begin("othello", { ...engine, ...(from ?? { opening: chosen.opening }) });
  }

  openDialog(from ? "Play from here" : "Play Othello", (dialog) => {
    const ask = (label, name, options) =>
      choice(
        label,
        options,
        chosen[name],
        dialog.change((value) => Object.assign(chosen, { [name]: value })),
      );
    const sides = Object.entries(SIDES).map(([color, name]) => [color, [disc(color), name]]);
    return [
      ask("Opponent", "opponent", [
        ["engine", "The engine"],
        ["friend", "A friend"],
      ]),
      chosen.opponent === "engine" && [
        ask(
          "Level",
          "level",
          Array.from({ length: levels }, (_, at) => [at + 1, at + 1]),
        ),
        ask("You play", "side", [...sides, ["either", "Either"]]),
      ],
      !from &&
        ask("Opening", "opening", [
          [false, "The usual start"],
          [true, "Random and even"],
        ]),
      h(
        "div.actions",
        { key: "actions" },
        button("Start", () => dialog.attempt(start), { look: "primary" }),
      ),
    ];
  });
}
