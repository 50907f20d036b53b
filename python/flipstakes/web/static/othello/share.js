// Copies the moves, the board or a link, and offers the game as a file.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { api, request } from "../server.js";
import { button, field, openDialog } from "../widgets.js";
import { _ } from "../words.js";
import { transcript } from "./parts.js";

const FORMATS = { pgn: "PGN", sgf: "SGF", ggf: "GGF", txt: _("Text"), json: _("Saved game") };

/**
 * @param {string} path The game's kind and name.
 * @param {import("./parts.js").Step[]} steps The whole main line, from the start.
 * @param {import("./parts.js").Step} [shown] The position on the board.
 */
export async function shareDialog(path, steps, shown = steps.at(-1)) {
  const [moves, start] = [transcript(steps), steps[0].board];
  const isUsual = start === (await request("othello")).start;
  const query = new URLSearchParams(isUsual ? { moves } : { moves, start });
  const texts = [
    [_("Moves"), isUsual ? moves : `${start} ${moves}`.trim()],
    [_("Board"), shown.board],
    [_("Link"), `${location.origin}/#/analyse?${query}`],
  ];
  let copied = "";
  openDialog(_("Copy or download"), (dialog) => {
    const line = ([name, value]) => {
      // `navigator.clipboard` is missing over plain HTTP, which is how a phone comes in.
      const copy = dialog.change(({ currentTarget }) => {
        currentTarget.parentNode.querySelector("input").select();
        copied = document.execCommand("copy") ? name : "";
      });
      const label = [copied === name ? _("Copied") : _("Copy"), h("span.unseen", {}, ` ${name}`)];
      return h(
        "div.copy",
        {},
        field(name, h("input", { readonly: true, value })),
        button(label, copy),
      );
    };
    const file = ([format, name]) =>
      h(
        "a.button.plain",
        { href: api(`${path}/download?format=${format}`), download: true },
        icon("download"),
        name,
      );
    return [
      texts.map(line),
      h("div.actions.start", {}, Object.entries(FORMATS).map(file)),
      h(
        "p.muted",
        {},
        _(
          "PGN, SGF and a saved game hold every variation and comment. GGF holds the main line, and text only its moves.",
        ),
      ),
    ];
  });
}
