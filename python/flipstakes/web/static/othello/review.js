// The review of an analysis: its totals, the verdict on a move, and a mistake tried again.

import { h } from "../dom.js";
import { button, card, iconButton, row, table } from "../widgets.js";
import { described, disc, SIDES } from "./parts.js";

/**
 * @typedef {import("../server.js").Room} Room
 * @typedef {import("./tree.js").Tree} Tree
 * @typedef {import("./parts.js").Verdict} Verdict
 */

/** @param {Verdict} verdict */
const lost = ({ loss, exact }) => `${exact ? loss : `about ${loss.toFixed(1)}`} discs`;

/** @param {import("./parts.js").Step} step */
export function verdict({ review, move }) {
  if (!review || move === "pass") return "";
  if (!review.loss) return "The best move.";
  const kind = { "?": "A mistake: it", "??": "A blunder: it" }[review.mark] ?? "It";
  return `${kind} lost ${lost(review)}, and ${review.best} was best.`;
}

/**
 * @param {any} state
 * @param {Tree} tree
 */
export function exercise({ retry, current }, tree) {
  const { color, move, parent, review } = tree.byId.get(retry.node);
  if (current === parent) {
    const detail = review ? `In the game, ${move} lost ${lost(review)}.` : "";
    return { heading: `Find a better move for ${SIDES[color]}`, detail };
  }
  const tried = tree.path.findLast((node) => node.parent === parent).move;
  const { attempt } = retry;
  if (!attempt) return { heading: `Checking ${tried}…`, detail: "" };
  if (attempt.mark)
    return { heading: `Not ${tried}`, detail: `It loses ${lost(attempt)}.`, isWrong: true };
  const detail = attempt.loss
    ? `It is within ${lost(attempt)} of the best.`
    : "That is the best move.";
  return { heading: `Yes, ${tried}`, detail, isRight: true };
}

/**
 * @param {Room} room
 * @param {Tree} tree
 */
export function retryCard(room, tree) {
  const { heading, detail, isRight, isWrong } = exercise(room.state, tree);
  const { node } = room.state.retry;
  const next = tree.mistake(1, tree.byId.get(node));
  const retry = (id) => () => room.send(["retry", id]);
  return card(
    `retry.${isRight ? "right" : isWrong ? "wrong" : "open"}`,
    heading,
    h("p", {}, detail),
    h(
      "div.tools",
      {},
      isWrong && button("Try again", retry(node), { look: "primary" }),
      !isRight && button("Show the answer", () => room.send(["answer"])),
      next &&
        next.id !== node &&
        button(isRight ? "Next mistake" : "Skip", retry(next.id), {
          look: isRight ? "primary" : "plain",
        }),
      button("Done", retry(null)),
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
      iconButton("back", "Previous mistake", jump(-1), { look: "plain.narrow", off }),
      button("Next mistake", jump(1), { off }),
    ),
    h(
      "div.tools",
      {},
      button("Try it again", () => room.send(["retry", current.id]), {
        look: "primary",
        off: !current.review?.mark,
      }),
      button("Better line", () => room.send(["better"]), { off: !current.review?.loss }),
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
      "Reviewing the game…",
      h("progress", { value: progress, "aria-label": "Review" }),
    );
  }
  if (!review) {
    const start = () => room.send(["review"]);
    return (
      tree.main.length > 1 &&
      card("review", null, button("Review the game", start, { icon: "chart", look: "primary" }))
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
    "Review",
    h("abbr", { title: "Mistakes" }, "?"),
    h("abbr", { title: "Blunders" }, "??"),
    "Lost",
  ];
  return card(
    "review",
    null,
    !retry && currentMove(room, tree),
    table(header, totals),
    !retry && h("p.muted", {}, review.conclusion),
  );
}
