// Follows the links between the server's menus, by buttons, keys or taps on the table itself.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, toast } from "../widgets.js";
import { _ } from "../words.js";
import { silk } from "./parts.js";
import { concessions } from "./sheet.js";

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
  /** The indexes of the menus that are open. */
  #path = [0];
  #stamp = -1;
  /** Why the last choice was refused. */
  refusal = "";
  /** @type {?string} The step that the guide suggests. */
  suggested = null;
  #hasOpened = false;

  /** @param {import("./game.js").Room | import("./replay.js").Replay} room */
  constructor(room) {
    this.room = room;
  }

  /** Starts again if the game has gone on. */
  refresh() {
    const { stamp, menus } = this.room.state;
    if (this.#stamp === stamp && menus.length) return;
    [this.#stamp, this.#path, this.refusal] = [stamp, [0], ""];
    this.#hasOpened = true;
  }

  /** @returns {import("../types.js").LongshotMenu} */
  get shown() {
    const { menus, question } = this.room.state;
    return menus[this.#path.at(-1)] ?? { question, choices: [], taps: {} };
  }

  back() {
    this.#open(this.#path.slice(0, Math.max(this.#path.length - 1, 1)));
  }

  /** @param {string} key */
  type(key) {
    const choice = this.shown.choices.find((each) => each.key === (key === " " ? "space" : key));
    if (choice) this.#follow(choice);
  }

  /** @param {number} horse */
  tapHorse(horse) {
    const { name, text } = this.room.state.horses[horse - 1];
    const choice = this.shown.choices.find((each) => each.horse === horse);
    if (choice) this.#follow(choice);
    else toast(_("{name}: {text}", { name, text }));
  }

  /**
   * The attributes of a place on the table.
   * @param {string} target
   */
  tappable(target) {
    const { menus, question } = this.room.state;
    const own = this.shown.taps[target];
    const tap = own ?? menus[0]?.taps[target];
    const onclick = () => {
      if (tap && !tap.refusal) this.#follow(tap);
      else toast(tap?.refusal ?? _("Not now: {question}", { question }));
    };
    return {
      type: "button",
      is: { offered: own?.isOffered, suggested: own?.isOffered && this.#leadsOn(own) },
      onclick,
    };
  }

  view() {
    const { choices } = this.shown;
    const areHorses = choices.filter(({ horse }) => horse).length > 3;
    const entry = (choice, at) => {
      const { key, label, horse, about, refusal, detail } = choice;
      return h(
        "button.choice",
        {
          type: "button",
          title: refusal || about || null,
          "aria-label": label,
          "aria-description": refusal ? _("Not allowed. {refusal}", { refusal }) : about,
          "data-focus": at === 0,
          is: {
            refused: refusal,
            main: choices.length === 1,
            horse,
            suggested: this.#leadsOn(choice),
          },
          onclick: () => this.#follow(choice),
        },
        horse ? silk(horse) : [ICONS[key] && icon(ICONS[key]), label],
        detail && h("span.detail", {}, detail),
      );
    };
    return h(
      "div.choices",
      {
        role: "group",
        "aria-label": _("Choices"),
        is: { horses: areHorses },
        "--rows": areHorses ? Math.ceil(choices.length / 2) : choices.length,
      },
      this.#grid(),
      choices.map(entry),
    );
  }

  /** Scrolls to the grid, once, when a cell is asked for. */
  reveal() {
    const grid = this.#hasOpened && document.querySelector(".choices > .concessions");
    if (grid) grid.scrollIntoView({ block: "nearest" });
    this.#hasOpened = false;
  }

  backButton() {
    return this.#path.length > 1 && button(_("Back"), () => this.back(), { icon: "back" });
  }

  /** The grid, if nothing is asked for but one of its cells. */
  #grid() {
    const { seats, player, edition } = this.room.state;
    const { taps, choices } = this.shown;
    const offered = Object.keys(taps).filter((target) => taps[target].isOffered);
    const isForCell = offered.length > 0 && offered.every((each) => each.startsWith("concession"));
    const isTurn = choices.some(({ key }) => key === "c");
    return (
      isForCell && !isTurn && concessions(seats[player], edition, (target) => this.tappable(target))
    );
  }

  /** @type {(tap: import("../types.js").LongshotTap) => boolean} To the suggested step. */
  #leadsOn({ opens, step }) {
    if (!this.suggested) return false;
    if (opens === null) return step === this.suggested;
    return this.room.state.menus[opens].choices.some((choice) => this.#leadsOn(choice));
  }

  /** @param {import("../types.js").LongshotTap} tap */
  #follow({ refusal, opens, step }) {
    toast("");
    if (opens !== null) return this.#open([...this.#path.filter((at) => at !== opens), opens]);
    this.refusal = refusal ?? "";
    if (refusal) this.room.redraw();
    else if (!this.room.waiting) this.room.send(["play", step, this.#stamp]);
  }

  /** @param {number[]} path */
  #open(path) {
    [this.#path, this.refusal, this.#hasOpened] = [path, "", true];
    this.room.redraw();
  }
}
