// The review of an analysis: its totals, the verdict on a move, and a mistake tried again.

import { h } from "../dom.js";
import { button, card, iconButton, row, table } from "../widgets.js";
import { _, pgettext } from "../words.js";
import { described, disc, SIDES } from "./parts.js";

/**
 * @typedef {import("./study.js").Room} Room
 * @typedef {import("./tree.js").Tree} Tree
 */

/** @param {import("./parts.js").Step} step */
export const verdict = ({ review, move }) => (review && move !== "pass" ? review.text : "");

/**
 * @param {Room} room
 * @param {Tree} tree
 */
export function retryCard(room, tree) {
  const { node, status, heading, detail } = room.state.retry;
  const [isRight, isWrong] = [status === "right", status === "wrong"];
  const next = tree.mistake(1, tree.byId.get(node));
  const retry = (id) => () => room.send(["retry", id]);
  return card(
    `retry.${status}`,
    heading,
    h("p", {}, detail),
    h(
      "div.tools",
      {},
      isWrong && button(_("Try again"), retry(node), { look: "primary" }),
      !isRight && button(_("Show the answer"), () => room.send(["answer"])),
      next &&
        next.id !== node &&
        button(isRight ? _("Next mistake") : _("Skip"), retry(next.id), {
          look: isRight ? "primary" : "plain",
        }),
      button(_("Done"), retry(null)),
    ),
  );
}

/**
 * @param {Room} room
 * @param {Tree} tree
 */
function currentMove(room, tree) {
  const { current } = tree;
  const jump = (direction) => () => room.send(["go", tree.mistake(direction).id]);
  const off = !tree.mistake(1);
  return [
    h("p.verdict", {}, h("b", {}, described(current), current.review?.mark), verdict(current)),
    h(
      "div.tools",
      {},
      iconButton("back", _("Previous mistake"), jump(-1), { look: "plain.narrow", off }),
      button(_("Next mistake"), jump(1), { off }),
    ),
    h(
      "div.tools",
      {},
      button(_("Try it again"), () => room.send(["retry", current.id]), {
        look: "primary",
        off: !current.review?.mark,
      }),
      button(_("Better line"), () => room.send(["better"]), { off: !current.review?.loss }),
    ),
  ];
}

/**
 * @param {Room} room
 * @param {Tree} tree
 */
export function reviewCard(room, tree) {
  const { review, progress, names, retry } = room.state;
  if (progress !== null) {
    return card(
      "review",
      _("Reviewing the game…"),
      h("progress", { value: progress, "aria-label": _("Review") }),
    );
  }
  if (!review) {
    const start = () => room.send(["review"]);
    return (
      tree.main.length > 1 &&
      card("review", null, button(_("Review the game"), start, { icon: "chart", look: "primary" }))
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
  return card(
    "review",
    null,
    !retry && currentMove(room, tree),
    table(header, totals),
    !retry && h("p.muted", {}, review.conclusion),
  );
}
