// Shows the screen that the address names, and passes it the keys.

import { keyOf } from "../shared/keys.js";
import { h, render } from "./dom.js";
import { homeScreen } from "./home.js";
import { icon } from "./icons.js";
import { boxScreen } from "./longshot/box.js";
import { gameScreen } from "./longshot/game.js";
import { raceDialog } from "./longshot/new-game.js";
import { raceScreen } from "./longshot/race.js";
import { openingDialog, takePastesAndDrops } from "./opening.js";
import { editorScreen } from "./othello/editor.js";
import { learnScreen } from "./othello/learn.js";
import { newGameDialog } from "./othello/new-game.js";
import { playScreen } from "./othello/play.js";
import { practiceScreen } from "./othello/practice.js";
import { studyScreen } from "./othello/study.js";
import { address, isGuest, Room, request } from "./server.js";
import { recall, remember } from "./storage.js";
import { button, complain, iconButton, openDialog, row, table, toast } from "./widgets.js";
import { _, language, languages, pgettext, switchLanguage } from "./words.js";

/**
 * @typedef {object} Screen
 * @property {() => string} title
 * @property {() => import("./dom.js").Child} view
 * @property {() => string} [spoken] What a screen reader says, whenever it changes.
 * @property {() => void} [drawn]
 * @property {Record<string, [string, () => unknown]>} [keys] What each does, in words and in deed.
 * @property {(key: string) => void} [typed] Gets any other key.
 * @property {() => import("./dom.js").Child} [help]
 */

const GAMES = {
  othello: playScreen,
  study: studyScreen,
  practice: practiceScreen,
  longshot: gameScreen,
  seat: gameScreen,
  race: raceScreen,
};
const SCREENS = new Map(
  Object.entries({ setup: editorScreen, box: boxScreen, learn: learnScreen }),
);
const KEY_NAMES = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  " ": "Space",
  Escape: "Esc",
};

const byId = (id) => document.getElementById(id);

/** @type {?Screen} */
let screen = null;
/** @type {?Room} */
let room = null;

/** @param {string} message */
const notice = (message) =>
  h(
    "div.notice",
    {},
    h("h1", {}, message),
    !isGuest && h("a.button.primary", { href: "#/" }, _("All games")),
  );

function redraw() {
  const problem = room?.state && [room.problem, room.trouble].filter(Boolean).join(" ");
  const retry = room?.trouble && button(_("Reconnect"), () => room.connect());
  render(byId("banner"), problem && h("p", {}, problem, retry));
  if (!screen || (room && !room.state)) {
    return render(byId("screen"), room?.trouble && notice(room.trouble));
  }
  const hadFocus = byId("screen").contains(document.activeElement);
  render(byId("screen"), screen.view());
  if (hadFocus && document.activeElement === document.body) {
    (document.querySelector("[data-focus]") ?? byId("screen")).focus({ preventScroll: true });
  }
  render(byId("spoken"), screen.spoken?.());
  document.title = `${screen.title()} · Flipstakes`;
  screen.drawn?.();
}

async function route() {
  const { hash } = location;
  const [path, search] = hash.slice(2).split("?");
  const [kind, name] = path.split("/");
  const given = Object.fromEntries(new URLSearchParams(search));
  room?.close();
  [room, screen] = [null, null];
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  redraw();
  scrollTo(0, 0);
  byId("screen").focus({ preventScroll: true });
  if (Object.hasOwn(GAMES, kind) && name) {
    room = new Room(`${kind}/${encodeURIComponent(decodeURIComponent(name))}`, redraw);
    screen = GAMES[kind](room);
    await room.connect();
  } else if (kind === "analyse") {
    location.replace(
      address(await request("study", JSON.stringify({ moves: given.moves, start: given.start }))),
    );
  } else {
    const shown = await (SCREENS.get(kind) ?? homeScreen)(redraw, given);
    if (location.hash === hash) screen = shown;
    redraw();
  }
}

const follow = () => route().catch((error) => render(byId("screen"), notice(error.message)));

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const key = keyOf(event);
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  const isTaken = event.target.closest("input, textarea, select, dialog");
  const presses = key === " " && event.target.closest("button, a, summary");
  if (isForBrowser || isTaken || presses || !screen || (room && !room.state)) return;
  const action = key === "?" ? showHelp : screen.keys?.[key]?.[1];
  if (!action) return screen.typed?.(key);
  event.preventDefault();
  action();
}

function showHelp() {
  const keys = Object.entries(screen?.keys ?? {}).map(([key, [words]]) =>
    row([words, h("kbd", {}, KEY_NAMES[key] ?? key)]),
  );
  openDialog(
    _("Help"),
    () => [
      screen?.help?.(),
      !isGuest &&
        h("p", {}, _("Every step is saved. Paste a game or drop its file anywhere to open it.")),
      keys.length > 0 && table([pgettext("keys", "To"), pgettext("keys", "Press")], keys),
    ],
    "wide",
  );
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const { style } = document.documentElement;
  const wanted = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = wanted === system ? "" : wanted;
  remember("theme", style.colorScheme);
}

function languageSwitch() {
  const option = (code) =>
    h(
      "option",
      { value: code, lang: code },
      new Intl.DisplayNames(code, { type: "language" }).of(code),
    );
  const props = {
    "aria-label": _("Language"),
    title: _("Language"),
    value: language,
    onchange: ({ target }) => switchLanguage(target.value),
  };
  return h(
    "span.button.bare.language",
    {},
    icon("globe"),
    h("select", props, languages.map(option)),
  );
}

// The token is in a cookie by now, and an address without it is safe to show.
const query = new URLSearchParams(location.search).has("lang") ? `?lang=${language}` : "";
history.replaceState(null, "", `/${query}${location.hash}`);
document.documentElement.lang = language;
document.documentElement.style.colorScheme = recall("theme") ?? "";
render(
  byId("top"),
  h(
    "a.brand",
    { href: isGuest ? null : "#/" },
    h("img", { src: "/static/icon.svg", alt: "" }),
    "Flipstakes",
  ),
  h(
    "nav",
    { "aria-label": pgettext("menu", "Begin") },
    !isGuest && [
      button(_("Play Othello"), () => newGameDialog().catch(complain), { look: "bare" }),
      h("a.button.bare", { href: "#/analyse" }, _("Analysis board")),
      button(_("Play Long Shot"), () => raceDialog("company").catch(complain), { look: "bare" }),
    ],
  ),
  !isGuest && iconButton("open", _("Open a game"), openingDialog),
  languageSwitch(),
  iconButton("theme", _("Switch between light and dark"), switchTheme),
  iconButton("help", _("Help"), showHelp),
);
byId("toast").onclick = () => toast("");
if (!isGuest) takePastesAndDrops();
addEventListener("keydown", takeKey);
addEventListener("hashchange", follow);
addEventListener("focus", () => room?.trouble && room.connect());
// A page that the browser keeps for its Back button must not keep a search going.
addEventListener("pagehide", () => room?.close());
addEventListener("pageshow", (event) => event.persisted && follow());
follow();
