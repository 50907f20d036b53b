// The screen of a whole game of Long Shot: for the table, or for one seat's phone.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, card, complain, iconButton, percent, row, table, toast } from "../widgets.js";
import { _ } from "../words.js";
import { correctionDialog } from "./correction.js";
import { guideCard, lessonRevealer } from "./guide.js";
import { Menu } from "./menu.js";
import { raceDialog } from "./new-game.js";
import { dollars, HORSES, log, market, silk, track } from "./parts.js";
import { phonesDialog, seatPicker } from "./phones.js";
import { Replay } from "./replay.js";
import { adviceDialog, chanceGraph, reviewCard, scoreTable } from "./review.js";
import { sheet } from "./sheet.js";
import { startingDialog, startingPrompt } from "./starting.js";
import { common, download, mover, turnCard } from "./turn.js";

/**
 * @typedef {import("../types.js").LongshotPageState} State
 * @typedef {import("../server.js").Room<State, import("../types.js").LongshotTableCommand | import("../types.js").LongshotPhoneCommand>} Room
 */

/** After a step, the table takes no tap for longer than the two of a double tap lie apart. */
const SETTLING_MS = 500;

/** @param {import("../types.js").LongshotComponents} edition */
function rivalSheet({ soloName, soloRows }) {
  const rows = HORSES.map((horse) =>
    row([silk(horse), ...soloRows.map(({ actions }) => actions[horse - 1])]),
  );
  return h(
    "div.solo",
    {},
    table([soloName, ...soloRows.map(({ face }) => _("Move {face}", { face }))], rows),
  );
}

/** @param {State} state A phone shows its own, and the table that of the last person to act. */
function sheetToShow({ guest, seats, player }) {
  if (guest) return guest.seat;
  return seats[player].isPerson || seats.every((each) => !each.isPerson) ? player : null;
}

/**
 * @param {Room} room
 * @returns {import("../main.js").Screen}
 */
