// "What might this be?": the songs that the server finds for a melody, each to be checked by ear.
import { button, fill, h, icon } from "./dom.js";
import { clock } from "./format.js";
import { playButton } from "./player.js";

const explanations = {
  no_melody: "No melody could be heard in this recording.",
  empty_library: "There is nothing to compare it with yet. Every solved whistle teaches the server a song.",
};
const verdicts = { sure: "Very likely", fair: "Possible", weak: "Unlikely" };
/** Halfway between the score of a chance fit and that of a confident one. */
const weakScore = 0.5;

export const explain = (error) => explanations[error.code] ?? error.message;
export const fullTitle = ({ title, artist }) => (artist ? `${title} – ${artist}` : title);

/** What was found for a take, by the id of the whistle that it became. */
export const foundBefore = new Map();

/**
 * `ask` fetches the matches, unless they are `known`. With an `offer` of `{ label, done, act }`, each has a button
 * that acts on its title. `onAnswer` gets each answer, or null after a failure.
 */
export function identifier(ask, { offer = null, known = null, onAnswer = (_answer) => {} } = {}) {
  const results = h("div", { "aria-live": "polite" });

  function show({ confident, matches }) {
    const doubt = matches.length ? "No sure match. These come closest:" : "No known song comes close.";
    fill(results,
      h("p.muted", {}, confident ? "The first one is very likely it:" : doubt),
      h("ol.items.matches", {}, matches.map((match, place) => row(match, confident && place === 0, offer))),
    );
  }

  async function run() {
    fill(results, h("p.muted", {}, "Listening…"));
    let answer = null;
    try {
      answer = await ask();
      show(answer);
    } catch (error) {
      fill(results, h("p.muted", {}, explain(error)));
    }
    results.scrollIntoView({ block: "nearest" });
    onAnswer(answer);
  }

  if (known) show(known);
  return h("section.card.identify", {}, button("", [icon("spark"), "What might this be?"], run), results);
}

/** Where a match was found, and how to hear the place. */
function source({ songId, tuneId, whistleId, at }, label) {
  if (songId) return { origin: `A recording, at ${clock(at)}`, ...playButton(`api/songs/${songId}/audio?at=${at}`, label) };
  if (tuneId) return { origin: "From the tunebook", ...playButton(`api/tunes/${tuneId}/audio?at=${at}`, label) };
  const origin = h("a", { href: `#/whistles/${whistleId}` }, "Like a solved whistle");
  return { origin, ...playButton(`api/whistles/${whistleId}/audio`, label, at) };
}

function row(match, isSure, offer) {
  const { score } = match;
  const title = fullTitle(match);
  const aliases = [...new Set((match.others ?? []).map(fullTitle))].filter((other) => other !== title).slice(0, 3);
  const { origin, control, audio } = source(match, title);
  const kind = isSure ? "sure" : score < weakScore ? "weak" : "fair";
  const send = async (pressed) => {
    if ((await offer.act(title)) !== false) pressed.replaceWith(h("span.tag", {}, offer.done));
  };
  return h(`li.${kind}`, {}, control, audio,
    h("div.grow", {}, h("strong", { dir: "auto" }, title), h("small", {}, verdicts[kind], " · ", origin),
      aliases.length > 0 && h("small", { dir: "auto" }, `Also: ${aliases.join(" · ")}`),
    ),
    offer && button(isSure ? ".small.primary" : ".small", offer.label, send),
  );
}
