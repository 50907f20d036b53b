// A player's sheet, laid out as the printed one. What a tap does is up to its user.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { _, listed } from "../words.js";
import { dollars, HORSES, silk } from "./parts.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {(target: string) => Record<string, any>} Tappable The attributes of a place.
 */

const HOLDINGS = [
  [_("Helmet"), "helmet", "helmets", "helmet"],
  [_("Jersey"), "jersey", "jerseys", "jersey"],
  [_("Owns"), "buy", "horses", "horseshoe"],
];

/** @type {(count: number, used: number) => Child} */
const boxes = (count, used) =>
  h(
    "span.boxes",
    {},
    Array.from({ length: count }, (_, at) => h("i", {}, at < used && icon("close"))),
  );

/** @param {Tappable} tappable */
const boxMaker =
  (tappable) =>
  (look, target, label, isMarked, ...content) => {
    const { is, ...props } = tappable(target);
    return h(
      `button.box.${look}`,
      { ...props, "aria-label": label, is: { ...is, marked: isMarked } },
      content,
    );
  };

/**
 * @param {import("../types.js").LongshotSheet} seat
 * @param {import("../types.js").LongshotComponents} edition
 * @param {Tappable} tappable
 */
export function concessions(seat, { grid }, tappable) {
  const cell = ([name, number]) => {
    const isMarked = seat.concessions.includes(name);
    const label = listed(
      _("Concession {number} at {cell}", { number, cell: name }),
      isMarked && _("marked"),
    );
    return boxMaker(tappable)(
      `cell.of-${number}`,
      `concession ${name}`,
      label,
      isMarked,
      number,
      isMarked && icon("close"),
    );
  };
  return h("div.concessions", { "--columns": grid[0].length }, grid.flat().map(cell));
}

/**
 * @param {import("../types.js").LongshotSheet} seat
 * @param {import("../types.js").LongshotComponents} edition
 * @param {Tappable} tappable
 * @param {(horse: number) => Child} [betBox] Takes the place of each bet.
 */
export function sheet(seat, edition, tappable, betBox) {
  const box = boxMaker(tappable);
  const holding = ([label, verb, list, picture]) => [
    h("small", {}, label),
    HORSES.map((horse) => {
      const isHeld = seat[list].includes(horse);
      return box(
        `held.of-${horse}`,
        `${verb} ${horse}`,
        `${label} ${horse}: ${isHeld ? _("yes") : _("no")}`,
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
      `${_("Bet on {horse}", { horse })}: ${dollars(amount)}`,
      amount,
      amount > 0 && dollars(amount),
    );
  };
  const bonus = ({ name, label, boxes: count }) => {
    const used = seat.bonusesUsed[name] ?? 0;
    const words = _("Bonus {label}: {left} left", { label, left: count - used });
    return (
      count > 0 &&
      box("bonus", `bonus ${name}`, words, used === count, h("span", {}, label), boxes(count, used))
    );
  };
  const wilds = _("Wilds: {left} left", { left: edition.wilds - seat.wildsUsed });
  return h(
    "div.sheet",
    { is: { rival: seat.isRival } },
    h(
      "div.holdings",
      {},
      h("small", {}, _("Horse")),
      HORSES.map(silk),
      h("small", {}, _("Pays")),
      edition.odds.map((odds) => h("span.pays", {}, odds.join("·"))),
      h("small", {}, _("Bet")),
      HORSES.map(betBox ?? bet),
      HOLDINGS.map(holding),
    ),
    !seat.isRival && [
      concessions(seat, edition, tappable),
      h(
        "div.bonuses",
        {},
        edition.bonuses.map(bonus),
        box(
          "bonus.wilds",
          "wilds",
          wilds,
          false,
          h("span", {}, _("Wilds")),
          boxes(edition.wilds, seat.wildsUsed),
        ),
      ),
    ],
  );
}
