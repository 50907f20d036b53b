// A sitting of exercises: the lesson, puzzles, mistakes and drills alike.

import { Board, withReason } from "../../shared/board.js";
import { h } from "../dom.js";
import { address, begin, request } from "../server.js";
import { button, card, complain, toast } from "../widgets.js";
import { _ } from "../words.js";
import { help, players, reasonList, turning, typedSquares } from "./parts.js";

const REPLY_MS = 550;

/**
 * Begins to practise an analysis.
 * @param {string} path Its kind and name.
 * @param {{deck: "drill" | "mistakes", side: string, first?: number}} options
 */
export async function practise(path, options) {
  location.hash = address(await request(`${path}/practice`, JSON.stringify(options)));
}

/**
 * @param {import("../server.js").Room<import("../types.js").OthelloPracticeState, import("../types.js").OthelloPracticeCommand>} room
 * @returns {import("../main.js").Screen}
 */
export function practiceScreen(room) {
  const [board, turn] = [new Board(play, _), turning(room)];
  // The server gives an answer and its replies at once, and they are shown one by one.
  let [line, shown, timer, picked] = ["", 0, 0, null];
  const last = () => room.state.boards.length - 1;
  const isFaulted = () => ["wrong", "aside"].includes(room.state.status);
  const next = (verb) => () => room.send([verb, room.state.index]);

  /** @param {string} square */
  function play(square) {
    if (shown < last()) return;
    toast("");
    room.send(({ status, summary }) => {
      if (isFaulted()) return ["again"];
      return !summary && ["open", "right"].includes(status) && ["play", square];
    });
  }

  function followLine() {
    const { index, status, boards } = room.state;
    if (line !== `${index} ${boards}`) {
      [line, picked] = [`${index} ${boards}`, null];
      shown = status === "open" ? last() : 1;
      clearTimeout(timer);
      timer = 0;
    }
    if (shown === last() || timer) return;
    timer = setTimeout(() => {
      [shown, timer] = [shown + 1, 0];
      room.redraw();
    }, REPLY_MS);
  }

  function goOn() {
    if (room.state.status === "solved") next("next")();
    else if (isFaulted()) room.send(["again"]);
  }

  function task() {
    const { status, heading, detail, reasons, answer, deck } = room.state;
    const pick = (reason) => {
      picked = reason;
      room.redraw();
    };
    const primary = { look: "primary", "data-focus": true };
    const tools =
      status === "solved"
        ? button(_("Go on"), goOn, primary)
        : [
            isFaulted() && button(_("Try again"), goOn, primary),
            button(_("Show the answer"), () => room.send(["answer"]), { off: Boolean(answer) }),
            deck === "due"
              ? button(_("Never again"), next("drop"))
              : button(_("Skip"), next("next")),
          ];
    return card(
      `task.${status}`,
      heading,
      h("p", {}, detail),
      reasonList(reasons, picked, pick),
      h("div.tools", {}, tools),
    );
  }

  function ending() {
    const { deck, summary } = room.state;
    const start = () => begin("othello", { white: 1 }).catch(complain);
    return card(
      "task.over",
      _("Done"),
      h("p", {}, summary),
      deck === "lesson"
        ? button(_("Play level 1"), start, { look: "primary" })
        : h("a.button.primary", { href: "#/learn" }, _("Practise more")),
    );
  }

  function about() {
    const { title, index, outcomes, source, grade, origin, summary } = room.state;
    const dot = (outcome, at) =>
      h("i", { is: { [outcome ?? "untried"]: true, current: at === index } });
    const place = _("{done} of {count}", { done: index + 1, count: outcomes.length });
    return card(
      "about",
      null,
      h("div.top", {}, h("h1", {}, title), turn.button()),
      h("div.dots", { "aria-hidden": true }, outcomes.map(dot)),
      !summary && h("p.muted", {}, [place, grade, source].filter(Boolean).join(" · ")),
      origin
        ? h(
            "a.button.plain",
            { href: address({ kind: "study", name: origin }) },
            _("Back to the analysis"),
          )
        : h("a.button.plain", { href: "#/learn" }, _("Learn and practise")),
    );
  }

  function view() {
    followLine();
    const { boards, moves, legal, ringed, answer, reasons, names, status, summary } = room.state;
    const isNow = shown === last();
    const position = {
      squares: boards[shown],
      last: moves.slice(0, shown).findLast((move) => move !== "pass"),
      mark: status === "wrong" ? "✕" : "",
      legal: isNow ? legal : [],
      better: answer,
      ringed,
      isTurned: turn.isOn(),
    };
    const seen = withReason(position, reasons, picked);
    board.show(seen);
    const isStill = Boolean(summary) || !["open", "right"].includes(status);
    return h(
      "div.othello.practising",
      {},
      h("div.column.middle", {}, players(names, seen.squares, isStill), board.element),
      h("div.column.right", {}, summary ? ending() : task(), about()),
    );
  }

  return {
    title: () => room.state.title,
    view,
    help,
    typed: typedSquares(play),
    spoken: () => room.state.summary ?? `${room.state.heading}. ${room.state.detail ?? ""}`,
    keys: { " ": [_("Go on"), goOn], ...turn.keys },
  };
}