export function gameScreen(room) {
  const [playing, replay] = [new Menu(room), new Replay(room)];
  const menu = () => (replay.state ? replay.menu : playing);
  const [shared, revealLesson] = [common(room, menu), lessonRevealer()];
  let [shown, shownFor, stamp, settling] = [0, "", null, 0];
  let [dialog, guide, skipsCards, isFirst] = [null, null, false, true];

  const correct = () =>
    correctionDialog(room, room.state.guest?.seat ?? shown, _("Correct the table")).catch(complain);
  const advise = () => {
    if (room.state.canAdvise && !replay.state) dialog = adviceDialog(room);
  };
  const invite = () => {
    dialog = phonesDialog(room);
  };

  /** @param {State} state */
  function seats({ seats: all, player, result, held, guest, isTable }) {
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
        h("bdi", {}, name, held?.includes(at) && icon("phone")),
        h("span", {}, dollars(cash)),
        h("small", {}, chance !== null && [percent(chance), h("span", {}, " ", _("to win"))]),
      );
    const isShared = isTable || held || all.filter(({ isPerson }) => isPerson).length > 1;
    return h(
      "div.seats",
      { role: "group", "aria-label": _("Players") },
      all.map(entry),
      !guest && isShared && button(_("Phones"), invite, { icon: "phone", is: { open: held } }),
    );
  }

  function tools() {
    const { isTable, canAdvise, canPause, isPaused, result, guest, seats: all } = room.state;
    const mode = isTable ? "table" : all.at(-1).isRival ? "solo" : "company";
    const again = () => raceDialog(mode, room.state).catch(complain);
    return [
      result && !guest && button(_("New game"), again, { icon: "plus" }),
      !result &&
        canPause &&
        iconButton(
          isPaused ? "play" : "pause",
          isPaused ? _("Go on") : _("Pause"),
          () => room.send(["pause"]),
          { look: "plain" },
        ),
      !result && !canPause && button(_("Advice"), advise, { icon: "hint", off: !canAdvise }),
      shared.undoButton(),
      isTable && button(_("Correct"), correct, { icon: "edit" }),
      (result || !isTable) && download(room),
    ];
  }

  /** @param {State} state */
  function sheetCard(state) {
    const { seats: all, player, edition, isTable, guest, difficulty } = state;
    const seat = all[shown];
    const names = { name: seat.name, mover: mover(state) };
    const onclick = () =>
      toast(_("This is the sheet of {name}. It is the turn of {mover}.", names));
    const tappable = (target) =>
      shown === player && state.menus.length
        ? menu().tappable(target)
        : { type: "button", onclick };
    return h(
      "section.card.paper",
      { "aria-label": _("The sheet of {name}", names) },
      h(
        "div.top",
        {},
        h("h2", {}, h("bdi", {}, seat.name)),
        h("b.cash", {}, dollars(seat.cash)),
        seat.isRival && h("small.muted", {}, difficulty.label),
        isTable && download(room),
        guest?.seat === shown && button(_("Leave this seat"), () => room.send(["leave"])),
      ),
      sheet(seat, edition, tappable),
      seat.isRival && rivalSheet(edition),
    );
  }

  /** @param {State} state */
  function middle(state) {
    if (replay.state) return [replay.view(), sheetCard(state)];
    if (state.result) {
      const { verdict } = state.result;
      return [
        card("result", verdict, scoreTable(state.result), h("div.tools", {}, tools())),
        chanceGraph(state, (step) => replay.go(step)),
      ];
    }
    const skip = () => {
      skipsCards = true;
      room.redraw();
    };
    const prompt = !skipsCards && startingPrompt(room, skip);
    return [prompt || turnCard(state, playing, tools()), sheetCard(state)];
  }

  /** Notes what has changed since the last drawing. */
  function follow() {
    const { state } = room;
    if (stamp !== null && stamp !== state.stamp) {
      clearTimeout(settling);
      settling = setTimeout(() => {
        settling = 0;
        room.redraw();
      }, SETTLING_MS);
    }
    stamp = state.stamp;
    replay.refresh();
    playing.refresh();
    playing.suggested = state.guide?.step;
    // A lesson stays up while the bot answers.
    if (!(state.isThinking && guide)) guide = state.guide;
    const position = `${replay.state?.stamp ?? stamp} ${state.guest?.seat}`;
    if (shownFor !== position) shown = replay.seat ?? sheetToShow(state) ?? shown;
    [shown, shownFor] = [Math.min(shown, state.seats.length - 1), position];
  }

  function view() {
    follow();
    if (room.state.guest?.seat === null) return seatPicker(room);
    const state = replay.state ?? room.state;
    const lessons = (!replay.state && guide?.lessons) || [];
    const review = state.review && reviewCard(state.review, (step) => replay.retry(step));
    return h(
      "div.longshot",
      {
        is: { over: state.result, settling, replayed: replay.state },
        "data-topics": lessons.map(({ topic }) => topic).join(" "),
      },
      h("h1.unseen", {}, state.title),
      h(
        "div.column.main",
        {},
        track(state, (horse) => menu().tapHorse(horse)),
        middle(state),
      ),
      h(
        "div.column.side",
        {},
        guide && !replay.state && guideCard(guide),
        state.result ? review : [seats(state), market(state, (target) => menu().tappable(target))],
        log(replay?.log ?? room.state.log, replay),
      ),
    );
  }

  function drawn() {
    const { unentered, held, guest, canUndo, canRedo } = room.state;
    if (isFirst && !guest) {
      if (held?.length === 0) invite();
      else if (unentered.length && !canUndo && !canRedo) startingDialog(room).catch(complain);
    }
    isFirst = false;
    dialog?.redraw();
    revealLesson();
    menu().reveal();
    replay.drawn();
  }

  const keys = {
    ...shared.keys,
    a: [_("Get advice"), advise],
    ArrowLeft: [_("Go back a step"), () => replay.move(-1)],
    ArrowRight: [_("Go forward a step"), () => replay.move(1)],
  };
  return { ...shared, view, drawn, keys };
}
