// The tunes of a long recording, under its waveform: where each lies, and what it may be.
import { button, fill, h } from "./dom.js";
import { clock } from "./format.js";
import { explain, fullTitle } from "./identify.js";

/** Seconds. A shorter recording holds one tune. */
const shortest = 15;

/** `ask` fetches the passages, and `seek` moves the player to a second. */
export function timeline(duration, ask, seek) {
  if (!(duration >= shortest)) return null;
  const results = h("div.timeline", { "aria-live": "polite" });
  const percent = (seconds) => `${(100 * seconds) / duration}%`;

  function span({ start, end, confident }) {
    const mark = h(confident ? "span.sure" : "span");
    mark.style.left = percent(start);
    mark.style.width = percent(end - start);
    return mark;
  }

  function row({ start, end, confident, matches }) {
    const title = matches.length ? fullTitle(matches[0]) : null;
    const name = confident ? h("strong", { dir: "auto" }, title) : h("span.muted", {}, title ? `Perhaps ${title}` : "Unknown");
    return h("li", {}, button(".small", `${clock(start)}–${clock(end)}`, () => seek(start)), h("div.grow", {}, name));
  }

  async function run() {
    fill(results, h("p.muted", {}, "Listening to all of it…"));
    try {
      const { passages } = await ask();
      fill(results, h("div.spans", { "aria-hidden": "true" }, passages.map(span)), h("ol.items", {}, passages.map(row)));
    } catch (error) {
      fill(results, h("p.muted", {}, explain(error)));
    }
  }

  fill(results, button(".plain", "Find every tune in it", run));
  return results;
}
