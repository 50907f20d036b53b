// Match my box: the form of an edition. The server reads every field, and says which is wrong.

import { h } from "../dom.js";
import { request } from "../server.js";
import { button, card, openDialog, segments, toast } from "../widgets.js";
import { _ } from "../words.js";
import { boxRow, control } from "./box-fields.js";
import { Typing } from "./box-typing.js";
import { HORSES, silk } from "./parts.js";

/** @type {(rows: import("../types.js").LongshotBoxRow[]) => boolean} */
const hasGuess = (rows) => rows.some(({ fields }) => fields.some(({ isGuess }) => isGuess));

/**
 * @param {() => void} redraw
 * @param {{name?: string}} given An empty name begins a new box, and none opens the latest.
 * @returns {Promise<import("../main.js").Screen>}
 */
export async function boxScreen(redraw, given) {
  let { boxes } = await request("longshot");
  let typing = new Typing(
    (given.name ?? boxes.find(({ sets }) => sets.length).name) || null,
    redraw,
  );
  let [shown, horse, failure, isSaving] = ["track", 1, "", false];
  await typing.open();

  /** @param {() => unknown} change */
  const changing = (change) => (value) => {
    change(value);
    redraw();
  };

  function showProblem() {
    const { problem, parts } = typing.state;
    for (const part of parts) {
      const row = part.rows.find(({ fields }) => fields.some(({ key }) => key === problem.key));
      if (row) [shown, horse] = [part.name, row.horse ?? horse];
    }
    redraw();
    document.querySelector("[aria-invalid=true]")?.focus();
  }

  async function save() {
    await typing.settled();
    if (typing.state.problem) return showProblem();
    if (isSaving) return;
    [isSaving, failure] = [true, ""];
    try {
      const saved = new Typing(await typing.save(), redraw);
      await saved.open();
      [typing, { boxes }] = [saved, await request("longshot")];
      history.replaceState(null, "", `#/box?${new URLSearchParams({ name: saved.box })}`);
      toast(_("Saved. New games now use this box."));
    } catch (error) {
      failure = error.message;
    }
    isSaving = false;
    redraw();
  }

  function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([typing.state.edited]));
    link.download = `${typing.box ?? "my-box"}.toml`;
    link.click();
  }

  function chooser() {
    const onchange = ({ target }) => {
      location.hash = `#/box?${new URLSearchParams({ name: target.value })}`;
    };
    const option = ({ name, label }) =>
      h("option", { value: name ?? "" }, name ? label : _("A new box"));
    const props = { "aria-label": _("Box"), value: typing.box ?? "", onchange };
    return boxes.length > 1 && h("select", props, boxes.map(option));
  }

  function cards(rows) {
    const tab = (each) => [
      each,
      [
        silk(each),
        hasGuess(rows.filter((row) => row.horse === each)) && h("i.guess-mark", {}, "?"),
      ],
    ];
    const choose = changing((chosen) => {
      horse = chosen;
    });
    return [
      segments(_("Horse"), HORSES.map(tab), horse, choose),
      h(
        "div.box-rows",
        {},
        rows.filter((row) => row.horse === horse).map((row) => boxRow(row, typing)),
      ),
      h(
        "div.actions.start",
        {},
        button(
          _("Add a card for horse {horse}", { horse }),
          () => typing.send(["addcard", horse]),
          {
            icon: "plus",
          },
        ),
      ),
    ];
  }

  function view() {
    const { name, parts, problem, path, edited } = typing.state;
    const { rows } = parts.find((part) => part.name === shown);
    const tab = (part) => [
      part.name,
      [part.title, hasGuess(part.rows) && h("i.guess-mark", {}, "?")],
    ];
    const show = changing((chosen) => {
      shown = chosen;
    });
    const trouble = problem?.text ?? failure;
    return h(
      "div.my-box",
      {},
      card(
        "about",
        null,
        h("div.top", {}, h("h1", {}, _("Match my box")), chooser()),
        h(
          "p",
          {},
          _(
            "We have never seen the box, so each value that is marked ? is only our guess. Change it, or confirm it.",
          ),
        ),
        h("label.field", {}, h("span", {}, name.label), control(name, typing)),
        problem?.key === "name" && h("p.warning", {}, problem.text),
        path && h("small.muted", {}, h("code", {}, path)),
      ),
      segments(_("Part of the box"), parts.map(tab), shown, show),
      shown === "cards"
        ? cards(rows)
        : h(
            "div.box-rows",
            { key: shown },
            rows.map((row) => boxRow(row, typing)),
          ),
      h(
        "div.card.saving",
        {},
        h("p.warning", { role: "alert" }, trouble),
        typing.isEdited && button(_("Discard changes"), () => confirmDiscard(typing)),
        !problem && button(_("Download"), download, { icon: "download", off: !edited }),
        button(_("Save"), save, { look: "primary" }),
      ),
    );
  }

  return { title: () => _("Match my box"), view };
}

/** @param {Typing} typing */
function confirmDiscard(typing) {
  openDialog(_("Discard changes"), ({ attempt, close }) => [
    h("p", {}, _("All that you changed since the last save will be lost.")),
    h(
      "div.actions",
      {},
      button(_("Cancel"), close),
      button(_("Discard changes"), () => attempt(() => typing.discard()), { look: "primary" }),
    ),
  ]);
}
