// The review of an analysis: what mattered most, the verdict on a move, and the totals.

import { h } from "../dom.js";
import { button, card, complain, iconButton, row, segments, table } from "../widgets.js";
import { _, pgettext } from "../words.js";
import { described, disc, reasonList, SIDES } from "./parts.js";
import { practise } from "./practice.js";

/**
 * @typedef {import("./study.js").Room} Room
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {?import("../types.js").OthelloWhy} Picked
 */

const REASONS_SHOWN = 2;

/** @param {import("./parts.js").Step} step */
export const verdict = ({ review, move }) => (review && move !== "pass" ? review.text : "");

/**
 * @param {Room} room
 * @param {import("./tree.js").Node} node
 */
export const retry = (room, { id, color }) =>
  practise(room.path, { deck: "mistakes", side: color, first: id }).catch(complain);

/**
 * Until somebody says whose game it is, it is taken for that of the side that lost more.
 * @param {import("../types.js").OthelloStudyState} state
 */
export const askingSide = ({ side, review }) =>
  side ?? (review && review.loss.white > review.loss.black ? "white" : "black");

/**
 * @param {Room} room
 * @param {Tree} tree
 */
function moments(room, { main, current }) {
  const side = askingSide(room.state);
  const own = main.filter(({ color, review }) => color === side && review?.matters);
  const entry = (node) => {
    const { number, move, mark, reasons, text } = node.review;
    const label = [
      h("b", {}, `${number}. ${move}${mark}`),
      h("small", {}, reasons[0]?.text ?? text),
    ];
    const props = { look: "moment", "aria-current": node === current };
    return button(label, () => room.send(["go", node.id]), props);
  };
  const sides = Object.keys(SIDES).map((color) => [
    color,
    [disc(color), h("bdi", {}, room.state.names[color])],
  ]);
  const start = () => practise(room.path, { deck: "mistakes", side }).catch(complain);
  return card(
    "moments",
    _("What mattered most"),
    segments(_("Whose moves"), sides, side, (color) => room.send(["side", color])),
    own.length ? own.map(entry) : h("p.muted", {}, _("No mistake was found.")),
    own.length > 0 && button(_("Try the mistakes again"), start, { icon: "retry" }),
  );
}

/**
 * @param {Room} room
 * @param {Tree} tree
 * @param {Picked} picked
 * @param {(reason: Picked) => void} pick
 */
export function verdictCard(room, tree, picked, pick) {
  const { current } = tree;
  const jump = (direction) => () => room.send(["go", tree.mistake(direction, room.state.side).id]);
  const off = !tree.mistake(1, room.state.side);
  return card(
    "review",
    null,
    h("p.judgement", {}, h("b", {}, described(current), current.review?.mark), verdict(current)),
    h(
      "div.tools",
      {},
      iconButton("back", _("Previous mistake"), jump(-1), { look: "plain.narrow", off }),
      iconButton("forward", _("Next mistake"), jump(1), { look: "plain.narrow", off }),
      button(_("Try it again"), () => retry(room, current), {
        look: "primary",
        off: !current.review?.mark,
      }),
      button(_("Better line"), () => room.send(["better"]), { off: !current.review?.loss }),
    ),
    reasonList(current.review?.reasons.slice(0, REASONS_SHOWN) ?? [], picked, pick),
  );
}

/**
 * @param {Room} room
 * @param {Tree} tree
 */
export function reviewCards(room, tree) {
  const { review, progress, names } = room.state;
  if (progress !== null) {
    return card(
      "moments",
      _("Reviewing the game…"),
      h("progress", { value: progress, "aria-label": _("Review") }),
    );
  }
  if (!review) {
    const start = () => room.send(["review"]);
    return (
      tree.main.length > 1 &&
      card("moments", null, button(_("Review the game"), start, { icon: "chart", look: "primary" }))
    );
  }
  const totals = Object.keys(SIDES).map((color) => {
    const count = (mark) =>
      tree.main.filter((node) => node.color === color && node.review?.mark === mark).length;
    return row([
      [disc(color), h("bdi", {}, names[color])],
      count("?"),
      count("??"),
      review.loss[color].toFixed(0),
    ]);
  });
  const header = [
    _("Review"),
    h("abbr", { title: _("Mistakes") }, "?"),
    h("abbr", { title: _("Blunders") }, "??"),
    pgettext("discs", "Lost"),
  ];
  return [
    moments(room, tree),
    card("totals", null, table(header, totals), h("p.muted", {}, review.conclusion)),
  ];
}
