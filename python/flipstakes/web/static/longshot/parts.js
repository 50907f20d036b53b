// What every screen of Long Shot shows: silks, dice, the track, the market and the log.

import { h } from "../dom.js";
import { card, percent } from "../widgets.js";

/**
 * @typedef {import("../dom.js").Child} Child
 *
 * @typedef {object} Horse
 * @property {number} horse
 * @property {string} name Its card's.
 * @property {string} text The card's ability.
 * @property {number} cost
 * @property {number} position
 * @property {?number} place From 1, once it has finished.
 * @property {number[]} printed The marks that came with its bar.
 * @property {number[]} bar
 * @property {number[]} pays For each place.
 * @property {?string} owner
 * @property {?number[]} places Its chance of each.
 * @property {?number} value What $1 on it returns on average.
 */

export const HORSES = [1, 2, 3, 4, 5, 6, 7, 8];
export const PLACES = ["1st", "2nd", "3rd"];

/** @type {(amount: number) => string} */
export const dollars = (amount) => `${amount <= -0.5 ? "−" : ""}$${Math.abs(amount).toFixed(0)}`;

/** @param {number} horse */
export const silk = (horse) => h(`span.silk.of-${horse}`, {}, horse);

/** @param {?{horse: number, move: number}} roll */
export const dice = (roll) =>
  roll &&
  h(
    "span.dice",
    {
      key: JSON.stringify(roll),
      role: "img",
      "aria-label": `Horse ${roll.horse} moved ${roll.move}`,
    },
    h(`span.die.eight.of-${roll.horse}`, {}, roll.horse),
    h("span.die", {}, roll.move),
  );

/** @param {number[]} positions Each out of 16. */
export function thumbnail(positions) {
  const lane = (position, at) => [
    h("rect.trail", { x: 0, y: at + 0.4, width: 0.5 + (7 * position) / 16, height: 0.2 }),
    h("circle", { cx: 0.5 + (7 * position) / 16, cy: at + 0.5, r: 0.44 }),
  ];
  return h(
    "svg.thumbnail.lanes",
    { viewBox: "-0.4 -0.4 8.8 8.8", "aria-hidden": true },
    h("rect.post", { x: 7.42, y: -0.4, width: 0.16, height: 8.8 }),
    positions.map((position, at) => h(`g.of-${at + 1}`, {}, lane(position, at))),
  );
}

/**
 * @param {Horse} horse
 * @param {string} chance
 */
function spokenLane({ horse, position, place, bar, value }, chance) {
  const where = place ? `finished ${PLACES[place - 1]}` : `on space ${position}`;
  const odds = value === null ? "" : `, ${chance}, $1 returns $${value.toFixed(2)}`;
  return `Horse ${horse}, ${where}${odds}, bar ${bar.join(" ")}`;
}

/**
 * @param {{horses: Horse[], edition: any, dice: any, oddsNote: string}} state
 * @param {(horse: number) => void} tap
 */
export function track({ horses, edition, dice: roll, oddsNote }, tap) {
  const isWon = horses.some(({ place }) => place);
  const column = isWon ? "Top 3" : "Win";

  /** @param {Horse} each */
  function lane(each) {
    const { horse, position, place, bar, places, value, pays } = each;
    const chance = places && percent(isWon ? places.reduce((sum, one) => sum + one) : places[0]);
    const is = { rolled: roll?.horse === horse };
    return h(
      `button.lane.of-${horse}`,
      {
        type: "button",
        "aria-label": spokenLane(each, `${column} ${chance}`),
        is,
        onclick: () => tap(horse),
      },
      h("span.dirt", { "--at": position }, h("span.trail"), silk(horse)),
      h("b", { is: { placed: place } }, place ? PLACES[place - 1] : chance),
      h("span", {}, value !== null && `$${value.toFixed(2)}`),
      h("span.pays", {}, pays.join(" · ")),
      h("span.bar", {}, bar.map(silk)),
    );
  }
  return h(
    "section.card.track",
    { "aria-label": "The track", "--finish": edition.finish, "--no-bet": edition.noBet },
    h(
      "div.lane.legend",
      { "aria-hidden": true },
      h("span.marks", {}, h("span", {}, "Start"), h("span", {}, "No Bet")),
      [column, "Value"].map((text) => h("span", {}, text)),
      h("span.pays", {}, "Pays"),
      h("span.bar", {}, "Bar"),
    ),
    horses.map(lane),
    h("small", {}, oddsNote),
  );
}

/**
 * @param {Horse[]} horses
 * @param {(target: string) => Record<string, any>} tappable
 */
export function market(horses, tappable) {
  /** @param {Horse} each */
  const entry = ({ horse, name, text, cost, owner, place }) =>
    h(
      "button.stall",
      tappable(`buy ${horse}`),
      silk(horse),
      h("b", {}, name),
      h("bdi.price", { is: { sold: owner } }, owner ?? (place ? "Finished" : dollars(cost))),
      h("small", {}, text),
    );
  return card("market", "Market", h("div.scrolls", {}, horses.map(entry)));
}

/** @param {{name?: string, text: string, effects: string[], isRoll: boolean}[]} entries */
export function log(entries) {
  const entry = ({ name, text, effects, isRoll }) =>
    h(
      "li",
      { is: { roll: isRoll } },
      name && h("b", {}, h("bdi", {}, name), ": "),
      `${text}. `,
      h("span", {}, effects.join(" ")),
    );
  const list = h(
    "ol.scrolls",
    { tabindex: 0, "aria-label": "The latest first" },
    entries.toReversed().map(entry),
  );
  return card("log", "Log", entries.length ? list : h("p.muted", {}, "Nothing has happened yet."));
}

/** @param {{name?: string, text: string, effects: string[]}} [entry] */
export const told = (entry) =>
  entry ? `${entry.name ? `${entry.name}: ` : ""}${entry.text}. ${entry.effects.join(" ")}` : "";

/** @param {string} text Lines, of which some begin with a term and a tab. */
export const rules = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [words, term] = line.split("\t").reverse();
      return h("p", {}, term && h("b", {}, `${term}. `), words);
    });
