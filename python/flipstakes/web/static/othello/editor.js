// Sets up a position. It is kept in the address, so a reload loses nothing.

import { Board, SQUARES } from "../../shared/board.js";
import { h } from "../dom.js";
import { begin, request } from "../server.js";
import { button, card, choice, complain } from "../widgets.js";
import { _ } from "../words.js";
import { newGameDialog } from "./new-game.js";
import { disc, players, SIDES, sideToMove, typedSquares } from "./parts.js";

/**
 * @param {() => void} redraw
 * @param {{board?: string}} given
 * @returns {Promise<import("../main.js").Screen>}
 */
export async function editorScreen(redraw, given) {
  const { start: usual } = await request("othello");
  let position = /^[XO-]{64} [XO]$/.test(given.board ?? "") ? given.board : usual;
  let brush = "X";
  const board = new Board(paint, _);

  /** @param {string} text */
  function set(text) {
    position = text;
    history.replaceState(null, "", `#/setup?${new URLSearchParams({ board: text })}`);
    redraw();
  }

  /** @type {(at: number, letter: string) => void} */
  const put = (at, letter) => set([...position].with(at, letter).join(""));

  /** @param {string} square */
  function paint(square) {
    const at = SQUARES.indexOf(square);
    put(at, position[at] === brush ? "-" : brush);
  }

  /** @param {string} letter */
  function takeBrush(letter) {
    brush = letter;
    redraw();
  }

  function view() {
    board.show({ squares: position });
    const sides = [
      ["X", [disc("black"), SIDES.black]],
      ["O", [disc("white"), SIDES.white]],
    ];
    const tools = card(
      "status.editor",
      null,
      h("h1", {}, _("Set up a position")),
      choice(_("A tap places"), [...sides, ["-", _("Nothing")]], brush, takeBrush),
      choice(_("To move"), sides, position[65], (letter) => put(65, letter)),
      h(
        "div.tools",
        {},
        button(_("Usual start"), () => set(usual)),
        button(_("Clear"), () => set("-".repeat(64) + position.slice(64))),
      ),
      h(
        "div.tools",
        {},
        button(_("Play from here"), () =>
          newGameDialog({ start: position }, sideToMove(position)).catch(complain),
        ),
        button(_("Analyse"), () => begin("study", { start: position }).catch(complain), {
          look: "primary",
        }),
      ),
    );
    return h(
      "div.othello.editing",
      {},
      h("div.column.middle", {}, players(SIDES, position, false), board.element),
      h("div.column.right", {}, tools),
    );
  }

  return { title: () => _("Set up a position"), view, typed: typedSquares(paint) };
}
