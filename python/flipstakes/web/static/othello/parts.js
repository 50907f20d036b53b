// What a game and an analysis both show: the players, the graph, the steps and the help.

import { SQUARES, signed } from "../../shared/board.js";
import { h } from "../dom.js";
import { graph, pin, through } from "../graph.js";
import { recall, remember } from "../storage.js";
import { button, iconButton } from "../widgets.js";
import { _, pgettext } from "../words.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../types.js").OthelloStep & Partial<import("../types.js").OthelloNode>} Step
 */

export const SIDES = { black: _("Black"), white: _("White") };
const LETTERS = { black: "X", white: "O" };
const FULL_GAME = 60;

/** @param {string} color */
export const disc = (color) => h(`span.stone.${color}`, { "aria-hidden": true });

/** @param {string} move */
export const moveName = (move) => (move === "pass" ? pgettext("move", "pass") : move);

/** @param {string} board */
export const sideToMove = (board) => (board.endsWith(LETTERS.black) ? "black" : "white");

/** @param {Step[]} steps */
export const transcript = (steps) =>
  steps.map(({ move }) => (move === "pass" ? "" : (move ?? ""))).join("");

/** @param {Step} step */
export function described({ move, color, number }) {
  if (!move) return _("The start");
  const side = SIDES[color];
  return move === "pass" ? _("{side} passes", { side }) : `${number}. ${side} ${move}`;
}

/** @param {string} board */
export function thumbnail(board) {
  const discs = [...board.slice(0, 64)].map(
    (side, at) =>
      side !== "-" && h(`circle.${side}`, { cx: (at % 8) + 0.5, cy: (at >> 3) + 0.5, r: 0.42 }),
  );
  return h("svg.thumbnail.discs", { viewBox: "-0.3 -0.3 8.6 8.6", "aria-hidden": true }, discs);
}

/**
 * @param {Record<string, string>} names
 * @param {string} board
 * @param {boolean} isOver
 */
export function players(names, board, isOver) {
  const player = (color) => {
    const isNext = !isOver && board.endsWith(LETTERS[color]);
    const count = board.slice(0, 64).split(LETTERS[color]).length - 1;
    return h(
      "div.player",
      { is: { next: isNext } },
      h(
        `span.stone.${color}`,
        {},
        count,
        h("span.unseen", {}, ` ${color === "black" ? _("black discs") : _("white discs")}`),
      ),
      h("bdi", {}, names[color]),
      isNext && h("small", {}, _("to move")),
    );
  };
  return h("div.players", {}, Object.keys(SIDES).map(player));
}

/**
 * Black's lead rises, and White's sinks.
 * @param {Step[]} line
 * @param {number} current
 * @param {(index: number) => void} go
 * @param {string} [side] The one whose worst mistakes are pinned.
 */
export function leadGraph(line, current, go, side) {
  const limit = 8 * Math.ceil(Math.max(1, ...line.map(({ lead }) => Math.abs(lead ?? 0))) / 8);
  const length = Math.max(
    line.length - 1,
    Math.min(FULL_GAME, line[0].board.split("-").length - 1),
    1,
  );
  const known = line.flatMap((step, at) =>
    step.lead === null ? [] : [{ step, point: [at / length, 0.5 - (0.44 * step.lead) / limit] }],
  );
  const points = known.map(({ point }) => point);
  const area = (edge) =>
    through([
      [0, 0.5],
      ...points.map(([x, y]) => [x, edge(y, 0.5)]),
      [points.at(-1)?.[0] ?? 0, 0.5],
    ]);
  const proof = known.findIndex(({ step }) => step.review?.exact);
  const { lead, review } = line[current];
  // A beginner's game is mostly mistakes, and a pin on each would hide the line.
  const marks = known
    .filter(({ step }) => step.isTurningPoint || (step.review?.matters && step.color === side))
    .map(({ step, point }) =>
      pin(step.isTurningPoint ? "mistake.turning" : "mistake", point, step.review.mark),
    );
  const now = lead === null ? "" : `${SIDES.black} ${signed(lead, Boolean(review?.exact))}`;
  return graph(
    `${_("The expected lead after each move.")} ${now}`,
    Object.values(SIDES).map((name) => h("small", {}, `${name} +${limit}`)),
    [
      h("path.for-black", { d: area(Math.min) }),
      h("path.for-white", { d: area(Math.max) }),
      h("path.axis", { d: "M0 50H100" }),
      h("path.estimated", { d: through(proof < 0 ? points : points.slice(0, proof + 1)) }),
      h("path.proven", { d: through(proof < 0 ? [] : points.slice(proof)) }),
      h("path.cursor", { d: `M${(100 * current) / length} 0v100` }),
    ],
    marks,
    (share) => go(Math.min(Math.round(share * length), line.length - 1)),
  );
}

