// What was heard in a whistle: its notes, and the other whistles that hold the same tune.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { playButton } from "./player.js";

const mostShown = 10;

/** Its opening, and all of it as MIDI. It stays hidden until they are known, and for good if there is no melody. */
export function notes(id) {
  const line = h("p.notes.muted", { hidden: true });
  api("GET", `whistles/${id}/melody`).then(({ firstNotes }) => {
    const midi = { href: `api/whistles/${id}/export?format=midi`, download: `whistle-${id}.mid` };
    fill(line, `Opens ${firstNotes.join(" ")} · `, h("a", midi, "Download MIDI"));
    line.hidden = !firstNotes.length;
  }).catch(() => {});
  return line;
}

/** It stays hidden unless there are some. */
export function similar(id) {
  const section = h("section.card.similar", { hidden: true });
  api("GET", `whistles/${id}/similar`).then(async (found) => {
    const shown = found.similar.slice(0, mostShown);
    const whistles = await Promise.all(shown.map(({ whistleId }) => api("GET", `whistles/${whistleId}`)));
    fill(section, h("h2", {}, "Sounds like the same tune"), h("ol.items.matches", {}, whistles.map(row)));
    section.hidden = !whistles.length;
  }).catch(() => {});
  return section;
}

function row({ id, author, comments, source, solution }) {
  const { control, audio } = playButton(`api/whistles/${id}/audio`, `whistle ${id}`);
  const about = solution?.title || comments.slice(0, 80) || source || `Whistle ${id}`;
  return h("li", {}, control, audio,
    h("div.grow", {},
      h("a", { href: `#/whistles/${id}`, dir: "auto" }, h("strong", {}, about)),
      h("small", {}, h("bdi", {}, author), solution ? " · Solved" : " · Not solved"),
    ),
  );
}
