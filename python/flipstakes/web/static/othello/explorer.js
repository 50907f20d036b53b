// What the book, and the games given on the command line, play in the position.

import { signed } from "../../shared/board.js";
import { h } from "../dom.js";
import { begin } from "../server.js";
import { button, card, complain, counted, percent, row, segments, table } from "../widgets.js";

/** @typedef {import("../server.js").Room} Room */

/** @param {{wins: number, draws: number, losses: number}} results */
function resultBar({ wins, draws, losses }) {
  const known = wins + draws + losses;
  const part = (look, count) =>
    h(
      `span.${look}`,
      { "--share": count },
      count / known > 0.3 && `${percent(count / known)} ${look[0].toUpperCase()}`,
    );
  const words = `${wins} won, ${draws} drawn, ${losses} lost`;
  const props = { role: "img", "aria-label": words, title: words };
  return (
    known > 0 &&
    h("span.results", props, part("won", wins), part("drawn", draws), part("lost", losses))
  );
}

/** @type {(room: Room, move: string) => import("../dom.js").Child} */
const moveButton = (room, move) => button(move, () => room.send(["play", move]), { look: "bare" });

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
    ? table(["Move", "Opening", "Score"], rows)
    : h("p.muted", {}, "The book has no move here.");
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
      "To explore your own games, name their files: flipstakes web games.pgn",
    );
  if (!found.moves) return h("p.muted", {}, `Looking through ${counted(found.total, "game")}…`);
  const rows = found.moves.map((each) =>
    row([moveButton(room, each.move), each.games.toLocaleString("en"), resultBar(each)]),
  );
  const example = ({ index, title, detail }) =>
    button(
      [h("b", {}, title), h("small", {}, detail)],
      () => begin("study", { example: index, start }).catch(complain),
      { look: "entry" },
    );
  return [
    rows.length > 0 && table(["Move", "Games", "Won, drawn, lost"], rows),
    h("p.muted", {}, `In ${found.games.toLocaleString("en")} of ${counted(found.total, "game")}.`),
    h("div.entries", {}, found.latest.map(example)),
  ];
}

/**
 * @param {Room} room
 * @returns {(board: string) => import("../dom.js").Child}
 */
export function explorer(room) {
  let chosen = null;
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
        "Explorer",
        [
          ["book", "Book"],
          ["games", "Games"],
        ],
        source,
        choose,
      ),
      h("div.found", {}, source === "book" ? book(room) : games(room, board)),
    );
  };
}
