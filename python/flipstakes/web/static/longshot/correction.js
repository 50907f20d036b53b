// Corrects any value, so that the game matches the real table. The server drafts what follows.

import { h } from "../dom.js";
import { request } from "../server.js";
import { button, complain, field, iconButton, openDialog, segments } from "../widgets.js";
import { _, pgettext } from "../words.js";
import { HORSES, PLACES, silk } from "./parts.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../types.js").LongshotDraft} Draft
 * @typedef {import("../types.js").LongshotComponents} Components
 * @typedef {import("../types.js").LongshotEdit} Edit
 * @typedef {(edit: Edit | ((draft: Draft) => Edit)) => void} Editor
 */

const HELD = { helmet: "helmets", jersey: "jerseys", buy: "horses" };
const MOST_DOLLARS = 9999;

/** @type {(label: string, value: number, most: number, set: (value: number) => void) => Child} */
const numberBox = (label, value, most, set) =>
  h("input.number", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: most,
    placeholder: "0",
    "aria-label": label,
    value: value || "",
    oninput: ({ target }) => set(Math.max(0, Math.min(Math.trunc(target.value), most))),
    onfocus: ({ target }) => target.select(),
  });

/** @type {(seat: Draft["seats"][0], at: number, horse: number, edit: Editor) => Child} */
export const betBox = (seat, at, horse, edit) =>
  numberBox(_("Bet on {horse}", { horse }), seat.bets[horse], MOST_DOLLARS, (dollars) =>
    edit(["setbet", at, horse, dollars]),
  );

/**
 * @param {string} label
 * @param {Draft} draft
 * @param {(draft: Draft) => number} read
 * @param {number} most
 * @param {(value: number) => Edit} editFor
 * @param {Editor} edit
 */
function stepper(label, draft, read, most, editFor, edit) {
  const step = (name, words, by, limit) =>
    iconButton(
      name,
      words,
      () => edit((latest) => editFor(Math.max(0, Math.min(read(latest) + by, most)))),
      { look: "plain", off: read(draft) === limit },
    );
  return h(
    "div.stepper",
    {},
    step("minus", _("{label}: less", { label }), -1, 0),
    numberBox(label, read(draft), most, (value) => edit(editFor(value))),
    step("plus", _("{label}: more", { label }), 1, most),
  );
}

/** @type {(label: string, options: [any, string][], value: any, set: (value: any) => void) => Child} */
const select = (label, options, value, set) =>
  h(
    "select",
    {
      "aria-label": label,
      value: `${options.findIndex(([each]) => each === value)}`,
      onchange: ({ target }) => set(options[target.selectedIndex][0]),
    },
    options.map(([, text], at) => h("option", { value: `${at}` }, text)),
  );

/** @type {(draft: Draft, edition: Components, edit: Editor) => Child} */
function raceForm(draft, edition, edit) {
  const line = (horse, at) => {
    const mark = (other) => {
      const isPrinted = draft.printed[at].includes(other);
      const props = {
        type: "button",
        disabled: isPrinted,
        "aria-label": _("{mark} on the bar of {horse}", { mark: other, horse }),
        "aria-pressed": isPrinted || draft.marks[at].includes(other),
        onclick: () => edit(({ marks }) => ["setmark", horse, other, !marks[at].includes(other)]),
      };
      return h(`button.box.of-${other}`, props, other);
    };
    const places = [_("Running"), ...PLACES].map((text, place) => [place || null, text]);
    const cards = edition.cards[at].map(({ name, label }) => [name, label]);
    return h(
      "div.horse-form",
      {},
      silk(horse),
      stepper(
        _("Space of horse {horse}", { horse }),
        draft,
        ({ positions }) => positions[at],
        edition.finish,
        (space) => ["setspace", horse, space],
        edit,
      ),
      select(
        _("Place of horse {horse}", { horse }),
        places,
        draft.finished.indexOf(horse) + 1 || null,
        (place) => edit(["setplace", horse, place]),
      ),
      select(_("Card of horse {horse}", { horse }), cards, draft.cards[at], (name) =>
        edit(["setcard", horse, name]),
      ),
      h("div.bar-form", {}, HORSES.map(mark)),
    );
  };
  return [
    h("p.muted", {}, _("Each horse's space, place and card, and the marks on its bar.")),
    h("div.horse-forms", {}, HORSES.map(line)),
  ];
}

