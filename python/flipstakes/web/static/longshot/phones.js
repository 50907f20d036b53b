// A seat on each phone: the table's invitation, and a phone's choice of its seat.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { request } from "../server.js";
import { button, choice, complain, openDialog } from "../widgets.js";
import { _, pgettext } from "../words.js";

/** @typedef {import("./game.js").Room} Room */

/** Scanners need so many blank modules around a code. */
const MARGIN = 4;
export const PHONES_NOTE = _(
  "This opens a port of this machine to your network, until you close it or stop the server. Whoever has the code can reach this game, and no other.",
);

/** @param {string[]} rows */
function qrCode(rows) {
  const modules = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * MARGIN;
  return h(
    "svg.qr",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": _("The QR code for joining") },
    h("path", { d: modules.join("") }),
  );
}

/**
 * It must be redrawn with the screen. Nothing is opened to the network until its button is pressed.
 * @param {Room} room
 */
export function phonesDialog(room) {
  /** @type {?import("../types.js").Invitation} */
  let invitation = null;
  let chosen = 0;
  const invite = () =>
    request(`${room.path}/phones`, "").then((answer) => {
      invitation = answer;
      dialog.redraw();
    }, complain);

  function seat({ name, isPerson }, at) {
    const isHeld = room.state.held.includes(at);
    const props = { "aria-label": _("Free the seat of {name}", { name }) };
    return (
      isPerson &&
      h(
        "li",
        { is: { held: isHeld } },
        icon(isHeld ? "phone" : "person"),
        h(
          "span",
          {},
          h("b", {}, h("bdi", {}, name)),
          h("small", {}, isHeld ? _("On a phone") : _("Played here until a phone takes it")),
        ),
        isHeld && button(_("Free the seat"), () => room.send(["release", at]), props),
      )
    );
  }

  const offer = () => [
    h("p", {}, _("Each player scans a code, takes a seat, and plays it on their own phone.")),
    h("p.muted", {}, PHONES_NOTE),
    h("div.actions", {}, button(_("Let phones join"), invite, { look: "primary" })),
  ];

  const dialog = openDialog(_("Phones"), ({ attempt, close, redraw }) => {
    if (!room.state.held) return offer();
    if (!invitation) return null;
    const { links, isOnNetwork } = invitation;
    const { address, code } = links[chosen] ?? links[0];
    const hosts = links.map((link, at) => [at, h("code", {}, new URL(link.address).hostname)]);
    const choose = (at) => {
      chosen = at;
      redraw();
    };
    return [
      isOnNetwork
        ? h("p", {}, _("Scan this with a phone on the same Wi-Fi."))
        : h("p.warning", {}, _("This machine is on no network, so no phone can reach it.")),
      h("div.invitation", {}, qrCode(code), h("code.address", { translate: "no" }, address)),
      links.length > 1 && choice(_("If it does not open, try another"), hosts, chosen, choose),
      h("ul.claims", {}, room.state.seats.map(seat)),
      h("p.muted", {}, _("This screen can play any seat. If a phone is lost, free its seat.")),
      h(
        "div.actions",
        {},
        button(_("Close to phones"), () => attempt(() => request(`${room.path}/no-phones`, ""))),
        button(pgettext("dialog", "Done"), close, { look: "primary" }),
      ),
    ];
  });
  if (room.state.held) invite();
  return dialog;
}

/** @param {Room} room */
export function seatPicker(room) {
  const { seats, held } = room.state;
  const entry = ({ name, isPerson }, at) =>
    isPerson &&
    h(
      "button.way",
      {
        type: "button",
        is: { taken: held?.includes(at) },
        onclick: () => room.waiting || room.send(["claim", at]),
      },
      icon(held?.includes(at) ? "phone" : "person"),
      h(
        "span",
        {},
        h("b", {}, h("bdi", {}, name)),
        h("small", {}, held?.includes(at) ? _("On another phone") : _("Take this seat")),
      ),
    );
  return h(
    "section.card.picker",
    {},
    h("h1", {}, _("Who are you?")),
    h("div.ways", {}, seats.map(entry)),
    h("p.muted", {}, _("Is your seat on a lost phone? Free it at the table, under Phones.")),
  );
}
