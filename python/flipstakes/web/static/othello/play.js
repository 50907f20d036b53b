// A game against the engine or a friend. The evaluation stays hidden until it is asked for.

import { Board } from "../../shared/board.js";
import { h } from "../dom.js";
import { address, begin, request } from "../server.js";
import { button, card, complain, reveal, toast } from "../widgets.js";
import { _ } from "../words.js";
import { moveList } from "./moves.js";
import { newGameDialog, rememberLevel } from "./new-game.js";
import { described, help, leadGraph, players, stepping, turning, typedSquares } from "./parts.js";
import { shareDialog } from "./share.js";

/**
 * @param {import("../server.js").Room<import("../types.js").OthelloGameState, import("../types.js").OthelloGameCommand>} room
 * @returns {import("../main.js").Screen}
 */
export function playScreen(room) {
  // Looking back is this tab's own affair, and ends when the game goes on.
  let looked = { at: 0, from: "" };
  let revealed = null;
  const [board, turn] = [new Board(play, _), turning(room)];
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
    request(`${room.path}/analysis`, "")
      .then((place) => location.assign(address(place)))
      .catch(complain);

  function playNext() {
    const { side, nextLevel } = room.state;
    rememberLevel(nextLevel.level);
    begin("othello", { [side === "black" ? "white" : "black"]: nextLevel.level }).catch(complain);
  }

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
      state.nextLevel && button(state.nextLevel.text, playNext, { icon: "play" }),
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
      isTurned: turn.isOn(),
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
          h("div.top", {}, h("h1", {}, title()), turn.button()),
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
      ...turn.keys,
      u: [_("Undo"), command("undo")],
      r: [_("Redo"), command("redo")],
      i: [_("Get a hint"), command("hint")],
      s: [_("Show or hide the scores"), command("scores")],
    },
  };
}
