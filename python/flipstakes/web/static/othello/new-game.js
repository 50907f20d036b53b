// Asks who is to play a new game.

import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { recall, remember } from "../storage.js";
import { button, choice, field, openDialog } from "../widgets.js";
import { _, pgettext } from "../words.js";
import { disc, SIDES } from "./parts.js";

const USUAL = { opponent: "engine", level: 3, side: "black", opening: false, names: {} };
const lastChosen = () => ({ ...USUAL, ...JSON.parse(recall("othello") ?? "{}") });

/** @param {number} level */
export const rememberLevel = (level) =>
  remember("othello", JSON.stringify({ ...lastChosen(), level }));

/**
 * @param {{moves?: string, start?: string}} [from] The position, if it is not the usual start.
 * @param {string} [side] The side to move there.
 */
export async function newGameDialog(from, side = "black") {
  const { levels } = await request("othello");
  const chosen = lastChosen();
  // A weak defence would let a losing move win, and so teach the wrong lesson.
  if (from) Object.assign(chosen, { level: levels, side });

  function start() {
    if (!from) remember("othello", JSON.stringify(chosen));
    const isBlack = chosen.side === "either" ? Math.random() < 0.5 : chosen.side === "black";
    const engine = { [isBlack ? "white" : "black"]: chosen.level };
    const seats = chosen.opponent === "engine" ? engine : { names: chosen.names };
    return begin("othello", { ...seats, ...(from ?? { opening: chosen.opening }) });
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
    const slider = {
      key: "level",
      type: "range",
      min: 1,
      max: levels,
      step: 0.5,
      value: chosen.level,
      oninput: dialog.change(({ target }) =>
        Object.assign(chosen, { level: target.valueAsNumber }),
      ),
    };
    const nameField = ([color, side]) => {
      const oninput = ({ target }) => {
        chosen.names = { ...chosen.names, [color]: target.value };
      };
      const box = { key: color, value: chosen.names[color], placeholder: _("Name"), maxlength: 20 };
      return field(side, h("input", { ...box, oninput }));
    };
    return [
      ask(_("Opponent"), "opponent", [
        ["engine", _("The engine")],
        ["friend", _("A friend")],
      ]),
      chosen.opponent === "engine" && [
        field(_("Level {level}", { level: chosen.level }), h("input", slider)),
        ask(_("You play"), "side", [...sides, ["either", _("Either")]]),
      ],
      chosen.opponent === "friend" && Object.entries(SIDES).map(nameField),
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
