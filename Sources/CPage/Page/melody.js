// What was heard in a whistle: its notes, and the other whistles that hold the same tune.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { clock } from "./format.js";
import { explain } from "./identify.js";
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

/** The whistles that `ask` fetches. It stays hidden unless there are some, or it `wasAskedFor`. */
export function similar(ask, { wasAskedFor = false } = {}) {
  const section = h("section.card.similar", { hidden: !wasAskedFor }, h("p.muted", {}, "Listening…"));
  ask().then(async (found) => {
    if (!found.similar.length) return fill(section, h("p.muted", {}, "No whistle sounds like it."));
    const shown = found.similar.slice(0, mostShown);
    const rows = await Promise.all(shown.map(async ({ whistleId, at }) => row(await api("GET", `whistles/${whistleId}`), at)));
    const heading = shown[0].score >= 0.5 ? "Sounds like the same tune" : "Perhaps the same tune";
    fill(section, h("h2", {}, heading), h("ol.items.matches", {}, rows)).hidden = false;
  }).catch((error) => fill(section, h("p.muted", {}, explain(error))));
  return section;
}

function row({ id, author, comments, source, solution }, at) {
  const { control, audio } = playButton(`api/whistles/${id}/audio`, `whistle ${id}`, at);
  const about = solution?.title || comments.slice(0, 80) || source || `Whistle ${id}`;
  return h("li", {}, control, audio,
    h("div.grow", {},
      h("a", { href: `#/whistles/${id}`, dir: "auto" }, h("strong", {}, about)),
      h("small", {}, h("bdi", {}, author), solution ? " · Solved" : " · Not solved", at >= 1 && ` · At ${clock(at)}`),
    ),
  );
}
