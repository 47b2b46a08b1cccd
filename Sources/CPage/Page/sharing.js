// Passing links on.
import { api } from "./api.js";
import { button, drawing, fill, h, toast } from "./dom.js";

/** The light modules around a QR code. */
const margin = 4;

/** Browsers keep sharing and the clipboard for HTTPS and localhost. */
export async function passOn(url) {
  if (navigator.share) return navigator.share({ title: "What’s that tune?", url }).catch(() => {});
  if (!navigator.clipboard) return prompt("Copy the link:", url);
  await navigator.clipboard.writeText(url);
  toast("The link is copied.");
}

/** A link that was just made, and a button for it: a browser shares only in direct answer to a tap. */
const newLink = (url) =>
  h("div.row", {},
    h("input.grow", { readonly: true, value: url, "aria-label": "The link", onfocus: ({ target }) => target.select() }),
    button(".primary", navigator.share ? "Send" : "Copy", () => passOn(url)),
  );

function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 2 * margin;
  return drawing("qr", `${-margin} ${-margin} ${size} ${size}`, squares.join(""));
}

export const signInLink = ({ name, url, qr }) => [
  h("p.note", {}, "This link is for ", h("bdi", {}, name), " alone. It works once, and is not shown again."),
  newLink(url),
  qr ? qrCode(qr) : h("p.muted", {}, "A QR code of it needs libqrencode on the server."),
];

/** Makes a guest link to the whistle at `path`, and shows it in `place`. */
export async function shareWithGuests(path, place) {
  const { url } = await api("POST", `${path}/links`);
  async function revoke() {
    await api("DELETE", `${path}/links`);
    fill(place);
    toast("No guest link opens this whistle any more.");
  }
  fill(place, h("div.stack.sharing", {},
    h("p.muted", {}, "Anyone with this link can listen and guess. It opens nothing else."),
    newLink(url),
    h("div.row.tools", {}, button(".plain.danger", "End all its guest links", revoke)),
  ));
  place.querySelector("button").focus();
}
