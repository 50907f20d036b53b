// The list of saved games, which can be searched, renamed and deleted.

import { h } from "./dom.js";
import { thumbnail as lanes } from "./longshot/parts.js";
import { thumbnail } from "./othello/parts.js";
import { address, request } from "./server.js";
import { button, complain, field, iconButton, openDialog } from "./widgets.js";
import { _, language } from "./words.js";

/** @typedef {import("./types.js").Save} Save */

const SEARCH_DELAY_MS = 150;
const KINDS = {
  othello: _("Game"),
  study: _("Analysis"),
  practice: _("Practice"),
  longshot: _("Long Shot"),
  race: _("Race"),
};

/** @type {(save: Save) => string} */
const titleOf = (save) => save.title || save.summary.title;
/** @type {(verb: string, body: object) => Promise<unknown>} */
const change = (verb, body) => request(`saves/${verb}`, JSON.stringify(body));

/**
 * @param {Save} save
 * @param {() => void} redraw
 */
function renameDialog(save, redraw) {
  let title = save.title;
  openDialog(_("Rename"), (dialog) => {
    const rename = () =>
      dialog.attempt(async () => {
        await change("rename", { place: save.place, title });
        save.title = title.trim();
        redraw();
      });
    const box = {
      value: title,
      placeholder: save.summary.title,
      maxlength: 80,
      autofocus: true,
      oninput({ target }) {
        title = target.value;
      },
      onkeydown: (event) => event.key === "Enter" && !event.isComposing && rename(),
    };
    return [
      field(_("Name"), h("input", box)),
      h("div.actions", {}, button(_("Save"), rename, { look: "primary" })),
    ];
  });
}

/**
 * @param {() => void} redraw
 * @returns {Promise<() => import("./dom.js").Child>}
 */
export async function savedGames(redraw) {
  let { saves, next } = await request("saves");
  let [search, timer] = ["", 0];
  /** Those that were deleted keep their places, with a way back. */
  const deleted = new Set();

  async function load(from) {
    const asked = search;
    const found = await request(`saves?${new URLSearchParams({ from, search })}`);
    if (asked !== search) return;
    [saves, next] = [[...(from ? saves : []), ...found.saves], found.next];
    redraw();
  }

  /** @param {Save} save */
  async function toggle(save) {
    await change(deleted.has(save) ? "restore" : "delete", save.place);
    const step = deleted.delete(save) ? 1 : deleted.add(save) && -1;
    if (next !== null) next += step;
    redraw();
  }

  /** @param {Save} save */
  function entry(save) {
    const { place, time, summary } = save;
    const [name, act] = [titleOf(save), () => toggle(save).catch(complain)];
    if (deleted.has(save)) {
      const said = h("span", {}, h("b", {}, name), h("small", {}, _("Deleted")));
      return h("div.card.save.deleted", {}, said, button(_("Undo"), act, { "data-focus": true }));
    }
    const when = new Date(1000 * time).toLocaleString(language, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const lines = [
      h("small", {}, summary.detail),
      h("small", {}, `${KINDS[place.kind]} · `, h("time", {}, when)),
    ];
    return h(
      "div.card.save",
      {},
      h(
        "a",
        { href: address(place) },
        summary.progress ? lanes(summary.progress) : thumbnail(summary.squares ?? ""),
        h("span", {}, h("b", {}, name), lines),
      ),
      h(
        "div",
        {},
        iconButton("edit", _("Rename {name}", { name }), () => renameDialog(save, redraw)),
        iconButton("bin", _("Delete {name}", { name }), act),
      ),
    );
  }

  const box = {
    type: "search",
    "aria-label": _("Search your games"),
    placeholder: _("Search your games"),
    oninput({ target }) {
      search = target.value;
      clearTimeout(timer);
      timer = setTimeout(() => load(0).catch(complain), SEARCH_DELAY_MS);
    },
  };
  const hasAny = saves.length > 0;
  const none = hasAny ? _("No game matches.") : _("Games are saved as you play, and appear here.");
  return () =>
    h(
      "section.saves",
      {},
      h("div.top", {}, h("h2", {}, _("Your games")), hasAny && h("input", box)),
      saves.length ? saves.map(entry) : h("p.muted", {}, none),
      next !== null && button(_("Show older games"), () => load(next).catch(complain)),
    );
}
