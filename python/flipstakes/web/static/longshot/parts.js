// What every screen of Long Shot shows: silks, dice, the track, the market and the log.

import { h } from "../dom.js";
import { button, card, percent } from "../widgets.js";
import { _, listed, pgettext } from "../words.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../types.js").LongshotHorse} Horse
 * @typedef {import("../types.js").LongshotEntry} Entry
 */

export const HORSES = [1, 2, 3, 4, 5, 6, 7, 8];
export const PLACES = [_("1st"), _("2nd"), _("3rd")];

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
      "aria-label": _("Horse {horse} moved {move}", roll),
    },
    h(`span.die.eight.of-${roll.horse}`, {}, roll.horse),
    h("span.die", {}, roll.move),
  );

/** @param {number[]} positions Each as a share of the track. */
export function thumbnail(positions) {
  const lane = (position, at) => [
    h("rect.trail", { x: 0, y: at + 0.4, width: 0.5 + 7 * position, height: 0.2 }),
    h("circle", { cx: 0.5 + 7 * position, cy: at + 0.5, r: 0.44 }),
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
  return listed(
    _("Horse {number}", { number: horse }),
    place
      ? _("finished {place}", { place: PLACES[place - 1] })
      : _("on space {space}", { space: position }),
    value !== null && chance,
    value !== null && _("$1 returns {value}", { value: `$${value.toFixed(2)}` }),
    _("bar {marks}", { marks: bar.join(" ") }),
  );
}

/**
 * @param {import("../types.js").LongshotRaceState} state
 * @param {(horse: number) => void} tap
 */
export function track({ horses, edition, dice: roll, oddsNote }, tap) {
  const isWon = horses.some(({ place }) => place);
  const column = isWon ? _("Top 3") : _("Win");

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
      h(
        "span.dirt",
        { "--at": position, "--from": edition.starts[horse - 1] },
        h("span.trail"),
        silk(horse),
      ),
      h("b", { is: { placed: place } }, place ? PLACES[place - 1] : chance),
      h("span", {}, value !== null && `$${value.toFixed(2)}`),
      h("span.pays", {}, pays.join(" · ")),
      h("span.bar", {}, bar.map(silk)),
    );
  }
  return h(
    "section.card.track",
    { "aria-label": _("The track"), "--finish": edition.finish, "--no-bet": edition.noBet },
    h(
      "div.lane.legend",
      { "aria-hidden": true },
      h("span.marks", {}, h("span", {}, pgettext("track", "Start")), h("span", {}, _("No Bet"))),
      [column, _("Value")].map((text) => h("span", {}, text)),
      h("span.pays", {}, _("Pays")),
      h("span.bar", {}, _("Bar")),
    ),
    horses.map(lane),
    h("small", {}, oddsNote),
  );
}

/**
 * @param {import("../types.js").LongshotPageState} state
 * @param {(target: string) => Record<string, any>} tappable
 */
export function market({ horses, guessNote, guest }, tappable) {
  /** @param {Horse} each */
  const entry = ({ horse, name, text, cost, owner, place }) =>
    h(
      "button.stall",
      tappable(`buy ${horse}`),
      silk(horse),
      h("b", {}, name),
      h("bdi.price", { is: { sold: owner } }, owner ?? (place ? _("Finished") : dollars(cost))),
      h("small", {}, text),
    );
  return card(
    "market",
    _("Market"),
    h("div.scrolls", {}, horses.map(entry), guessNote && boxNote(guessNote, !guest && "#/box")),
  );
}

/** @type {(note: string, address: string | false) => Child} Says which values are only guesses. */
export const boxNote = (note, address) =>
  h(
    "p.box-note",
    {},
    h("small", {}, note, " ", address && h("a", { href: address }, _("Match my box"))),
  );

/**
 * @param {Entry[]} entries
 * @param {import("./replay.js").Replay} [replay] With one, a tap shows the table after that step.
 */
export function log(entries, replay) {
  const entry = ({ name, text, effects, isRoll }, at) =>
    h(
      "li",
      {
        is: { roll: isRoll, tappable: replay },
        "aria-current": replay?.step === at + 1 || null,
        onclick: replay && (() => replay.go(at + 1)),
      },
      name && h("b", {}, h("bdi", {}, name), ": "),
      `${text} `,
      h("span", {}, effects.join(" ")),
    );
  const list = h(
    "ol.scrolls",
    { tabindex: 0, "aria-label": _("The latest first") },
    entries.map(entry).reverse(),
  );
  return card(
    "log",
    null,
    h(
      "div.top",
      {},
      h("h2", {}, _("Log")),
      replay &&
        button(_("Step through"), () => replay.go(0), { icon: "history", off: !entries.length }),
    ),
    entries.length ? list : h("p.muted", {}, _("Nothing has happened yet.")),
  );
}

/** @param {Entry} [entry] */
export function entryText(entry) {
  if (!entry) return "";
  return [entry.name ? _("{name}: {text}", entry) : entry.text, ...entry.effects].join(" ");
}

/** @param {import("../types.js").Rule[]} all */
export const rules = (all) =>
  all.map(({ term, text }) => h("p", {}, term && h("b", {}, `${term}: `), text));
