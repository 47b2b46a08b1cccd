// Listens to a take, describes it and sends it. The take is forgotten only once the server has it.
import { api, upload } from "./api.js";
import { action, button, fill, h, toast } from "./dom.js";
import { sentence } from "./format.js";
import { foundBefore, identifier } from "./identify.js";
import { similar } from "./melody.js";
import { detailFields, readDetails } from "./parts.js";
import { player } from "./player.js";
import { forget, keep } from "./takes.js";
import { clip, cutOf, trimmer } from "./trim.js";

/** A take that never gets louder than this, of 255, is most likely from a muted microphone. */
const silence = 2;
/** The answers that say that the file itself will not do. */
const badFileStatuses = [413, 415, 422];
const typingPause = 500;
const willKeep = "“That’s it” saves your recording as a private whistle.";
const keptPrivate = "Kept for you alone, to name it next time. Edit opens it to everyone.";

const differs = (whistle, { genre, comments, private: isPrivate }) =>
  whistle.genre !== genre || whistle.comments !== comments.trim() || whistle.private !== isPrivate;

/** Gives a whistle these details. An earlier try may have been stored after all, with those that it had then. */
const describe = async (whistle, details) =>
  differs(whistle, details) ? api("PATCH", `whistles/${whistle.id}`, details) : whistle;

export function review(take, { isRestored, guessed, namesFirst, again, discard, signal }) {
  const source = URL.createObjectURL(take.audio);
  const submit = h("button.primary", { id: "submit" }, namesFirst ? "Ask the circle" : "Submit");
  const problem = h("div", { role: "alert" });
  const isSilent = take.waveform.length > 0 && take.waveform.every((level) => level < silence);
  const replaces = take.replaces ?? [];
  const rejected = [];
  let typing = 0;
  let found = null;
  let solution = null;
  let wasDescribed = Boolean(take.details.comments);
  signal.addEventListener("abort", () => URL.revokeObjectURL(source));

  function formWith(fields) {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.append(name, value);
    form.append("audio", take.audio, take.name ?? "");
    return form;
  }

  async function send(form) {
    fill(problem);
    try {
      const progress = (share) => fill(submit, share < 1 ? `Sending… ${Math.round(100 * share)}%` : "Saving…");
      const recorded = new Date(take.audio.lastModified || take.id).toISOString();
      const details = readDetails(form);
      wasDescribed ||= Boolean(details.comments);
      const cut = cutOf(take);
      const ofWhole = cut ? { ...details, private: true } : details;
      const whole = await upload("whistles", formWith({ ...ofWhole, recorded }), progress, take.key);
      // The server takes a memo's own name for its comments.
      if (!wasDescribed) details.comments = ofWhole.comments = whole.comments;
      await describe(whole, ofWhole);
      const { id } = cut ? await describe(await clip(whole, cut, take.key), details) : whole;
      for (const title of rejected) await api("POST", `whistles/${id}/rejections`, { title });
      if (solution) await api("PUT", `whistles/${id}/solution`, { title: solution });
      foundBefore.set(id, found);
      clearTimeout(typing);
      form.inert = true;
      // A dead microphone must not cost the take that was good.
      await Promise.all([take.id, ...(isSilent ? [] : replaces)].map((id) => forget({ id })));
      if (!signal.aborted) location.hash = `#/whistles/${id}`;
      toast([solution && details.private ? keptPrivate : "Your whistle is saved.", ...whole.warnings.map(sentence)].join(" "));
    } catch (error) {
      await keep(take);
      form.hidden = false;
      fill(submit, "Try again");
      const copy = h("a", { href: source, download: take.name ?? "whistle.wav" }, "save a copy");
      const isBadFile = take.name && badFileStatuses.includes(error.status);
      fill(problem, h("p.note.problem", {}, error.message,
        isBadFile ? " Discard it to choose another file." : [" Your take is still here, and you can ", copy, "."],
      ));
      if (signal.aborted) toast("Your whistle could not be sent. It is waiting under Record.", "#/record");
    }
  }

  function note({ currentTarget: form }) {
    take.details = readDetails(form);
    clearTimeout(typing);
    typing = setTimeout(() => keep(take), typingPause);
  }

  function leave() {
    if (!confirm(replaces.length ? "Discard this take, and go back to the one before?" : "Discard this take?")) return;
    clearTimeout(typing);
    return discard();
  }

  /** A take that was made to be named is for the circle only if the name is not found, or is not the one. */
  function conclude(answer) {
    found = answer;
    if (!namesFirst || !question.hidden) return;
    const ask = ({ isWanted }) => {
      fill(choices);
      question.hidden = false;
      if (isWanted) submit.scrollIntoView({ block: "nearest" });
      submit.focus({ preventScroll: true });
    };
    if (!answer?.confident) return ask({ isWanted: !naming.querySelector(".matches li") });
    fill(choices, button(".small", "No, ask the circle", () => ask({ isWanted: true })));
  }

  /** Whoever only wanted a name has not offered their voice to the circle. */
  async function keepAsSolved(title) {
    solution = title;
    question.elements.private.checked = true;
    take.details = readDetails(question);
    await send(question);
    return false;
  }

  async function identify(clues) {
    const sure = await guessed;
    guessed = null;
    return sure ?? upload(`identify?${clues}`, formWith(cutOf(take) ?? {}));
  }

  const sound = player({ source, label: "your take", duration: take.duration, waveform: take.waveform });
  const choices = h("div.row");
  const offer = namesFirst ? { label: "That’s it", note: willKeep, act: keepAsSolved, mayReject: true } : null;
  const naming = identifier(identify, { offer, rejected, onAnswer: conclude });
  const question = h("form.card.large.fields", { onsubmit: action(send), oninput: note, hidden: namesFirst },
    isRestored && h("p.note", {}, "This take has not been sent yet."),
    isSilent && h("p.note.problem", {}, "This take seems silent. Is the microphone muted?"),
    take.name && h("strong", { dir: "auto" }, take.name),
    sound,
    trimmer(take, sound),
    h("div.row.tools", {},
      again && button(".plain", "Record again", again),
      button(".plain.danger", "Discard", leave),
    ),
    detailFields(take.details),
    problem,
    submit,
  );
  const findMemos = button(".plain", "Find it among the whistles", () => {
    findMemos.replaceWith(similar(() => upload("similar", formWith({})), { wasAskedFor: true }));
  });
  if (!namesFirst) return [question, naming, findMemos];
  naming.querySelector("button").click();
  naming.append(choices);
  return [naming, findMemos, question];
}
