// Judgements of play: advice before a decision, and the score and review after the game.

import { h } from "../dom.js";
import { graph, pin, through } from "../graph.js";
import { button, card, openDialog, percent, row, table } from "../widgets.js";
import { _, ngettext } from "../words.js";
import { dollars } from "./parts.js";

/** @typedef {import("./game.js").Room} Room */

const GROUPS_SHOWN = 6;

/** @type {(share: number) => string} */
const points = (share) => (100 * Math.abs(share)).toFixed(1);

/**
 * It must be redrawn with the screen, and closes when the game goes on.
 * @param {Room} room
 */
export function adviceDialog(room) {
  const { stamp } = room.state;
  room.send(["advise"]);
  return openDialog(_("Advice"), ({ attempt, close }) => {
    if (room.state.stamp !== stamp) return close();
    const play = (step) => () => attempt(() => room.ask(["play", step, stamp]));
    const group = ([best, ...alike], rank) =>
      h(
        "div.advice",
        { is: { best: rank === 0 } },
        h(
          "button",
          { type: "button", onclick: play(best.step) },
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
            h(
              "summary",
              {},
              ngettext("{count} other about as good", "{count} others about as good", alike.length),
            ),
            alike.map(({ step, text }) =>
              button(h("small", {}, text), play(step), { look: "entry" }),
            ),
          ),
      );
    const { advice } = room.state;
    if (!advice.length) return h("p.muted.searching", {}, _("Playing games out after each action"));
    return [
      h("p.muted", {}, _("The chance to win after each action, best first. Tap one to play it.")),
      advice.slice(0, GROUPS_SHOWN).map(group),
    ];
  });
}

/** @param {import("../types.js").LongshotResult} result */
export const scoreTable = ({ items, rows }) =>
  h(
    "div.scores",
    {},
    table(
      [_("Player"), ...items],
      rows.map(({ name, amounts }) => row([h("bdi", {}, name), ...amounts.map(dollars)])),
    ),
  );

/**
 * @param {import("../types.js").LongshotTableState} state
 * @param {(step: number) => void} show Gets the step that was tapped.
 */
export function chanceGraph({ review, progress }, show) {
  if (!review) {
    return card(
      "chances",
      _("Reviewing the game…"),
      h("progress", { value: progress, "aria-label": _("Review") }),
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
    _("Each player's chance to win"),
    graph(
      _("Each player's chance to win, after each step"),
      [h("small", {}, "100%"), h("small", {}, "0%")],
      [
        h("path.axis", { d: "M0 50H100" }),
        seats.map((_, at) => h(`path.seat-${at}`, { d: through(line(at)) })),
      ],
      seats.map((_, at) => pin(`seat-${at}`, label(at), at + 1)),
      (share) => show(Math.round(share * (chances.length - 1))),
    ),
    h(
      "p.legend",
      {},
      seats.map(({ name }, at) => h("span", {}, h(`i.seat-${at}`, {}, at + 1), h("bdi", {}, name))),
    ),
  );
}

/**
 * @param {import("../types.js").LongshotGameReview} review
 * @param {(step: number) => void} retry
 */
export function reviewCard({ seats, worst }, retry) {
  const totals = seats.map((seat) =>
    row([
      h("bdi", {}, seat.name),
      dollars(seat.dollars),
      points(seat.errorRate),
      `${seat.luck <= -0.0005 ? "−" : "+"}${points(seat.luck)}`,
    ]),
  );
  const decision = ({ step, round, name, text, best, dollars: lost }) =>
    h(
      "li",
      {},
      h("b", {}, dollars(-lost)),
      h("span", {}, _("Round {round}, {name}: {text}.", { round, name, text })),
      h("details", {}, h("summary", {}, _("Show the answer")), _("Better: {best}.", { best })),
      button(_("Try again"), () => retry(step)),
    );
  return card(
    "decisions",
    _("Review"),
    table([_("Player"), _("Given up"), _("Error rate"), _("Luck")], totals),
    h(
      "small.muted",
      {},
      _(
        "The dollars are the lead that a player's decisions gave up. Error rate and luck are in points of winning chance. The review assumes that from each step on, all play like the Master bot.",
      ),
    ),
    h("h3", {}, _("The costliest decisions")),
    worst.length
      ? h("ol.scrolls", { tabindex: 0, "aria-label": _("Decisions") }, worst.map(decision))
      : h("p.muted", {}, _("No decision gave up as much as a dollar.")),
  );
}
