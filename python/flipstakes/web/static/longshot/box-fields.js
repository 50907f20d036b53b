// The fields of a box's form, laid out as the box prints them.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, iconButton } from "../widgets.js";
import { _, listed } from "../words.js";
import { HORSES, PLACES, silk } from "./parts.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../types.js").LongshotBoxField} Field
 * @typedef {import("../types.js").LongshotBoxRow} Row
 * @typedef {import("./box-typing.js").Typing} Typing
 */

/**
 * Buttons that each put a word into the field's text, or take it out.
 * @param {Field} field
 * @param {Typing} typing
 * @param {[string, string, string][]} options Each one's word, the horse that it shows, and its name.
 */
function toggles({ key, text }, typing, options) {
  const toggled = (word) => () => {
    const all = typing.state.parts.flatMap(({ rows }) => rows.flatMap(({ fields }) => fields));
    const words = new Set(all.find((each) => each.key === key).text.match(/\S+/g));
    if (!words.delete(word)) words.add(word);
    return ["type", key, [...words].sort().join(" ")];
  };
  return options.map(([word, horse, label]) => {
    const isOn = text.split(" ").includes(word);
    const props = { type: "button", "aria-label": label, "aria-pressed": isOn };
    const isCell = word !== horse;
    return h(
      "button.box",
      {
        ...props,
        is: { [`of-${Number(horse)}`]: true, cell: isCell, marked: isCell && isOn },
        onclick: () => typing.send(toggled(word)),
      },
      horse,
      isCell && isOn && icon("close"),
    );
  });
}

/** @param {Typing["state"]} state */
const finishOf = ({ parts }) => parts[0].rows[0].fields[0].text;

/** @type {(field: Field, typing: Typing) => Child} */
export function control(field, typing) {
  const { key, label, kind, text, isGuess } = field;
  const { problem, abilities, grid } = typing.state;
  const common = {
    key,
    "aria-label": label,
    "aria-description":
      listed(isGuess && _("only a guess"), problem?.key === key && problem.text) || null,
    "aria-invalid": problem?.key === key || null,
  };
  const send = ({ target }) => typing.send(["type", key, target.value]);
  const group = { ...common, role: "group", "aria-invalid": null };
  let shown;
  if (kind === "horses") {
    const horses = HORSES.map((n) => [`${n}`, `${n}`, _("Horse {number}", { number: n })]);
    shown = h("div.bar-form", group, toggles(field, typing, horses));
  } else if (kind === "cells") {
    const cell = ([name, number]) => [name, number, _("Cell {cell}", { cell: name })];
    const props = { ...group, "--columns": grid[0].length };
    shown = h("div.concessions", props, toggles(field, typing, grid.flat().map(cell)));
  } else if (kind === "ability" || kind === "card") {
    const options = kind === "card" ? field.options : abilities;
    const option = ({ name, label: words }) => h("option", { value: name }, words);
    shown = h("select", { ...common, value: text, onchange: send }, options.map(option));
  } else {
    const isNumber = kind !== "text" && kind !== "faces";
    shown = h("input", {
      ...common,
      is: { number: isNumber },
      // A phone's pad of digits has no minus, which an ability's amount may need.
      inputmode: isNumber && !key.endsWith("amount") ? "numeric" : null,
      autocomplete: "off",
      placeholder: key.startsWith("track.distances") ? finishOf(typing.state) : null,
      maxlength: 60,
      value: text,
      oninput: send,
      onfocus: isNumber ? ({ target }) => target.select() : null,
    });
  }
  const mark = isGuess && h("i.guess-mark", { "aria-hidden": true }, "?");
  return h("span.value", { is: { guess: isGuess } }, shown, mark);
}

/** @type {(field: Field, typing: Typing) => Child} */
const labelled = (field, typing) =>
  h(
    `div.field.is-${field.kind}`,
    {},
    h("span", { "aria-hidden": true }, field.label),
    control(field, typing),
  );

/** @type {(fields: Field[], typing: Typing) => Child} */
const byHorse = (fields, typing) =>
  h(
    "div.printed-bets",
    {},
    HORSES.map(silk),
    fields.map((field) => control(field, typing)),
  );

/** @type {Record<string, (fields: Field[], typing: Typing) => Child>} */
const LAYOUTS = {
  distances: byHorse,
  odds: (fields, typing) =>
    h(
      "div.odds-form",
      {},
      h("span"),
      PLACES.map((place) => h("small", {}, place)),
      HORSES.map((horse) => [
        silk(horse),
        fields.slice(3 * horse - 3, 3 * horse).map((field) => control(field, typing)),
      ]),
    ),
  grid: (fields, typing) =>
    h(
      "div.concessions",
      { "--columns": typing.state.grid[0].length },
      fields.map((field) => control(field, typing)),
    ),
  sets: (fields, typing) =>
    h(
      "div.set-form",
      {},
      fields.map((field) => [silk(field.horse), control(field, typing)]),
    ),
  starting_cards: ([name, ...rest], typing) => [
    labelled(name, typing),
    h("div.field", {}, h("span", {}, _("Bets")), byHorse(rest.slice(0, -1), typing)),
    labelled(rest.at(-1), typing),
  ],
};

/** @type {(row: Row, typing: Typing) => Child} */
export function boxRow({ key, layout, title, note, horse, isConfirmed, fields }, typing) {
  const { problem } = typing.state;
  const wrong = fields.find((field) => field.key === problem?.key);
  const plain = () =>
    h(
      "div.fields",
      {},
      fields.map((field) => labelled(field, typing)),
    );
  const remove = () => typing.send(["removecard", key]);
  return h(
    `section.card.box-row.for-${layout}`,
    { key, "aria-label": title },
    h(
      "div.top",
      {},
      h("h2", {}, title),
      horse && iconButton("bin", _("Remove this card"), remove),
      (isConfirmed || fields.some(({ isGuess }) => isGuess)) &&
        button(
          isConfirmed ? _("Confirmed") : _("Confirm"),
          () => typing.send(["confirm", key, !isConfirmed]),
          { icon: "check", "aria-pressed": isConfirmed },
        ),
    ),
    (LAYOUTS[layout] ?? plain)(fields, typing),
    wrong && h("p.warning", {}, _("{name}: {text}", { name: wrong.label, text: problem.text })),
    note && h("p.muted", {}, note),
  );
}
