// Makes a take, from the microphone or a file, and hands it to the review.
import { api, session } from "./api.js";
import { batch } from "./batch.js";
import { button, fill, h, icon, toast } from "./dom.js";
import { clock } from "./format.js";
import { guessing } from "./guessing.js";
import { identifier } from "./identify.js";
import { obstacle, openMicrophone } from "./microphone.js";
import { barCount, bars, pauseAll } from "./player.js";
import { review } from "./review.js";
import { forget, keep, newTake, waitingTakes } from "./takes.js";

/** Some 30 MB, which a phone can hold and send. */
const longestSeconds = 300;
/** How much a crash can lose. */
const saveEverySeconds = 3;
/** An iPhone greys out its own memos unless their endings are named. */
const audioFiles = "audio/*,.m4a,.qta,.mp4,.caf,.amr,.3gp,.webm,.ogg,.opus,.mp3,.wav,.flac";

/** The place where takes are made. If it `namesFirst`, it tries to name a take before it offers to send it. */
export async function studio({ namesFirst, signal }) {
  const stage = h("div.stack.studio");

  function show(content) {
    pauseAll();
    fill(stage, content).querySelector("button:not(.genre *)")?.focus({ preventScroll: true });
  }

  function showStart() {
    const picker = h("input", { type: "file", accept: audioFiles, multiple: true, hidden: true });
    picker.addEventListener("change", () => choose([...picker.files]));
    const cause = obstacle();
    const uploader = (style) => button(style, [icon("upload"), "Upload voice memos"], () => picker.click());
    const recorder = (id, label) => button(".round", icon("microphone"), () => start(), { id, "aria-label": label });
    if (namesFirst) {
      return show(h("div.card.opener", {}, !cause && recorder("name", "Name a tune"), picker,
        h("div.grow", {},
          h("h2", {}, "Name a tune"),
          h("p.muted", {}, cause ? "Make a voice memo of it." : "Tap, then hum it or play it."),
          uploader(".plain"),
          button(".plain", [icon("search"), "Go by its words"], showWords),
        ),
      ));
    }
    show(h("div.card.stage", {}, picker,
      cause
        ? h("p.note", {}, cause, " Make a voice memo on your phone instead, and upload it here.")
        : [recorder("record", "Start recording"), h("p.muted", {}, "Tap, then whistle or hum. Ten seconds is plenty.")],
      uploader(cause ? ".primary" : ""),
    ));
  }

  function showWords() {
    show([identifier((clues) => api("GET", `identify?${clues}`), { byWords: true }), button(".plain", "Hum it instead", showStart)]);
    stage.querySelector("input").focus();
  }

  function showReview(take, { isRestored = false, guessed = null } = {}) {
    const discard = () => forget(take).then(showWaiting);
    show(review(take, { isRestored, guessed, namesFirst, discard, again: !obstacle() && (() => start(take)), signal }));
  }

  async function showWaiting() {
    const waiting = (await waitingTakes()).pop();
    if (waiting && !namesFirst) return showReview(waiting, { isRestored: true });
    showStart();
    if (waiting) stage.append(h("a.note", { href: "#/record" }, "A take of yours has not been sent yet."));
  }

  function choose(files) {
    if (files.length > 1) return show(batch(files, { leave: showWaiting, signal }));
    const [file] = files;
    if (!file) return;
    const { uploadBytes } = session.limits;
    if (file.size > uploadBytes) return toast(`That file is past the limit of ${uploadBytes >> 20} MB.`);
    const take = { ...newTake(), audio: file, name: file.name };
    keep(take);
    showReview(take);
  }

  /** Records a take. The `earlier` one stays until the new one is sent, and comes back if that is discarded. */
  async function start(earlier) {
    pauseAll();
    const take = newTake(earlier?.details);
    take.replaces = earlier ? [...(earlier.replaces ?? []), earlier.id] : [];
    const [meter, time] = [h("div.wave.live"), h("p.clock", { role: "timer" }, clock(0))];
    const guess = namesFirst ? guessing(stop) : null;
    let microphone = await openMicrophone(hear, stop);
    if (signal.aborted) return stop();
    signal.addEventListener("abort", stop);
    const stopButton = button(".round.recording", icon("stop"), stop, { id: "stop", "aria-label": "Stop recording" });
    show(h("div.card.stage", {}, stopButton, time, meter, guess?.line));

    function save({ wav, seconds, levels }) {
      return keep(Object.assign(take, { audio: wav(), duration: seconds, waveform: [...levels] }));
    }

    function hear() {
      if (!microphone) return;
      const { seconds, levels } = microphone;
      time.textContent = clock(seconds);
      // The square root lets a quiet whistle move the meter too.
      const recent = Array.from({ length: barCount }, (_, index) => Math.sqrt(levels.at(index - barCount) ?? 0));
      fill(meter, bars(recent, "behind", Math.sqrt(255)));
      if (seconds >= longestSeconds) return stop();
      if (seconds - take.duration >= saveEverySeconds) save(microphone);
      guess?.hear(microphone);
    }

    function stop() {
      if (!microphone) return;
      const ended = microphone;
      microphone = null;
      ended.close();
      if (!ended.seconds) return earlier ? showReview(earlier) : showStart();
      save(ended);
      showReview(take, { guessed: guess?.outcome() });
    }
  }

  await showWaiting();
  return stage;
}
