// A play button and a waveform that seeks. No sound is fetched until it is asked for.
import { drawing, fill, h, icon, toast } from "./dom.js";
import { clock, sentence } from "./format.js";

/** As many as stay apart on a narrow phone. */
export const barCount = 56;
let playing = null;

export const pauseAll = () => playing?.pause();

/** Peak levels as bars, scaled to the loudest so that a quiet take shows too. */
export function bars(levels, className, loudest = Math.max(...levels, 1)) {
  const strokes = Array.from({ length: barCount }, (_, index) => {
    const [from, to] = [index, index + 1].map((edge) => Math.floor((edge * levels.length) / barCount));
    const span = levels.slice(from, Math.max(to, from + 1));
    const level = span.reduce((sum, each) => sum + each, 0) / (span.length || 1);
    const half = Math.max(0.5, (45 * level) / loudest);
    return `M${index + 0.5} ${50 - half}V${50 + half}`;
  });
  const svg = drawing(className, `0 0 ${barCount} 100`, strokes.join(""));
  svg.setAttribute("preserveAspectRatio", "none");
  return svg;
}

/** A button that plays `source` from the second `start`, and the audio element behind it. */
export function playButton(source, label, start = 0) {
  const audio = h("audio", { preload: "none", src: source });
  const control = h("button.play", { type: "button", onclick: toggle });
  if (start) audio.currentTime = start;

  function toggle() {
    if (!audio.paused) return audio.pause();
    if (audio.error) audio.load();
    if (playing !== audio) pauseAll();
    playing = audio;
    // A failure also fires `error`; a pause before the sound has come is none.
    audio.play().catch(() => {});
  }

  function show() {
    control.setAttribute("aria-label", `${audio.paused ? "Play" : "Pause"} ${label}`);
    control.classList.toggle("loading", !audio.paused && audio.readyState < audio.HAVE_FUTURE_DATA);
    fill(control, icon(audio.paused ? "play" : "pause"));
  }

  for (const event of ["play", "playing", "waiting", "pause", "emptied"]) audio.addEventListener(event, show);
  audio.addEventListener("error", () => {
    if (!audio.paused) refusal(audio.currentSrc).then((cause) => toast(cause ?? "This sound cannot be played here right now."));
    audio.pause();
    show();
  });
  show();
  return { control, audio };
}

export function player({ source, label, duration, waveform }) {
  const { control, audio } = playButton(source, label);
  const time = h("span.time");
  const slider = h("input", { type: "range", max: 1, step: "any", value: 0, "aria-label": `Position in ${label}` });
  const wave = h("div.wave", {}, bars(waveform, "ahead"), bars(waveform, "behind"), slider);
  const length = () => duration || (Number.isFinite(audio.duration) ? audio.duration : 0);

  function show() {
    const position = audio.ended ? 0 : audio.currentTime;
    slider.value = length() ? position / length() : 0;
    slider.setAttribute("aria-valuetext", `${clock(position)} of ${clock(length())}`);
    wave.style.setProperty("--played", `${100 * slider.value}%`);
    time.textContent = length() ? clock(position || Math.max(1, Math.round(length()))) : "";
  }

  function follow() {
    show();
    if (!audio.paused) requestAnimationFrame(follow);
  }

  slider.addEventListener("input", () => {
    audio.currentTime = slider.value * length();
    show();
  });
  audio.addEventListener("play", follow);
  audio.addEventListener("durationchange", show);
  show();
  return h("div.player", {}, control, wave, time, audio);
}

export const whistlePlayer = ({ id, duration, waveform }) =>
  player({ source: `api/whistles/${id}/audio`, label: `whistle ${id}`, duration, waveform });

/** An audio element does not say why the server refused, as it does past a song's allowance. */
async function refusal(address) {
  const response = await fetch(address, { headers: { Range: "bytes=0-0" } }).catch(() => null);
  return response?.status === 403 ? sentence((await response.json()).error.message) : null;
}
