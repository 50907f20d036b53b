// The parts that every screen uses: buttons, cards, choices, dialogs and messages.

import { h, render } from "./dom.js";
import { icon } from "./icons.js";
import { _ } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_MS = 5000;
let toastTimer = 0;

/**
 * A button that is `off` keeps its place and the focus, and does nothing.
 * @param {Child} label
 * @param {(event: Event) => unknown} action
 * @param {{icon?: string, look?: string, off?: boolean} & Record<string, any>} [options]
 */
export function button(label, action, { icon: name, look = "plain", off, ...props } = {}) {
  const behaviour = { type: "button", "aria-disabled": off || null, onclick: off ? null : action };
  return h(`button.button.${look}`, { ...behaviour, ...props }, name && icon(name), label);
}

/** @type {(name: string, label: string, action: () => unknown, options?: object) => Child} */
export const iconButton = (name, label, action, options = {}) =>
  button(null, action, { icon: name, look: "bare", "aria-label": label, title: label, ...options });

/** @type {(name: string, heading: ?string, ...children: Child[]) => Child} */
export const card = (name, heading, ...children) =>
  h(`section.card.${name}`, { key: name }, heading && h("h2", {}, heading), children);

/** @type {(label: string, control: Child) => Child} */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * A row of options, of which one is chosen.
 * @template T
 * @param {string} label
 * @param {[T, Child][]} options Each value, and how it is shown.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(label, options, chosen, choose) {
  const option = ([value, shown]) =>
    h(
      "button",
      { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) },
      shown,
    );
  return h("div.segments", { role: "group", "aria-label": label }, options.map(option));
}

/** @type {typeof segments} */
export const choice = (label, ...rest) =>
  h("div.field", {}, h("span", { "aria-hidden": true }, label), segments(label, ...rest));

/**
 * @param {Child[]} header
 * @param {Child[]} rows
 */
export function table(header, rows) {
  const head = header.map((cell) => h("th", { scope: "col" }, cell));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/** @param {Child[]} cells The first one names the row. */
export function row([name, ...cells]) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name),
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * @typedef {object} Dialog
 * @property {() => void} close
 * @property {(change: () => unknown) => (() => void)} change Makes a handler that also redraws.
 * @property {() => void} redraw
 * @property {(work: () => Promise<unknown>) => Promise<void>} attempt Closes the dialog if the work
 *   succeeds. Otherwise it shows why, and keeps what was typed.
 */

/** Whether a dialog holds anything that was typed or chosen, which a stray tap must not cost. */
export const isEditing = () => Boolean(document.querySelector("dialog.edited"));

/**
 * @param {string} title
 * @param {(dialog: Dialog) => Child} view
 * @param {string} [look]
 * @returns {Dialog}
 */
export function openDialog(title, view, look = "") {
  const element = document.body.appendChild(document.createElement("dialog"));
  let [problem, isBusy] = ["", false];
  /** @type {Dialog} */
  const dialog = {
    close: () => element.close(),
    redraw() {
      if (!element.isConnected) return;
      const top = h(
        "div.top",
        {},
        h("h2", {}, title),
        iconButton("close", _("Close"), dialog.close),
      );
      render(
        element,
        top,
        h("div.body", {}, view(dialog)),
        h("p.problem", { role: "alert" }, problem),
      );
    },
    change:
      (change) =>
      (...values) => {
        change(...values);
        problem = "";
        element.classList.add("edited");
        dialog.redraw();
      },
    async attempt(work) {
      if (isBusy) return;
      isBusy = true;
      try {
        await work();
        dialog.close();
      } catch (error) {
        problem = error.message;
        dialog.redraw();
      }
      isBusy = false;
    },
  };
  Object.assign(element, { className: look, ariaLabel: title, onclose: () => element.remove() });
  element.onmousedown = (event) => {
    if (event.target === element && !isEditing()) dialog.close();
  };
  element.oninput = () => element.classList.add("edited");
  dialog.redraw();
  element.showModal();
  return dialog;
}

/** @param {string} message */
export function toast(message) {
  const place = document.getElementById("toast");
  render(place, message && h("p", {}, message));
  clearTimeout(toastTimer);
  if (message) toastTimer = setTimeout(() => toast(""), TOAST_MS);
}

/** @param {Error} error */
export const complain = (error) => toast(error.message);

/**
 * Scrolls a list, and never the page, to its current entry.
 * @param {?HTMLElement} list
 */
export function reveal(list) {
  const entry = list?.querySelector("[aria-current=true]");
  if (!entry) return;
  const [outer, inner] = [list.getBoundingClientRect(), entry.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}
