// What the book, and the games given on the command line, play in the position.

import { signed } from "../../shared/board.js";
import { h } from "../dom.js";
import { begin } from "../server.js";
import { button, card, complain, field, percent, row, segments, table } from "../widgets.js";
import { _, language, ngettext, pgettext } from "../words.js";
import { moveName } from "./parts.js";

/** @typedef {import("./study.js").Room} Room */

/** @param {{wins: number, draws: number, losses: number}} results */
function resultBar({ wins, draws, losses }) {
  const known = wins + draws + losses;
  const part = (look, count, letter) =>
    h(
      `span.${look}`,
      { "--share": count },
      count / known > 0.3 && `${percent(count / known)} ${letter}`,
    );
  const words = _("{wins} won, {draws} drawn, {losses} lost", { wins, draws, losses });
  const props = { role: "img", "aria-label": words, title: words };
  return (
    known > 0 &&
    h(
      "span.results",
      props,
      part("won", wins, pgettext("won", "W")),
      part("drawn", draws, pgettext("drawn", "D")),
      part("lost", losses, pgettext("lost", "L")),
    )
  );
}

/** @type {(room: Room, move: string) => import("../dom.js").Child} */
const moveButton = (room, move) =>
  button(moveName(move), () => room.send(["play", move]), { look: "bare" });

/** @param {Room} room */
function book(room) {
  const rows = room.state.book.map(({ move, score, opening }) =>
    row([
      moveButton(room, move),
      h("small", {}, opening),
      score === null ? "" : signed(score, false),
    ]),
  );
  return rows.length
    ? table([_("Move"), _("Opening"), _("Score")], rows)
    : h("p.muted", {}, _("The book has no move here."));
}

/**
 * @param {Room} room
 * @param {string} start The board, by which a game opens at the same position.
 */
function games(room, start) {
  const found = room.state.explorer;
  if (!found)
    return h(
      "p.muted",
      {},
      _("To explore your own games, name their files: flipstakes web games.pgn"),
    );
  if (!found.moves)
    return h(
      "p.muted",
      {},
      ngettext("Looking through {count} game…", "Looking through {count} games…", found.total),
    );
  const reached = found.games.toLocaleString(language);
  const rows = found.moves.map((each) =>
    row([moveButton(room, each.move), each.games.toLocaleString(language), resultBar(each)]),
  );
  const example = ({ index, title, detail }) =>
    button(
      [h("b", {}, title), h("small", {}, detail)],
      () => begin("study", { example: index, start }).catch(complain),
      { look: "entry" },
    );
  return [
    rows.length > 0 && table([_("Move"), _("Games"), _("Won, drawn, lost")], rows),
    h(
      "p.muted",
      {},
      ngettext("In {reached} of {count} game.", "In {reached} of {count} games.", found.total, {
        reached,
      }),
    ),
    h("div.entries", {}, found.latest.map(example)),
  ];
}

/**
 * The fields that choose whose games are counted.
 * @param {Room} room
 * @returns {() => import("../dom.js").Child}
 */
function filters(room) {
  /** What is being typed must outlast each new state. */
  let typed = null;
  return () => {
    typed ??= { ...room.state.explorer.conditions };
    const send = () => room.send(["explore", { ...typed }]);
    const box = (name, label, placeholder) =>
      field(
        label,
        h("input", {
          type: "search",
          maxlength: 100,
          placeholder,
          value: typed[name],
          oninput({ target }) {
            typed[name] = target.value;
          },
          onchange: send,
        }),
      );
    const sides = [
      ["", _("To move")],
      ["black", _("Black")],
      ["white", _("White")],
    ];
    const choose = (color) => {
      typed.color = color || null;
      send();
    };
    return h(
      "div.filters",
      {},
      box("player", _("Player"), ""),
      box("years", _("Years"), "2020-"),
      room.state.explorer.conditions.player.trim() &&
        segments(_("The player's side"), sides, typed.color ?? "", choose),
    );
  };
}

/**
 * @param {Room} room
 * @returns {(board: string) => import("../dom.js").Child}
 */
export function explorer(room) {
  let chosen = null;
  const conditions = filters(room);
  const choose = (source) => {
    chosen = source;
    room.redraw();
  };
  return (board) => {
    const source = chosen ?? (room.state.explorer ? "games" : "book");
    return card(
      "explorer",
      null,
      segments(
        _("Explorer"),
        [
          ["book", _("Book")],
          ["games", pgettext("explorer", "Games")],
        ],
        source,
        choose,
      ),
      source === "games" && room.state.explorer && conditions(),
      h(
        "div.found",
        { tabindex: 0, role: "group", "aria-label": _("Moves") },
        source === "book" ? book(room) : games(room, board),
      ),
    );
  };
}
