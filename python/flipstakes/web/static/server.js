// Talks to the server: single requests, and the live state of one game.

import { complain } from "./widgets.js";
import { _, language } from "./words.js";

const SOONEST_RETRY_MS = 250;
const LATEST_RETRY_MS = 4000;

/** A phone that has joined a game of Long Shot can reach nothing else. */
export const isGuest = location.hash.startsWith("#/seat/");

/** A phone that was not listening when the table shut its port cannot be told so. */
const silence = () =>
  isGuest
    ? _("The table does not answer. It may have closed this game to phones.")
    : _("The server does not answer. Is flipstakes web still running?");

/** @type {(path: string) => string} The server answers in the page's language. */
export const api = (path) => `/api/${path}${path.includes("?") ? "&" : "?"}lang=${language}`;

/**
 * Throws an error that can be shown as it is, with the `status` of the answer if there was one.
 * @param {string} path
 * @param {BodyInit} [body]
 */
export async function request(path, body) {
  // A short command outlives its page, so a reload cannot lose it. Browsers allow that only 64 kB.
  const keepalive = typeof body === "string" && body.length < 16000;
  const options = body === undefined ? {} : { method: "POST", body, keepalive };
  const response = await fetch(api(path), options).catch(() => {
    throw new Error(silence());
  });
  if (response.ok) return response.json();
  const reason = (await response.text()) || response.statusText;
  throw Object.assign(new Error(reason), { status: response.status });
}

/** @type {(place: import("./types.js").Place) => string} */
export const address = ({ kind, name }) => `#/${kind}/${encodeURIComponent(name)}`;

/**
 * Begins a game, and goes to it.
 * @param {string} kind
 * @param {object} options
 */
export async function begin(kind, options) {
  location.hash = address(await request(kind, JSON.stringify(options)));
}

/**
 * One game. While it is open the server thinks, and sends each new state.
 * @template State, Command
 */
export class Room {
  /** @type {State} */
  state = null;
  /** Why the game is not saved, or its computer has stopped. */
  problem = "";
  /** Why the state may be out of date. */
  trouble = "";
  /** How many commands have yet to be answered. */
  waiting = 0;
  #version = 0;
  #events = null;
  #timer = 0;
  #delay = SOONEST_RETRY_MS;
  #queue = Promise.resolve();
  #isClosed = false;

  /**
   * @param {string} path Its kind and name.
   * @param {() => void} redraw
   */
  constructor(path, redraw) {
    this.path = path;
    this.redraw = redraw;
  }

  /** An event stream cannot tell why it is refused, so an ordinary request goes first. */
  async connect() {
    this.#hangUp();
    try {
      this.#take(await request(this.path));
      this.#listen();
    } catch (error) {
      this.#report(error.message);
      if (error.status !== 404 && error.status !== 422) this.#later(() => this.connect());
    }
  }

  close() {
    this.#isClosed = true;
    this.#hangUp();
  }

  /**
   * Commands go in order. One that is a function is made from the state that its turn finds.
   * @param {Command | ((state: State) => ?Command)} command
   */
  ask(command) {
    const answered = this.#queue.then(async () => {
      try {
        const words = typeof command === "function" ? command(this.state) : command;
        if (words) this.#take(await request(this.path, JSON.stringify(words)));
        if (words && !this.#events) this.#listen();
      } finally {
        this.waiting--;
      }
    });
    this.waiting++;
    this.#queue = answered.catch(() => {});
    return answered;
  }

  /** @type {Room["ask"]} As `ask`, but it shows a refusal itself. */
  send(command) {
    return this.ask(command).catch(complain);
  }

  #listen() {
    this.#hangUp();
    if (this.#isClosed) return;
    let hasHeard = false;
    this.#events = new EventSource(api(`${this.path}/events`));
    this.#events.onmessage = (event) => {
      [hasHeard, this.#delay] = [true, SOONEST_RETRY_MS];
      this.#take(JSON.parse(event.data));
    };
    this.#events.onerror = () => this.#later(() => (hasHeard ? this.#listen() : this.connect()));
    this.#events.addEventListener("stopped", ({ data }) => {
      this.#hangUp();
      this.#report(
        data || _("The server has stopped. Start flipstakes web again to go on from here."),
      );
    });
  }

  /** @param {() => void} retry */
  #later(retry) {
    this.#hangUp();
    if (!this.#isClosed) this.#timer = setTimeout(retry, this.#delay);
    this.#delay = Math.min(2 * this.#delay, LATEST_RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#events?.close();
    this.#events = null;
  }

  /** @param {import("./types.js").Update} update The stream and an answer may overtake each other. */
  #take({ version, problem, state }) {
    if (version <= this.#version && !this.trouble) return;
    [this.#version, this.problem, this.state] = [version, problem, state];
    this.#report("");
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = trouble;
    if (!this.#isClosed) this.redraw();
  }
}
