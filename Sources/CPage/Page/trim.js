// Chooses the part of a take to send. The take itself is never cut: the server keeps all of it, for its maker alone.

import { api } from "./api.js";
import { h } from "./dom.js";
import { clock } from "./format.js";

const shortest = 0.5;

/** The part of the take that is chosen, as `{ at, seconds }`; null for all of it. */
export const cutOf = ({ trim }) => (trim ? { at: trim.from, seconds: trim.to - trim.from } : null);

/** Two sliders for the take in `player`, which then plays only between them. They set `take.trim`. */
export function trimmer(take, player) {
  const audio = player.querySelector("audio");
  const summary = h("summary");
  const [from, to] = [0, 1].map((value) => h("input", { type: "range", max: 1, step: "any", value, oninput: move }));
  const length = () => take.duration || (Number.isFinite(audio.duration) ? audio.duration : 0);

  function move({ target }) {
    const gap = shortest / Math.max(length(), shortest);
    if (target === from) from.value = Math.min(from.value, to.value - gap);
    else to.value = Math.max(to.value, Number(from.value) + gap);
    const isWhole = !length() || (Number(from.value) === 0 && Number(to.value) === 1);
    take.trim = isWhole ? null : { from: from.value * length(), to: to.value * length() };
    audio.currentTime = take.trim?.from ?? 0;
    show();
  }

  function show() {
    const { trim } = take;
    summary.textContent = trim ? `Trimmed: ${clock(trim.from)} to ${clock(trim.to)}` : "Trim";
    for (const [slider, seconds] of [[from, trim?.from ?? 0], [to, trim?.to ?? length()]]) {
      if (length()) slider.value = seconds / length();
      slider.setAttribute("aria-valuetext", clock(seconds));
    }
    player.style.setProperty("--from", `${100 * from.value}%`);
    player.style.setProperty("--to", `${100 * to.value}%`);
  }

  audio.addEventListener("durationchange", show);
  audio.addEventListener("timeupdate", () => {
    if (!take.trim || audio.currentTime < take.trim.to) return;
    audio.pause();
    audio.currentTime = take.trim.from;
  });
  // The length of a file that was chosen is not known until some of it is read.
  audio.preload = "metadata";
  player.classList.add("trimmed");
  show();
  return h("details.trim", { open: Boolean(take.trim) }, summary,
    h("label", {}, "Start", from),
    h("label", {}, "End", to),
    h("p.muted", {}, "The whole take is kept too, for you alone."),
  );
}

/** Makes a whistle of the chosen part of `whole`, once however often it is asked. */
export const clip = (whole, cut, key) =>
  api("POST", `whistles/${whole.id}/clips`, cut, key && `${key}-${cut.at}-${cut.seconds}`);
