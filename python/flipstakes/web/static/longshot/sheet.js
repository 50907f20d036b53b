// A player's sheet, laid out as the printed one. What a tap does is up to its user.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { dollars, HORSES, silk } from "./parts.js";

/**
 * @typedef {import("../dom.js").Child} Child
 *
 * @typedef {object} Seat Its fields from `cash` on are those of a table file.
 * @property {string} name
 * @property {boolean} isPerson
 * @property {boolean} isRival
 * @property {?number} chance To win the game.
 * @property {number} cash
 * @property {Record<number, number>} bets
 * @property {string[]} concessions
 * @property {number[]} helmets
 * @property {number[]} jerseys
 * @property {number[]} horses
 * @property {number} wilds_used
 * @property {Record<string, number>} bonuses_used
 */

const HOLDINGS = [
  ["Helmet", "helmet", "helmets", "helmet"],
  ["Jersey", "jersey", "jerseys", "jersey"],
  ["Owns", "buy", "horses", "horseshoe"],
];

/** @type {(count: number, used: number) => Child} */
const boxes = (count, used) =>
  h(
    "span.boxes",
    {},
    Array.from({ length: count }, (_, at) => h("i", {}, at < used && icon("close"))),
  );

/**
 * @param {Seat} seat
 * @param {any} edition
 * @param {(target: string) => Record<string, any>} tappable
 * @param {(horse: number) => Child} [betBox] Takes the place of each bet.
 */
export function sheet(seat, edition, tappable, betBox) {
  const box = (look, target, label, isMarked, ...content) => {
    const { is, ...props } = tappable(target);
    return h(
      `button.box.${look}`,
      { ...props, "aria-label": label, is: { ...is, marked: isMarked } },
      content,
    );
  };
  const cell = ([name, number]) => {
    const isMarked = seat.concessions.includes(name);
    const label = `Concession ${number} at ${name}${isMarked ? ", marked" : ""}`;
    return box(
      `cell.of-${number}`,
      `concession ${name}`,
      label,
      isMarked,
      number,
      isMarked && icon("close"),
    );
  };
  const holding = ([label, verb, list, picture]) => [
    h("small", {}, label),
    HORSES.map((horse) => {
      const isHeld = seat[list].includes(horse);
      return box(
        `held.of-${horse}`,
        `${verb} ${horse}`,
        `${label} ${horse}: ${isHeld ? "yes" : "no"}`,
        isHeld,
        icon(picture),
      );
    }),
  ];
  const bet = (horse) => {
    const amount = seat.bets[horse] ?? 0;
    return box(
      `bet.of-${horse}`,
      `bet ${horse}`,
      `Bet on ${horse}: $${amount}`,
      amount,
      amount > 0 && dollars(amount),
    );
  };
  const bonus = ({ name, label, boxes: count }) => {
    const used = seat.bonuses_used[name] ?? 0;
    const words = `Bonus ${label}: ${count - used} left`;
    return (
      count > 0 &&
      box("bonus", `bonus ${name}`, words, used === count, h("span", {}, label), boxes(count, used))
    );
  };
  const wilds = `Wilds: ${edition.wilds - seat.wilds_used} left`;
  return h(
    "div.sheet",
    { is: { rival: seat.isRival } },
    h(
      "div.holdings",
      {},
      h("small", {}, "Horse"),
      HORSES.map(silk),
      h("small", {}, "Bet"),
      HORSES.map(betBox ?? bet),
      HOLDINGS.map(holding),
    ),
    !seat.isRival && [
      h("div.concessions", { "--columns": edition.grid[0].length }, edition.grid.flat().map(cell)),
      h(
        "div.bonuses",
        {},
        edition.bonuses.map(bonus),
        box(
          "bonus.wilds",
          "wilds",
          wilds,
          false,
          h("span", {}, "Wilds"),
          boxes(edition.wilds, seat.wilds_used),
        ),
      ),
    ],
  );
}
