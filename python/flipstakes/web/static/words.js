// The page's language. Every module that words anything waits here for the catalogue.

import { translator } from "../shared/words.js";
import { recall, remember } from "./storage.js";

const chosen = new URLSearchParams(location.search).get("lang") ?? recall("lang");
const answer = await fetch(`/api/words?${new URLSearchParams(chosen ? { lang: chosen } : {})}`);
const catalogue = await (answer.ok ? answer : await fetch("/api/words")).json();

export const { code: language, languages } = catalogue;
export const { _, ngettext, pgettext } = translator(catalogue);

/** @type {(...items: unknown[]) => string} Those that are empty are left out. */
export const listed = (...items) =>
  items
    .filter(Boolean)
    .reduce((all, item) => (all ? _("{items}, {item}", { items: all, item }) : item), "");

/** @param {string} code The address carries it too, for a browser that remembers nothing. */
export function switchLanguage(code) {
  remember("lang", code);
  location.assign(`/?${new URLSearchParams({ lang: code })}${location.hash}`);
}