/** @type {(draft: Draft, edition: Components, edit: Editor, at: number) => Child} */
function seatForm(draft, edition, edit, at) {
  /** @type {(target: string, latest: Draft) => Edit} Boxes fill one by one, and then all clear. */
  function tapped(target, latest) {
    const [[kind, name], seat] = [target.split(" "), latest.seats[at]];
    if (kind === "wilds") return ["setwilds", at, (seat.wildsUsed + 1) % (edition.wilds + 1)];
    if (kind === "concession") return ["setcell", at, name, !seat.concessions.includes(name)];
    if (kind === "bonus") {
      const { boxes } = edition.bonuses.find((each) => each.name === name);
      return ["setbonus", at, name, ((seat.bonusesUsed[name] ?? 0) + 1) % (boxes + 1)];
    }
    return ["setheld", at, HELD[kind], Number(name), !seat[HELD[kind]].includes(Number(name))];
  }
  const tappable = (target) => ({
    type: "button",
    onclick: () => edit((latest) => tapped(target, latest)),
  });
  const cash = ({ seats }) => seats[at].cash;
  return [
    h(
      "div.top",
      {},
      h("b", {}, _("Cash")),
      stepper(_("Cash"), draft, cash, MOST_DOLLARS, (dollars) => ["setcash", at, dollars], edit),
    ),
    sheet(draft.seats[at], edition, tappable, (horse) => betBox(draft.seats[at], at, horse, edit)),
    h("p.muted", {}, _("Tap a box to mark or clear it, and type each bet.")),
  ];
}

/** @type {(draft: Draft, edition: Components, edit: Editor) => Child} */
function turnForm({ seats, rolled, active, player }, _edition, edit) {
  const names = seats.filter(({ isRival }) => !isRival).map(({ name }, at) => [at, name]);
  const faces = HORSES.map((horse) => [horse, _("Shows {horse}", { horse })]);
  const ask = (label, verb, options, value) =>
    field(
      label,
      select(label, options, value, (chosen) => edit([verb, chosen])),
    );
  return [
    ask(_("The horse die"), "setrolled", [[null, _("Not rolled yet")], ...faces], rolled),
    ask(rolled ? _("Rolled this round") : _("Rolls next"), "setactive", names, active),
    rolled && ask(_("Acts now"), "setplayer", names, player),
  ];
}

/** Edits on their way. Only they are saved, so a step made meanwhile on another phone stands. */
export class Drafting {
  /** @type {Draft} */
  draft;
  /** @type {Edit[]} */
  #edits = [];
  #queue = Promise.resolve();
  #waiting = 0;

  /** @param {import("./game.js").Room} room */
  static async of(room) {
    const drafting = Object.assign(new Drafting(), { room });
    await drafting.#take([]);
    return drafting;
  }

  /** @type {(redraw: () => void) => Editor} It waits for the last draft, lest typing be undone. */
  editor(redraw) {
    return (next) => {
      this.#waiting++;
      this.#queue = this.#queue.then(async () => {
        const edit = typeof next === "function" ? next(this.draft) : next;
        await this.#take([...this.#edits, edit]).catch(complain);
        if (!--this.#waiting) redraw();
      });
    };
  }

  async save() {
    await this.#queue;
    if (this.#edits.length) await this.room.ask(["correct", this.#edits]);
    this.#edits = [];
  }

  /** @param {Edit[]} edits */
  async #take(edits) {
    this.draft = await request(`${this.room.path}/draft`, JSON.stringify(edits));
    this.#edits = edits;
  }
}

/**
 * @param {import("./game.js").Room} room A phone corrects only its own sheet.
 * @param {"race" | "turn" | number} part What it opens at: a number is a seat.
 * @param {string} title
 */
export async function correctionDialog(room, part, title) {
  const drafting = await Drafting.of(room);
  let shown = part;

  const view = ({ change, attempt, close }) => {
    const [{ draft }, edit] = [drafting, drafting.editor(change(() => {}))];
    const save = () => drafting.save();
    const seats = room.state.guest ? [] : draft.seats.map(({ name }, at) => [at, name]);
    const parts = [["race", _("Race")], ...seats, ["turn", pgettext("whose", "Turn")]];
    const form = { race: raceForm, turn: turnForm }[shown] ?? seatForm;
    const show = change((value) => {
      shown = value;
    });
    return [
      seats.length > 0 && segments(_("Part of the table"), parts, shown, show),
      h("div.form", { key: shown }, form(draft, room.state.edition, edit, shown)),
      h(
        "div.actions.pinned",
        {},
        button(_("Cancel"), close),
        button(_("Save"), () => attempt(save), { look: "primary" }),
      ),
    ];
  };
  openDialog(title, view, "wide");
}
