// Corrects any value, so that the game matches the real table. The server checks the whole.

import { h } from "../dom.js";
import { button, field, iconButton, openDialog, segments } from "../widgets.js";
import { HORSES, PLACES, silk } from "./parts.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../widgets.js").Dialog} Dialog
 */

const LISTS = { concession: "concessions", helmet: "helmets", jersey: "jerseys", buy: "horses" };
const SHEET = ["cash", "bets", "wilds_used", "bonuses_used", ...Object.values(LISTS)];

/** @type {<T>(list: T[], item: T) => T[]} */
const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

/** @type {(label: string, value: number, set: (value: number) => void) => Child} */
const numberBox = (label, value, set) =>
  h("input.number", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    placeholder: "0",
    "aria-label": label,
    value: value || "",
    oninput: ({ target }) => set(Number(target.value)),
    onfocus: ({ target }) => target.select(),
  });

/** @type {typeof numberBox} */
const stepper = (label, value, set) =>
  h(
    "div.stepper",
    {},
    iconButton("minus", `${label}: less`, () => set(value - 1), { look: "plain", off: value <= 0 }),
    numberBox(label, value, set),
    iconButton("plus", `${label}: more`, () => set(value + 1), { look: "plain" }),
  );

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

/**
 * @param {any} draft
 * @param {any} state
 * @param {Dialog["change"]} change
 */
function raceForm(draft, { edition, horses }, change) {
  const line = ({ horse, printed }, at) => {
    const moveTo = change((position) => {
      draft.positions[at] = Math.min(position, edition.finish);
      const hasFinished = position >= edition.finish;
      if (hasFinished !== draft.finished.includes(horse))
        draft.finished = toggled(draft.finished, horse);
    });
    const place = change((index) => {
      draft.finished = draft.finished.filter((each) => each !== horse);
      if (index >= 0) draft.finished.splice(index, 0, horse);
      draft.positions[at] =
        index >= 0 ? edition.finish : Math.min(draft.positions[at], edition.finish - 1);
    });
    const mark = (other) => {
      const isPrinted = printed.includes(other) && draft.cards[at] === horses[at].name;
      const props = {
        type: "button",
        disabled: isPrinted,
        "aria-label": `${other} on the bar of ${horse}`,
        "aria-pressed": isPrinted || draft.marks[horse].includes(other),
        onclick: change(() =>
          Object.assign(draft.marks, { [horse]: toggled(draft.marks[horse], other) }),
        ),
      };
      return h(`button.box.of-${other}`, props, other);
    };
    const places = [[-1, "Running"], ...PLACES.entries()];
    const cards = edition.cards[at].map((name) => [name, name]);
    return h(
      "div.horse-form",
      {},
      silk(horse),
      stepper(`Space of horse ${horse}`, draft.positions[at], moveTo),
      select(`Place of horse ${horse}`, places, draft.finished.indexOf(horse), place),
      select(
        `Card of horse ${horse}`,
        cards,
        draft.cards[at],
        change((name) => draft.cards.splice(at, 1, name)),
      ),
      h("div.bar-form", {}, HORSES.map(mark)),
    );
  };
  return [
    h("p.muted", {}, "Each horse's space, place and card, and the marks on its bar."),
    h("div.horse-forms", {}, horses.map(line)),
  ];
}

/**
 * @param {import("./sheet.js").Seat} seat
 * @param {any} edition
 * @param {Dialog["change"]} change
 */
function seatForm(seat, edition, change) {
  /** @param {string} target Boxes fill one by one, and then all clear. */
  function tap(target) {
    const [kind, name] = target.split(" ");
    if (kind === "wilds") seat.wilds_used = (seat.wilds_used + 1) % (edition.wilds + 1);
    else if (kind === "bonus") {
      const { boxes } = edition.bonuses.find((each) => each.name === name);
      seat.bonuses_used[name] = ((seat.bonuses_used[name] ?? 0) + 1) % (boxes + 1);
    } else seat[LISTS[kind]] = toggled(seat[LISTS[kind]], Number(name) || name);
  }
  const tappable = (target) => ({ type: "button", onclick: change(() => tap(target)) });
  const betBox = (horse) =>
    numberBox(
      `Bet on ${horse}`,
      seat.bets[horse],
      change((amount) => Object.assign(seat.bets, { [horse]: amount })),
    );
  return [
    h(
      "div.top",
      {},
      h("b", {}, "Cash"),
      stepper(
        "Cash",
        seat.cash,
        change((cash) => Object.assign(seat, { cash })),
      ),
    ),
    sheet(seat, edition, tappable, betBox),
    h("p.muted", {}, "Tap a box to mark or clear it, and type each bet."),
  ];
}

/**
 * @param {any} draft
 * @param {any} state
 * @param {Dialog["change"]} change
 */
function turnForm(draft, { seats }, change) {
  const names = seats.filter(({ isRival }) => !isRival).map(({ name }, at) => [at, name]);
  const ask = (label, name, options) =>
    field(
      label,
      select(
        label,
        options,
        draft[name],
        change((value) => Object.assign(draft, { [name]: value })),
      ),
    );
  return [
    ask("The horse die", "rolled", [
      [0, "Not rolled yet"],
      ...HORSES.map((horse) => [horse, `Shows ${horse}`]),
    ]),
    ask(draft.rolled ? "Rolled this round" : "Rolls next", "active", names),
    draft.rolled > 0 && ask("Acts now", "player", names),
  ];
}

/**
 * Only what was changed, so that a step made meanwhile on another phone stands.
 * @param {object} before
 * @param {object} after
 * @param {string[]} names
 */
const changes = (before, after, names) =>
  Object.fromEntries(
    names
      .filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]))
      .map((name) => [name, after[name]]),
  );

/**
 * @param {import("../server.js").Room} room
 * @param {"race" | "turn" | number} part What it opens at: a number is a seat.
 * @param {string} [title]
 */
export function correctionDialog(room, part, title = "Correct the table") {
  const { state } = room;
  const seats = state.seats ?? [];
  const [before, draft] = [0, 1].map(() => structuredClone({ ...state.table, seats }));
  let shown = part;

  function save() {
    const fields = changes(before, draft, Object.keys(state.table));
    if (!draft.rolled) delete fields.player;
    seats.forEach(({ isRival }, at) => {
      const changed = changes(before.seats[at], draft.seats[at], SHEET);
      if (!Object.keys(changed).length) return;
      if (isRival) fields.rival = changed;
      else fields.seats = { ...fields.seats, [at]: changed };
    });
    return Object.keys(fields).length && room.ask(["correct", fields]);
  }

  const view = ({ change, attempt, close }) => {
    const parts = [["race", "Race"], ...seats.map(({ name }, at) => [at, name]), ["turn", "Turn"]];
    const forms = { race: raceForm, turn: turnForm };
    const show = change((value) => {
      shown = value;
    });
    return [
      seats.length > 0 && segments("Part of the table", parts, shown, show),
      h(
        "div.form",
        { key: shown },
        forms[shown]?.(draft, state, change) ?? seatForm(draft.seats[shown], state.edition, change),
      ),
      h(
        "div.actions.pinned",
        {},
        button("Cancel", close),
        button("Save", () => attempt(save), { look: "primary" }),
      ),
    ];
  };
  openDialog(title, view, "wide");
}
