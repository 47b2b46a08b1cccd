// "What might this be?": the songs that the server finds for a melody, each to be checked by ear.
import { action, button, fill, h, icon } from "./dom.js";
import { clock } from "./format.js";
import { lookUp } from "./links.js";
import { notIt } from "./parts.js";
import { playButton } from "./player.js";

const explanations = {
  no_melody: "No melody could be heard in this recording.",
  empty_library: "There is nothing to compare it with yet. Every solved whistle teaches the server a song.",
};
/** A match with less than one chance in twenty is not worth a listen. */
const weakScore = 0.05;
const advice = "Ten seconds of the chorus tell most, and so do a few words. The server names only songs that it has, but a person may know it.";
const outdated = " Some songs are not recognised when played until the server’s owner runs “whistle songs update”.";

export const explain = (error) => explanations[error.code] ?? error.message;
export const fullTitle = ({ title, artist }) => (artist ? `${title} – ${artist}` : title);

/** What was found for a take, by the id of the whistle that it became. */
export const foundBefore = new Map();

/**
 * `ask` fetches the matches for some clues, unless they are `known`. With an `offer` of `{ label, note, done, act, mayReject, reject }`,
 * each has buttons that act on its title, and the `note` says what comes of that. Without `reject`, titles gather in `rejected`.
 * `onAnswer` gets each answer, or null after a failure. One that goes `byWords` opens with the fields for them.
 */
export function identifier(ask, { offer = null, known = null, rejected = [], byWords = false, onAnswer = (_answer) => {} } = {}) {
  const results = h("div", { "aria-live": "polite" });
  const start = button("", [icon("spark"), "What might this be?"], run);
  const form = clueForm(run, byWords);
  const more = h("details.clues", { open: byWords, hidden: !byWords }, h("summary", {}, "Words, artist or years"), form);

  function clues() {
    const typed = [...new FormData(form)].map((pair) => pair.map(String)).filter(([, value]) => value.trim());
    return new URLSearchParams([["limit", "5"], ...typed, ...rejected.map((title) => ["not", title])]);
  }

  /** A stored whistle keeps its own rejections. */
  async function reject(title) {
    if (offer.reject) await offer.reject(title);
    else rejected.push(title);
    await run();
  }

  function show({ confident, matches, outdatedSongs }) {
    const likely = matches.filter(({ score }, place) => score >= weakScore || (confident && place === 0));
    const doubt = likely.length ? "No sure match. These come closest:" : "No known song comes close.";
    start.remove();
    more.hidden &&= confident;
    fill(results,
      h("p.muted", {}, confident ? "That’s very likely it:" : doubt),
      h("ol.items.matches", {}, likely.map((match, place) => row(match, confident && place === 0, offer, reject))),
      offer?.note && likely.length > 0 && h("p", {}, h("small", {}, offer.note)),
      !confident && h("small", {}, advice, outdatedSongs > 0 && outdated),
    );
  }

  async function run() {
    fill(results, h("p.muted", {}, "Listening…"));
    let answer = null;
    try {
      answer = await ask(clues());
      show(answer);
    } catch (error) {
      fill(results, h("p.muted", {}, explain(error)));
      if (!byWords) results.before(start);
    }
    results.scrollIntoView({ block: "nearest" });
    onAnswer(answer);
  }

  const section = h("section.card.identify", {}, !byWords && start, results, more);
  if (known) show(known);
  return section;
}

function clueForm(run, needsWords) {
  const field = (name, label, more = {}) =>
    h("input.grow", { name, placeholder: label, "aria-label": label, dir: "auto", autocomplete: "off", ...more });
  return h("form.fields", { onsubmit: action(run) },
    h("div.row", {}, field("words", "Words you remember", { required: needsWords }), h("button", {}, "Find")),
    h("div.row", {}, field("artist", "Artist"), field("year", "Years", { placeholder: "1980-1989" })),
  );
}

/** Where a match was found, and how to hear the place. */
function source({ songId, tuneId, whistleId, at }, label) {
  if (songId) return { origin: `A song, at ${clock(at)}`, ...playButton(`api/songs/${songId}/audio?at=${at}`, label) };
  if (tuneId) return { origin: "From the tunebook", ...playButton(`api/tunes/${tuneId}/audio?at=${at}`, label) };
  const origin = h("a", { href: `#/whistles/${whistleId}` }, "Like a solved whistle");
  return { origin, ...playButton(`api/whistles/${whistleId}/audio`, label, at) };
}

function row(match, isSure, offer, reject) {
  const title = fullTitle(match);
  const aliases = [...new Set(match.others.map(fullTitle))].filter((other) => other !== title).slice(0, 3);
  const { origin, control, audio } = source(match, title);
  const send = async (pressed) => {
    if ((await offer.act(title)) !== false) pressed.replaceWith(h("span.tag", {}, offer.done));
  };
  return h(isSure ? "li.sure" : "li", {}, control, audio,
    h("div.grow", {}, h("strong", { dir: "auto" }, title),
      match.line && h("q", { dir: "auto" }, match.line),
      h("small", {}, match.by.length > 0 && `By ${match.by.join(" and ")} · `, origin, !match.songId && [" · ", lookUp(title)]),
      aliases.length > 0 && h("small", { dir: "auto" }, `Also: ${aliases.join(" · ")}`),
    ),
    offer && button(isSure ? ".small.primary" : ".small", offer.label, send),
    offer?.mayReject && notIt(title, () => reject(title)),
  );
}
