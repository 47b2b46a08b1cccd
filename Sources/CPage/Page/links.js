// Web addresses in what people wrote. Only http and https become links, and a link shows where it leads.
import { h } from "./dom.js";

/** It ends at a space, a quote, and any unseen character that could disguise it. */
const address = /(\bhttps?:\/\/[^\s<>"“”\p{Cc}\p{Cf}]+)/iu;
const occurrences = (text, character) => text.split(character).length - 1;

/** Without the punctuation of the sentence around it. A bracket that it opened itself is its own. */
function trimmed(text) {
  let spare = occurrences(text, ")") - occurrences(text, "(");
  let end = text.length;
  while (".,;:!?'’]…".includes(text[end - 1]) || (text[end - 1] === ")" && spare-- > 0)) end -= 1;
  return text.slice(0, end);
}

function link(text) {
  const shown = trimmed(text);
  try {
    const { href, username } = new URL(shown);
    // In https://bank.example@other.example, the first name is a decoy.
    if (username) return text;
    const anchor = h("a", { href, target: "_blank", rel: "noopener noreferrer nofollow", dir: "ltr" }, shown);
    return [anchor, text.slice(shown.length)];
  } catch {
    return text;
  }
}

/** The text as children for an element. */
export const linked = (text) => text.split(address).map((part, index) => (index % 2 ? link(part) : part));

/** For a title that is known only as text. */
export const lookUp = (title) =>
  h("a.lookup", { href: `https://duckduckgo.com/?${new URLSearchParams({ q: title })}`, target: "_blank", rel: "noopener noreferrer" },
    "Look up",
  );

/** A guess as a first draft of the song's title. */
export function tidied(text) {
  const words = text.split(address).filter((_, index) => index % 2 === 0).join(" ").replace(/\s+/g, " ");
  return words.replace(/\?{2,}/g, "").trim() || text;
}
