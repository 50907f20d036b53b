// Judgements of play: advice before a decision, and the score and review after the game.

import { h } from "../dom.js";
import { graph, pin, through } from "../graph.js";
import { button, card, counted, openDialog, percent, row, table } from "../widgets.js";
import { dollars } from "./parts.js";

/** @typedef {import("../server.js").Room} Room */

/** @type {(share: number) => string} */
const points = (share) => (100 * Math.abs(share)).toFixed(1);

/**
 * It must be redrawn with the screen, and closes when the game goes on.
 * @param {Room} room
 */
export function adviceDialog(room) {
  const { step } = room.state;
  room.send(["advice"]);
  return openDialog("Advice", ({ attempt, close }) => {
    if (room.state.step !== step) return close();
    const play = (action) => () => attempt(() => room.ask(["play", action, step]));
    const group = ([best, ...alike], rank) =>
      h(
        "div.advice",
        { is: { best: rank === 0 } },
        h(
          "button",
          { type: "button", onclick: play(best.action) },
          h(
            "b.chance",
            {},
            percent(best.chance),
            h("small", {}, `± ${(100 * best.error).toFixed(1)}`),
          ),
          h("b", {}, best.text),
          h("small", {}, best.reason),
        ),
        alike.length > 0 &&
          h(
            "details",
            {},
            h("summary", {}, `${counted(alike.length, "other")} about as good`),
            alike.map(({ action, text }) =>
              button(h("small", {}, text), play(action), { look: "entry" }),
            ),
          ),
      );
    const { advice } = room.state;
    if (!advice.length) return h("p.muted.searching", {}, "Playing games out after each action");
    return [
      h("p.muted", {}, "The chance to win after each action, best first. Tap one to play it."),
      advice.map(group),
    ];
  });
}

/** @param {{verdict: string, items: string[], rows: [string, number[]][]}} result */
export const scoreTable = ({ items, rows }) =>
  h(
    "div.scores",
    {},
    table(
      ["Player", ...items],
      rows.map(([name, amounts]) => row([h("bdi", {}, name), ...amounts.map(dollars)])),
    ),
  );

/** @param {any} state */
export function chanceGraph({ review, progress }) {
  if (!review) {
    return card(
      "chances",
      "Reviewing the game…",
      h("progress", { value: progress, "aria-label": "Review" }),
    );
  }
  const { chances, seats } = review;
  const line = (seat) =>
    chances.map((each, at) => [at / Math.max(chances.length - 1, 1), 0.94 - 0.88 * each[seat]]);
  // The labels are spread along the game, so that no two meet.
  const label = (seat) =>
    line(seat)[Math.floor((chances.length * (seat + 1)) / (seats.length + 1))];
  return card(
    "chances",
    "Each player's chance to win",
    graph(
      "Each player's chance to win, after each step",
      [h("small", {}, "100%"), h("small", {}, "0%")],
      [
        h("path.axis", { d: "M0 50H100" }),
        seats.map((_, at) => h(`path.seat-${at}`, { d: through(line(at)) })),
      ],
      seats.map((_, at) => pin(`seat-${at}`, label(at), at + 1)),
    ),
    h(
      "p.legend",
      {},
      seats.map(({ name }, at) => h("span", {}, h(`i.seat-${at}`, {}, at + 1), h("bdi", {}, name))),
    ),
  );
}

/** @param {any} review */
export function reviewCard({ seats, worst }) {
  const totals = seats.map((seat) =>
    row([
      h("bdi", {}, seat.name),
      points(seat.error_rate),
      points(seat.loss),
      `${seat.luck <= -0.0005 ? "−" : "+"}${points(seat.luck)}`,
    ]),
  );
  const decision = ({ round, name, text, best, loss }) =>
    h(
      "li",
      {},
      h("b", {}, `−${points(loss)}`),
      h("span", {}, `Round ${round}, `, h("bdi", {}, name), `: ${text}.`),
      h("small", {}, `Better: ${best}.`),
    );
  return card(
    "decisions",
    "Review",
    table(["In points of winning chance", "Error rate", "Lost", "Luck"], totals),
    h("h3", {}, "The costliest decisions"),
    worst.length
      ? h("ol.scrolls", { tabindex: 0, "aria-label": "Decisions" }, worst.map(decision))
      : h("p.muted", {}, "None lost anything."),
  );
}
