// What was typed into a box's form. The browser keeps it, so a reload or a stray link loses nothing.

import { request } from "../server.js";
import { recall, remember } from "../storage.js";
import { complain } from "../widgets.js";
import { _ } from "../words.js";

/** @typedef {import("../types.js").LongshotBoxDraft} Draft */

export class Typing {
  /** @type {import("../types.js").LongshotBoxState} */
  state;
  /** @type {Draft} */
  #draft;
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {?string} box
   * @param {() => void} redraw
   */
  constructor(box, redraw) {
    this.box = box;
    this.redraw = redraw;
    this.first = box ? [] : [["type", "name", _("My box")]];
  }

  get isEdited() {
    return JSON.stringify(this.#draft.commands) !== JSON.stringify(this.first);
  }

  async open() {
    const fresh = () => this.#take({ box: this.box, source: null, commands: this.first });
    const kept = recall(`box ${this.box ?? ""}`);
    await (kept ? this.#take(JSON.parse(kept)).catch(fresh) : fresh());
  }

  /** @param {Draft["commands"][0] | (() => Draft["commands"][0])} next */
  send(next) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      const command = typeof next === "function" ? next() : next;
      const { commands } = this.#draft;
      const [verb, key] = commands.at(-1) ?? [];
      const isAgain = verb === "type" && command[0] === verb && command[1] === key;
      const all = [...commands.slice(0, isAgain ? -1 : undefined), command];
      const draft = { ...this.#draft, commands: all };
      await this.#take(draft).catch((error) => {
        // A server that is away has refused nothing, and the field still shows the text.
        if (!error.status) this.#keep(draft);
        complain(error);
      });
      // An older state would undo what has been typed since.
      if (!--this.#waiting) this.redraw();
    });
    return this.#queue;
  }

  settled() {
    return this.#queue;
  }

  /** @returns {Promise<string>} The name of the box. */
  async save() {
    const box = await request("box/save", JSON.stringify(this.#draft));
    remember(`box ${this.box ?? ""}`, "");
    return box;
  }

  async discard() {
    remember(`box ${this.box ?? ""}`, "");
    await this.open();
    this.redraw();
  }

  /** @param {Draft} draft */
  async #take(draft) {
    this.state = await request("box/form", JSON.stringify(draft));
    this.#keep({ ...draft, source: this.state.source });
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.#draft = draft;
    remember(`box ${this.box ?? ""}`, this.isEdited ? JSON.stringify(this.#draft) : "");
  }
}
