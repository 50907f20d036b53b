// Walks the server's routes to each step, by buttons, keys or taps on the table itself.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, toast } from "../widgets.js";
import { silk } from "./parts.js";

/**
 * @typedef {{key: string, label: string, asks: string, about: string, horse: ?number}} Key
 *
 * @typedef {object} Option
 * @property {number[]} route The indexes of its keys.
 * @property {?string} step
 * @property {boolean} allowed
 * @property {string} text What it does, or why it is not allowed.
 * @property {boolean} wild
 * @property {?string} target The place on the table that stands for it, such as `helmet 5`.
 *
 * @typedef {Key & {allowed: boolean, text: string, press: () => void}} Choice
 */

const ICONS = {
  space: "dice",
  c: "close",
  h: "helmet",
  j: "jersey",
  b: "coin",
  o: "horseshoe",
  w: "star",
};

export class Menu {
  /** @type {number[]} The keys that have been pressed. */
  #typed = [];
  /** @type {?Option[]} What a tap on the table may mean. */
  #tapped = null;
  #step = -1;
  /** Why the last choice was refused. */
  refusal = "";

  /** @param {import("../server.js").Room} room */
  constructor(room) {
    this.room = room;
  }

  /** Starts again if the game has gone on. */
  refresh() {
    if (this.#step === this.room.state.step) return;
    [this.#step, this.#typed, this.#tapped, this.refusal] = [this.room.state.step, [], null, ""];
  }

  get question() {
    const { keys, question } = this.room.state;
    if (this.#tapped?.length === 1) return "Spend a wild?";
    const route = this.#tapped ? this.#tapped[0].route.slice(0, -1) : this.#typed;
    if (!route.length) return question;
    return `${route.map((at) => keys[at].label).join(" › ")}: ${keys[route.at(-1)].asks}`;
  }

  /** @returns {Choice[]} */
  get choices() {
    const { keys } = this.room.state;
    if (this.#tapped?.length === 1) {
      const [option] = this.#tapped;
      return [{ ...option, key: "y", label: option.text, press: () => this.#play(option) }];
    }
    const depth = this.#tapped ? this.#tapped[0].route.length - 1 : this.#typed.length;
    const longer = (this.#tapped ?? this.#open()).filter(({ route }) => route.length > depth);
    return [...Map.groupBy(longer, ({ route }) => route[depth])].map(([at, options]) => {
      const first = options.find(({ allowed }) => allowed) ?? options[0];
      const isLast = !first.allowed || first.route.length === depth + 1;
      const press = () => (isLast ? this.#play(first) : this.#change([...this.#typed, at], null));
      return {
        ...keys[at],
        allowed: first.allowed,
        text: isLast ? first.text : keys[at].about,
        press,
      };
    });
  }

  back() {
    this.#change(this.#tapped ? this.#typed : this.#typed.slice(0, -1), null);
  }

  /** @param {string} key */
  type(key) {
    this.choices.find((choice) => choice.key === (key === " " ? "space" : key))?.press();
  }

  /** @param {number} horse */
  tapHorse(horse) {
    const { name, text } = this.room.state.horses[horse - 1];
    const choice = this.choices.find((each) => each.horse === horse);
    if (choice) choice.press();
    else toast(`${name}: ${text}`);
  }

  /**
   * The attributes of a place on the table.
   * @param {string} target
   */
  tappable(target) {
    const fits = (each) =>
      each.target === target && each.allowed && (!each.wild || this.#typed.length || this.#tapped);
    const offered = (this.#tapped ?? this.#open()).some(fits);
    return { type: "button", is: { offered }, onclick: () => this.#tap(target) };
  }

  view() {
    const { choices } = this;
    const areHorses = choices.filter(({ horse }) => horse).length > 3;
    const entry = ({ key, label, horse, allowed, text, press }, at) =>
      h(
        "button.choice",
        {
          type: "button",
          title: text || null,
          "aria-label": label,
          "aria-description": allowed ? text : `Not allowed. ${text}`,
          "data-focus": at === 0,
          is: { refused: !allowed, main: choices.length === 1, horse },
          onclick: press,
        },
        horse ? silk(horse) : [ICONS[key] && icon(ICONS[key]), label],
      );
    return h(
      "div.choices",
      { role: "group", "aria-label": "Choices", is: { horses: areHorses } },
      choices.map(entry),
    );
  }

  backButton() {
    return (
      (this.#tapped || this.#typed.length > 0) &&
      button("Back", () => this.back(), { icon: "back" })
    );
  }

  #open() {
    const begins = ({ route }) => this.#typed.every((key, at) => route[at] === key);
    return this.room.state.options.filter(begins);
  }

  /**
   * A wild is spent only where nothing else is allowed, and never without asking.
   * @param {string} target
   */
  #tap(target) {
    const there = (options) => options.filter((each) => each.target === target);
    const isAsked = there(this.#open()).some(({ allowed }) => allowed) && this.#typed.length > 0;
    const options = there(isAsked ? this.#open() : this.room.state.options);
    const best =
      options.find(({ allowed, wild }) => allowed && !wild) ??
      options.find(({ allowed }) => allowed);
    if (!best) {
      const reason = options.find(({ wild }) => !wild) ?? options[0];
      return toast(reason?.text ?? `Not now. ${this.room.state.who}: ${this.room.state.question}`);
    }
    const alike = options.filter(
      ({ wild, route }) => wild === best.wild && route.length === best.route.length,
    );
    if (alike.length === 1 && (isAsked || !best.wild)) return this.#play(best);
    this.#change(this.#typed, alike);
  }

  /** @param {Option} option */
  #play({ allowed, text, step }) {
    toast("");
    this.refusal = allowed ? "" : text;
    if (!allowed) this.room.redraw();
    else if (!this.room.waiting) this.room.send(["play", step, this.#step]);
  }

  /** @type {(typed: number[], tapped: ?Option[]) => void} */
  #change(typed, tapped) {
    [this.#typed, this.#tapped, this.refusal] = [typed, tapped, ""];
    this.room.redraw();
  }
}
