// The screens of Long Shot: a whole game, and a race that is followed by itself.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, card, complain, iconButton, percent, row, table, toast } from "../widgets.js";
import { correctionDialog } from "./correction.js";
import { Menu } from "./menu.js";
import { raceDialog } from "./new-game.js";
import { dice, dollars, HORSES, log, market, rules, silk, told, track } from "./parts.js";
import { adviceDialog, chanceGraph, reviewCard, scoreTable } from "./review.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("../dom.js").Child} Child
 * @typedef {import("../server.js").Room} Room
 * @typedef {import("../main.js").Screen} Screen
 */

/** @param {Room} room */
function download({ path }) {
  const props = {
    href: `/api/${path}/download`,
    download: true,
    title: "Download",
    "aria-label": "Download",
  };
  return h("a.button.plain.narrow", props, icon("download"));
}

/**
 * @param {Room} room
 * @param {Menu} menu
 * @param {string} who
 * @param {Child} tools
 */
function turnCard({ state }, menu, who, tools) {
  return h(
    "section.card.turn",
    {},
    h("div.top", {}, h("h2", {}, who && h("bdi", {}, `${who}: `), menu.question), dice(state.dice)),
    menu.view(),
    h("p.latest", { is: { refusal: menu.refusal } }, menu.refusal || told(state.log.at(-1))),
    h("div.tools", {}, h("span.back", {}, menu.backButton()), tools),
  );
}

/**
 * What the two screens have in common.
 * @param {Room} room
 * @param {Menu} menu
 */
function common(room, menu) {
  const undo = () => room.send(["undo"]);
  const redo = () => room.send(["redo"]);
  return {
    undoButton: () => [
      button("Undo", undo, { icon: "undo", off: !room.state.canUndo }),
      room.state.canRedo && iconButton("redo", "Redo", redo, { look: "plain.narrow" }),
    ],
    title: () => room.state.title,
    help: () => rules(room.state.rules),
    spoken: () =>
      menu.refusal || `${told(room.state.log.at(-1))} ${room.state.who ?? ""} ${menu.question}`,
    typed: (/** @type {string} */ key) => menu.type(key),
    keys: {
      " ": ["Roll the dice", () => menu.type(" ")],
      Escape: ["Go back a choice", () => menu.back()],
      u: ["Undo", undo],
      r: ["Redo", redo],
    },
  };
}

/**
 * @param {Room} room
 * @returns {Screen}
 */
export function raceScreen(room) {
  const menu = new Menu(room);
  const shared = common(room, menu);
  const correct = () => correctionDialog(room, "race", "Correct the race");

  function view() {
    const { state } = room;
    menu.refresh();
    const tools = [
      shared.undoButton(),
      button("Correct", correct, { icon: "edit" }),
      download(room),
    ];
    const chances = state.horses.map(({ horse, places, value, purse }) =>
      row([silk(horse), ...places.map(percent), `$${value.toFixed(2)}`, dollars(purse)]),
    );
    return h(
      "div.longshot.race",
      {},
      h("h1.unseen", {}, state.title),
      h(
        "div.column.main",
        {},
        track(state, (horse) => menu.tapHorse(horse)),
        turnCard(room, menu, "", tools),
      ),
      h(
        "div.column.side",
        {},
        card("odds", "Chances", table(["Horse", "1st", "2nd", "3rd", "Value", "Purse"], chances)),
        log(state.log),
      ),
    );
  }

  return { ...shared, view };
}

/** @param {{name: string, actions: [number, string[]][]}} solo */
function rivalSheet({ name, actions }) {
  const rows = HORSES.map((horse) =>
    row([silk(horse), ...actions.map(([, texts]) => texts[horse - 1])]),
  );
  return h("div.solo", {}, table([name, ...actions.map(([move]) => `Move ${move}`)], rows));
}

/**
 * @param {Room} room
 * @returns {Screen}
 */
export function gameScreen(room) {
  const menu = new Menu(room);
  const shared = common(room, menu);
  // The sheet on show is that of the last person to act, until another is tapped.
  let [shown, shownAt, advice] = [0, -1, null];
  const correct = (title) => correctionDialog(room, shown, title);
  const advise = () => {
    if (room.state.canAdvise) advice = adviceDialog(room);
  };

  function seats() {
    const { seats: all, player, result } = room.state;
    const entry = ({ name, cash, chance }, at) =>
      h(
        "button.seat",
        {
          type: "button",
          "aria-pressed": at === shown,
          "--chance": chance ?? 0,
          is: { next: at === player && !result },
          onclick() {
            shown = at;
            room.redraw();
          },
        },
        h("bdi", {}, name),
        h("span", {}, dollars(cash)),
        h("small", {}, chance !== null && [percent(chance), h("span", {}, " to win")]),
      );
    return h("div.seats", { role: "group", "aria-label": "Players" }, all.map(entry));
  }

  function tools() {
    const { isTable, canAdvise, canPause, isPaused, result, seats: all } = room.state;
    const again = () =>
      raceDialog(isTable ? "table" : all.at(-1).isRival ? "solo" : "company").catch(complain);
    return [
      result && button("New game", again, { icon: "plus" }),
      !result &&
        canPause &&
        iconButton(
          isPaused ? "play" : "pause",
          isPaused ? "Go on" : "Pause",
          () => room.send(["pause"]),
          { look: "plain" },
        ),
      !result && !canPause && button("Advice", advise, { icon: "hint", off: !canAdvise }),
      shared.undoButton(),
      isTable && button("Correct", () => correct(), { icon: "edit" }),
      (result || !isTable) && download(room),
    ];
  }

  function sheetCard() {
    const { seats: all, player, edition, who, isTable } = room.state;
    const seat = all[shown];
    const onclick = () =>
      toast(`This is the sheet of ${seat.name}. It is the turn of ${who || "nobody"}.`);
    const tappable = (target) =>
      shown === player ? menu.tappable(target) : { type: "button", onclick };
    return h(
      "section.card.paper",
      { "aria-label": `The sheet of ${seat.name}` },
      h(
        "div.top",
        {},
        h("h2", {}, h("bdi", {}, seat.name)),
        h("b.cash", {}, dollars(seat.cash)),
        isTable && download(room),
      ),
      sheet(seat, edition, tappable),
      seat.isRival && rivalSheet(edition.solo),
    );
  }

  function view() {
    const { state } = room;
    menu.refresh();
    const follows =
      state.seats[state.player].isPerson || state.seats.every((each) => !each.isPerson);
    if (shownAt !== state.step && follows) shown = state.player;
    const lanes = track(state, (horse) => menu.tapHorse(horse));
    const ending = state.result && [
      card("result", state.result.verdict, scoreTable(state.result), h("div.tools", {}, tools())),
      chanceGraph(state),
    ];
    return h(
      "div.longshot",
      { is: { over: state.result } },
      h("h1.unseen", {}, state.title),
      h(
        "div.column.main",
        {},
        lanes,
        ending || [turnCard(room, menu, state.who, tools()), sheetCard()],
      ),
      h(
        "div.column.side",
        {},
        state.result
          ? state.review && reviewCard(state.review)
          : [seats(), market(state.horses, (target) => menu.tappable(target))],
        log(state.log),
      ),
    );
  }

  function drawn() {
    const { isTable, log: entries, step } = room.state;
    if (shownAt < 0 && isTable && !entries.length) correct("Enter the starting cards");
    shownAt = step;
    advice?.redraw();
  }

  return { ...shared, view, drawn, keys: { ...shared.keys, a: ["Get advice", advise] } };
}
