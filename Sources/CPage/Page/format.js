import { h } from "./dom.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const spans = [
  ["year", 31_557_600], ["month", 2_629_800], ["week", 604_800], ["day", 86_400], ["hour", 3600], ["minute", 60],
];
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

export const number = (value) => value.toLocaleString("en");

/** `1 whistle`, `2 whistles` */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** `1:05` */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** The server's messages are lower-case causes. */
export const sentence = (cause) => `${cause[0].toUpperCase()}${cause.slice(1)}.`;

/** A notification in full: that of a new whistle goes on to say who posted it, and what they wrote. */
export const summary = ({ kind, message, author, text }) =>
  kind === "whistle" ? `${message} ${text ? `${author} wrote “${text}”.` : `It is from ${author}.`}` : message;

/** `3 hours ago`, with the exact time as its tooltip. */
export function when(iso) {
  const date = new Date(iso);
  const age = (Date.now() - date.getTime()) / 1000;
  const [unit, span] = spans.find(([, seconds]) => age >= seconds) ?? [];
  const text = unit ? relative.format(-Math.floor(age / span), unit) : "just now";
  return h("time", { datetime: iso, title: date.toLocaleString() }, text);
}

/** Someone's initial on a colour of their own. */
export function avatar(name) {
  const letters = [...name];
  const element = h("span.avatar", { "aria-hidden": "true" }, letters[0].toUpperCase());
  element.style.setProperty("--hue", letters.reduce((hue, letter) => (hue * 37 + letter.codePointAt(0)) % 360, 0));
  return element;
}
