// Shows the screen that the address names, and passes it the keys.

import { h, render } from "./dom.js";
import { homeScreen } from "./home.js";
import { gameScreen, raceScreen } from "./longshot/game.js";
import { raceDialog } from "./longshot/new-game.js";
import { openingDialog, takePastesAndDrops } from "./opening.js";
import { editorScreen } from "./othello/editor.js";
import { newGameDialog } from "./othello/new-game.js";
import { playScreen } from "./othello/play.js";
import { studyScreen } from "./othello/study.js";
import { address, Room, request } from "./server.js";
import { button, complain, iconButton, openDialog, row, table, toast } from "./widgets.js";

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

const GAMES = { othello: playScreen, study: studyScreen, longshot: gameScreen, race: raceScreen };
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

const byId = (id) => document.getElementById(id);

/** @type {?Screen} */
let screen = null;
/** @type {?Room} */
let room = null;

/** @param {string} message */
const notice = (message) =>
  h("div.notice", {}, h("h1", {}, message), h("a.button.primary", { href: "#/" }, "All games"));

function redraw() {
  const problem = room?.state && [room.state.problem, room.trouble].filter(Boolean).join(" ");
  const retry = room?.trouble && button("Reconnect", () => room.connect());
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
  const [path, query] = hash.slice(2).split("?");
  const [kind, name] = path.split("/");
  const given = Object.fromEntries(new URLSearchParams(query));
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
    location.replace(address(await request("study", JSON.stringify(given))));
  } else {
    const shown = await (kind === "setup" ? editorScreen : homeScreen)(redraw, given);
    if (location.hash === hash) screen = shown;
    redraw();
  }
}

const follow = () => route().catch((error) => render(byId("screen"), notice(error.message)));

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  const isTaken = event.target.closest("input, textarea, select, dialog");
  const presses = event.key === " " && event.target.closest("button, a, summary");
  if (isForBrowser || isTaken || presses || !screen || (room && !room.state)) return;
  const action = event.key === "?" ? showHelp : screen.keys?.[event.key]?.[1];
  if (!action) return screen.typed?.(event.key);
  event.preventDefault();
  action();
}

function showHelp() {
  const keys = Object.entries(screen?.keys ?? {}).map(([key, [words]]) =>
    row([words, h("kbd", {}, KEY_NAMES[key] ?? key)]),
  );
  openDialog(
    "Help",
    () => [
      screen?.help?.(),
      h("p", {}, "Every step is saved. Paste a game or drop its file anywhere to open it."),
      keys.length > 0 && table(["To", "Press"], keys),
    ],
    "wide",
  );
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (localStorage.theme || system) === "dark" ? "light" : "dark";
  localStorage.theme = wanted === system ? "" : wanted;
  document.documentElement.style.colorScheme = localStorage.theme;
}

// The token is in a cookie by now, and an address without it is safe to show.
history.replaceState(null, "", `/${location.hash}`);
document.documentElement.style.colorScheme = localStorage.theme ?? "";
render(
  byId("top"),
  h("a.brand", { href: "#/" }, h("img", { src: "/static/icon.svg", alt: "" }), "Flipstakes"),
  h(
    "nav",
    { "aria-label": "Begin" },
    button("Play Othello", () => newGameDialog().catch(complain), { look: "bare" }),
    h("a.button.bare", { href: "#/analyse" }, "Analysis board"),
    button("Play Long Shot", () => raceDialog("company").catch(complain), { look: "bare" }),
  ),
  iconButton("open", "Open a game", openingDialog),
  iconButton("theme", "Switch between light and dark", switchTheme),
  iconButton("help", "Help", showHelp),
);
byId("toast").onclick = () => toast("");
takePastesAndDrops();
addEventListener("keydown", takeKey);
addEventListener("hashchange", follow);
addEventListener("focus", () => room?.trouble && room.connect());
// A page that the browser keeps for its Back button must not keep a search going.
addEventListener("pagehide", () => room?.close());
addEventListener("pageshow", (event) => event.persisted && follow());
follow();
