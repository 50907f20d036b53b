// Looks back through a game, and tries a decision again. The game and other devices see none of it.

import { h } from "../dom.js";
import { request } from "../server.js";
import { button, complain, iconButton, reveal } from "../widgets.js";
import { _ } from "../words.js";
import { Menu } from "./menu.js";
import { dice, entryText } from "./parts.js";
import { asked } from "./turn.js";

/** To its menu it is a room, whose steps are judged and never played. */
export class Replay {
  waiting = 0;
  menu = new Menu(this);
  #room;
  /** @type {?import("../types.js").LongshotMoment} */
  #moment = null;
  /** @type {?import("../types.js").LongshotAttempt} */
  #attempt = null;
  /** @type {?number} The step that was last asked for. Null is the game as it is. */
  #wanted = null;
  #stamp = 0;
  #isFetching = false;
  #isTrying = false;
  #showsBest = false;
  #hasMoved = false;

  /** @param {import("./game.js").Room} room */
  constructor(room) {
    this.#room = room;
  }

  /** @returns {?import("./game.js").State} Null unless it is looking back. */
  get state() {
    if (!this.#moment) return null;
    const menus = this.#isTrying && !this.#attempt ? this.#moment.menus : [];
    const stamp = `${this.#moment.step} ${menus.length}`;
    return { ...this.#room.state, ...this.#moment, menus, stamp, result: null };
  }

  /** How many steps have been played in what is shown. */
  get step() {
    return this.#moment?.step ?? null;
  }

  /** While a decision is tried again, what came after it would give the answer away. */
  get log() {
    return this.#room.state.log.slice(0, this.#isTrying ? this.#moment?.step : undefined);
  }

  /** The seat whose sheet matters there. */
  get seat() {
    return this.#isTrying ? this.#moment?.player : this.#moment?.actor;
  }

  redraw() {
    this.#room.redraw();
  }

  /** When the game goes on, the screen goes with it, lest a player miss their turn. */
  refresh() {
    const { stamp, isThinking, menus, result } = this.#room.state;
    const isBotsOnly = isThinking && !menus.length && !result;
    if (this.#stamp !== stamp && !isBotsOnly) [this.#moment, this.#wanted] = [null, null];
    this.#stamp = stamp;
    if (this.#moment) this.menu.refresh();
  }

  /** @param {number} by */
  move(by) {
    const { length } = this.#room.state.log;
    if (length && (this.#wanted !== null || by < 0)) this.go((this.#wanted ?? length) + by);
  }

  /** @param {number} step */
  retry(step) {
    this.go(step, true);
  }

  /**
   * @param {number} step
   * @param {boolean} [isTrying]
   */
  async go(step, isTrying = false) {
    this.#hasMoved ||= !this.#moment;
    this.#wanted = Math.max(0, Math.min(step, this.#room.state.log.length));
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      let moment;
      do moment = await request(`${this.#room.path}/moment?step=${this.#wanted}`);
      while (this.#wanted !== null && moment.step !== this.#wanted);
      if (this.#wanted !== null) this.#moment = moment;
      this.#try(isTrying);
    } catch (error) {
      complain(error);
    }
    this.#isFetching = false;
  }

  /** @param {["play", string, unknown]} command */
  async send([, action]) {
    const moment = this.#moment;
    this.waiting++;
    const body = JSON.stringify([moment.step, action]);
    const attempt = await request(`${this.#room.path}/attempt`, body).catch(complain);
    this.waiting--;
    if (this.#moment === moment) this.#attempt = attempt;
    this.redraw();
  }

  drawn() {
    if (!this.#moment) return;
    if (this.#hasMoved) scrollTo(0, 0);
    this.#hasMoved = false;
    reveal(document.querySelector(".log ol"));
  }

  view() {
    const back = button(_("Back to the game"), () => this.#leave(), { look: "primary" });
    return this.#isTrying ? this.#exercise(back) : this.#stepper(back);
  }

  #leave() {
    [this.#moment, this.#wanted] = [null, null];
    this.redraw();
  }

  /** @param {boolean} isTrying */
  #try(isTrying) {
    [this.#isTrying, this.#attempt, this.#showsBest] = [isTrying, null, false];
    this.redraw();
  }

  /** @param {import("../dom.js").Child} back */
  #stepper(back) {
    const { step, round, last, menus, dice: roll } = this.#moment;
    const steps = this.#room.state.log.length;
    const arrow = (name, label, action, off) =>
      iconButton(name, label, action, { look: "plain", off });
    return h(
      "section.card.replay",
      { key: "stepper" },
      h(
        "div.top",
        {},
        h("h2", {}, _("Round {round}, step {step} of {steps}", { round, step, steps })),
        dice(roll),
      ),
      h("p.latest", { "aria-live": "polite" }, last ? entryText(last) : _("The start")),
      h(
        "div.steps",
        {},
        arrow("back", _("Go back a step"), () => this.move(-1), step === 0),
        h("input", {
          type: "range",
          "aria-label": _("Step"),
          min: 0,
          max: steps,
          value: this.#wanted,
          oninput: ({ target }) => this.go(Number(target.value)),
        }),
        arrow("forward", _("Go forward a step"), () => this.move(1), step === steps),
      ),
      h(
        "div.tools",
        {},
        button(_("Try the next decision"), () => this.#try(true), {
          icon: "retry",
          off: !menus.length,
        }),
        back,
      ),
    );
  }

  /** @param {import("../dom.js").Child} back */
  #exercise(back) {
    const { menu, state } = this;
    const attempt = this.#attempt;
    const show = () => {
      this.#showsBest = true;
      this.redraw();
    };
    const judged = attempt && [
      h(
        "div.verdict",
        { role: "status", is: { good: attempt.isGood } },
        h("p", {}, attempt.text, " ", h("b", {}, attempt.verdict)),
        h("small", {}, attempt.played),
        (attempt.isGood || this.#showsBest) && h("small", {}, attempt.best),
      ),
    ];
    return h(
      "section.card.replay",
      { key: "exercise" },
      asked(state, menu),
      judged || [
        menu.view(),
        h(
          "p.latest",
          { is: { refusal: menu.refusal } },
          menu.refusal || _("Choose again. The game itself stays as it was."),
        ),
      ],
      h(
        "div.tools",
        {},
        attempt ? button(_("Try again"), () => this.#try(true)) : menu.backButton(),
        attempt && !attempt.isGood && !this.#showsBest && button(_("Show the answer"), show),
        !attempt && button(_("Cancel"), () => this.#try(false)),
        back,
      ),
    );
  }
}