/**
 * The keys and the buttons that step through a line.
 * @param {(by: number) => void} step
 */
export function stepping(step) {
  const keys = {
    Home: [_("Go to the start"), () => step(Number.NEGATIVE_INFINITY)],
    ArrowLeft: [_("Go back"), () => step(-1)],
    ArrowRight: [_("Go forward"), () => step(1)],
    End: [_("Go to the end"), () => step(Number.POSITIVE_INFINITY)],
  };
  /** @type {(current: number, length: number) => Child} */
  const buttons = (current, length) =>
    h(
      "div.card.steps",
      { role: "group", "aria-label": _("Steps") },
      Object.values(keys).map(([label, action], at) => {
        const off = current === (at < 2 ? 0 : length - 1);
        return iconButton(["first", "back", "forward", "last"][at], label, action, { off });
      }),
    );
  return { keys, buttons };
}

/**
 * Turns the board round. The browser remembers which games were left so.
 * @param {{path: string, redraw: () => void}} room
 */
export function turning(room) {
  const name = `turned ${room.path.split("/")[1]}`;
  let isOn = Boolean(recall(name));
  function turn() {
    isOn = !isOn;
    remember(name, isOn ? "yes" : "");
    room.redraw();
  }
  const label = _("Turn the board");
  return {
    isOn: () => isOn,
    keys: { v: [label, turn] },
    button: () => iconButton("turn", label, turn, { "aria-pressed": isOn }),
  };
}

/**
 * Why a move was a mistake. A tap on a reason shows it on the board, and another takes it away.
 * @param {import("../types.js").OthelloWhy[]} reasons
 * @param {?import("../types.js").OthelloWhy} picked
 * @param {(reason: ?import("../types.js").OthelloWhy) => void} pick
 */
export const reasonList = (reasons, picked, pick) =>
  reasons.map((reason) => {
    const isOn = reason.text === picked?.text;
    const options = { icon: "eye", look: "reason", "aria-pressed": isOn };
    return button(h("span", {}, reason.text), () => pick(isOn ? null : reason), options);
  });

/**
 * Takes keys until they spell a square.
 * @param {(square: string) => void} onSquare
 */
export function typedSquares(onSquare) {
  let before = "";
  return (/** @type {string} */ key) => {
    if (SQUARES.includes(before + key)) onSquare(before + key);
    before = key.toLowerCase();
  };
}

export const help = () =>
  [
    _(
      "Place a disc so that a straight line of the other side's discs lies between it and another of yours. They flip, and whoever has more discs at the end wins.",
    ),
    _(
      "Take the corners: a disc there is stable, and can never be flipped. Try to keep more legal moves than the other side.",
    ),
    _(
      "A score is the lead in discs that a move should end with. In a dashed ring, with a decimal, it is an estimate. On a solid tile it is exact. The best has a bold outline.",
    ),
    _("A move marked ? lost 2 discs or more, and ?? lost 8 or more. A star shows a better one."),
    _(
      "To move by keyboard, type the square, such as f5, or Tab to the board and use the arrows and Enter.",
    ),
  ].map((text) => h("p", {}, text));
