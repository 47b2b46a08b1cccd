// "What might this be?": the songs that the server finds for a melody, each to be checked by ear.
import { button, fill, h, icon } from "./dom.js";
import { playButton } from "./player.js";

const explanations = {
  no_melody: "No melody could be heard in this recording.",
  empty_library: "There is nothing to compare it with yet. Every solved whistle teaches the server a song.",
};

/** `ask` fetches the matches. With `suggest`, each can be made a suggestion. */
export function identifier(ask, suggest) {
  const results = h("div", { "aria-live": "polite" });

  async function run() {
    fill(results, h("p.muted", {}, "Listening…"));
    try {
      const { confident, matches } = await ask();
      const doubt = matches.length ? "No sure match. These come closest:" : "No known song comes close.";
      fill(results,
        h("p.muted", {}, confident ? "The first one is very likely it:" : doubt),
        h("ol.items.matches", {}, matches.map((match, place) => row(match, confident && place === 0, suggest))),
      );
    } catch (error) {
      fill(results, h("p.muted", {}, explanations[error.code] ?? error.message));
    }
    results.scrollIntoView({ block: "center" });
  }

  return h("section.card.identify", {}, button("", [icon("spark"), "What might this be?"], run), results);
}

function row({ title, tuneId, whistleId, at }, isSure, suggest) {
  const { control, audio } = tuneId
    ? playButton(`api/tunes/${tuneId}/audio?at=${at}`, title)
    : playButton(`api/whistles/${whistleId}/audio`, title, at);
  const origin = tuneId ? "From the tunebook" : h("a", { href: `#/whistles/${whistleId}` }, "Like a solved whistle");
  const send = async (pressed) => {
    await suggest(title);
    pressed.replaceWith(h("span.tag", {}, "Suggested"));
  };
  return h("li", {}, control, audio,
    h("div.grow", {}, h("strong", { dir: "auto" }, title), h("small", {}, origin)),
    suggest && button(isSure ? ".small.primary" : ".small", "Suggest", send),
  );
}
