// Opens what is pasted, dropped or chosen. The server reads it, in whatever format.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { address, request } from "./server.js";
import { button, complain, field, isEditing, openDialog, toast } from "./widgets.js";
import { _, ngettext } from "./words.js";

const GAMES_LISTED = 100;

/**
 * @param {Blob | string} content
 * @param {number} [number] Which of several games, from 1.
 */
async function open(content, number) {
  const link = /^\s*http:\/\/[^\s/]+\/(?:\?lang=[\w-]+)?(#\/analyse\?\S*)\s*$/.exec(content);
  if (link) return location.assign(link[1]);
  const found = await request(number ? `upload?game=${number}` : "upload", content);
  if (found.games) return chooseGame(content, found);
  toast(found.warnings.join(" "));
  location.hash = address(found);
}

/**
 * @param {Blob | string} content
 * @param {import("./types.js").Contents} found
 */
function chooseGame(content, { games, warnings }) {
  let wanted = "";
  const numbered = games.map((game, index) => ({ ...game, number: index + 1 }));
  const fits = ({ number, title, detail }) =>
    `${number}. ${title} ${detail}`.toLowerCase().includes(wanted);
  openDialog(
    ngettext("Choose one of {count} game", "Choose one of {count} games", games.length),
    (dialog) => {
      const listed = numbered.filter(fits);
      const oninput = dialog.change((event) => {
        wanted = event.target.value.trim().toLowerCase();
      });
      const entry = ({ number, title, detail }) =>
        button(
          [h("b", {}, `${number}. ${title}`), h("small", {}, detail)],
          () => dialog.attempt(() => open(content, number)),
          { look: "entry" },
        );
      return [
        warnings.map((warning) => h("p.muted", {}, warning)),
        field(_("Find a player, an event or a number"), h("input", { type: "search", oninput })),
        h("div.entries", {}, listed.slice(0, GAMES_LISTED).map(entry)),
        listed.length > GAMES_LISTED &&
          h("p.muted", {}, _("And {count} more.", { count: listed.length - GAMES_LISTED })),
      ];
    },
  );
}

export function openingDialog() {
  let text = "";
  openDialog(_("Open a game"), (dialog) => {
    const oninput = (event) => {
      text = event.target.value;
    };
    const onchange = ({ target }) => target.files[0] && dialog.attempt(() => open(target.files[0]));
    const box = { rows: 7, placeholder: "f5 d6 c3 d3 c4 …", spellcheck: "false", autofocus: true };
    return [
      field(_("Moves, a board, a link or a whole record"), h("textarea", { ...box, oninput })),
      h(
        "p.muted",
        {},
        _("PGN, SGF, GGF, WTHOR, CSV and saved games all open, as text or as a file."),
      ),
      h(
        "div.actions",
        {},
        h(
          "label.button.plain",
          {},
          icon("open"),
          _("Choose a file"),
          h("input.unseen", { type: "file", onchange }),
        ),
        button(_("Open"), () => dialog.attempt(() => open(text)), { look: "primary" }),
      ),
    ];
  });
}

export function takePastesAndDrops() {
  /** @param {DataTransfer} data */
  const take = (data) => {
    const content = data.files[0] ?? data.getData("text");
    if (content && !isEditing()) open(content).catch(complain);
  };
  const isTyping = (event) => event.target.closest?.("input, textarea");
  addEventListener("paste", (event) => isTyping(event) || take(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isTyping(event) && !event.dataTransfer.files.length) return;
    event.preventDefault();
    take(event.dataTransfer);
  });
}
