// A game against the engine or a friend. The evaluation stays hidden until it is asked for.

import { Board } from "../../shared/board.js";
import { h } from "../dom.js";
import { open } from "../opening.js";
import { fetched } from "../server.js";
import { button, card, complain, reveal, toast } from "../widgets.js";
import { _ } from "../words.js";
import { moveList } from "./moves.js";
import { newGameDialog } from "./new-game.js";
import { described, help, leadGraph, players, stepping, typedSquares } from "./parts.js";
import { shareDialog } from "./share.js";

/**
 * @param {import("../server.js").Room<import("../types.js").OthelloGameState, import("../types.js").OthelloGameCommand>} room
 * @returns {import("../main.js").Screen}
 */
export function playScreen(room) {
  // Looking back is this tab's own affair, and ends when the game goes on.
  let looked = { at: 0, from: "" };
  let revealed = null;
  const board = new Board(play, _);
  const latest = () => room.state.line.length - 1;
  const shown = () => (looked.from === room.state.line.at(-1).board ? looked.at : latest());
  const steps = stepping((by) => look(shown() + by));
  const title = () => room.state.title;
  const command = (verb) => () => room.send([verb]);

  /** @param {number} index */
  function look(index) {
    looked = { at: Math.max(0, Math.min(index, latest())), from: room.state.line.at(-1).board };
    room.redraw();
  }

  /** @param {string} square */
  function play(square) {
    if (shown() < latest()) return look(latest());
    toast("");
    room.send((state) => !state.isThinking && !state.result && ["play", square]);
  }

  const analyse = () =>
    fetched(`${room.path}/download?format=pgn`)
      .then(async (response) => open(await response.blob()))
      .catch(complain);

  function status() {
    const state = room.state;
    const isPast = shown() < latest();
    const lines = isPast ? [described(state.line[shown()])] : state.news;
    return card(
      "status",
      isPast ? _("Looking back") : state.headline,
      h(
        "p.told",
        {},
        lines.map((text) => h("span", {}, text)),
      ),
      !isPast && state.hint && h("p.hint", {}, state.hint.text),
      h(
        "div.tools",
        {},
        button(_("Undo"), command("undo"), { icon: "undo", off: !state.canUndo }),
        button(_("Redo"), command("redo"), { icon: "redo", off: !state.canRedo }),
        state.canPause
          ? button(state.isPaused ? _("Go on") : _("Pause"), command("pause"), {
              icon: state.isPaused ? "play" : "pause",
            })
          : button(_("Hint"), command("hint"), {
              icon: "hint",
              off: state.isThinking || Boolean(state.result),
            }),
        button(_("Scores"), command("scores"), { icon: "eye", "aria-pressed": state.showsScores }),
      ),
      state.result && button(_("Review this game"), analyse, { icon: "chart", look: "primary" }),
    );
  }

  function view() {
    const state = room.state;
    const [index, isNow] = [shown(), shown() === latest()];
    const step = state.line[index];
    board.show({
      squares: step.board,
      last: step.move === "pass" ? state.line[index - 1].move : step.move,
      legal: isNow && !state.isThinking ? state.legal : [],
      scores: isNow && !state.isThinking ? state.scores : [],
      better: isNow ? state.hint?.move : null,
    });
    const hidden = h(
      "div.graph.veiled",
      {},
      button(_("Show the evaluation"), command("scores"), { icon: "eye", look: "bare" }),
    );
    const share = () => shareDialog(room.path, state.line, state.line[index]).catch(complain);
    return h(
      "div.othello.playing",
      {},
      h(
        "div.column.middle",
        {},
        players(state.names, step.board, isNow && Boolean(state.result)),
        board.element,
        state.showsScores || state.result ? leadGraph(state.line, index, look) : hidden,
      ),
      h(
        "div.column.right",
        {},
        status(),
        moveList(state.line, step, (each) => look(state.line.indexOf(each))),
        steps.buttons(index, state.line.length),
      ),
      h(
        "div.column.left",
        {},
        card(
          "about",
          null,
          h("h1", {}, title()),
          state.opening && h("p.muted", {}, state.opening),
          h(
            "div.tools",
            {},
            button(_("New game"), () => newGameDialog().catch(complain), { icon: "plus" }),
            button(_("Analyse"), analyse, { icon: "search" }),
            button(_("Share"), share, { icon: "share" }),
          ),
        ),
      ),
    );
  }

  return {
    title,
    view,
    help,
    typed: typedSquares(play),
    spoken() {
      const { line, hint, news, headline } = room.state;
      if (shown() < latest()) return described(line[shown()]);
      return hint?.text ?? [...news, headline].join(" ");
    },
    drawn() {
      if (revealed !== shown()) reveal(document.querySelector(".moves"));
      revealed = shown();
    },
    keys: {
      ...steps.keys,
      u: [_("Undo"), command("undo")],
      r: [_("Redo"), command("redo")],
      i: [_("Get a hint"), command("hint")],
      s: [_("Show or hide the scores"), command("scores")],
    },
  };
}
