// Asks about a take while it is being made, one question at a time, and says when it has heard enough.
// The rules, and the reasons for their numbers, are those of the command line's LiveAnswer.swift.
import { upload } from "./api.js";
import { fill, h } from "./dom.js";
import { fullTitle } from "./identify.js";

const lookInterval = 2;
const agreeingLooks = 2;
const stoppingScore = ({ tuneId }) => (tuneId ? 0.97 : 0.995);
const longestLook = 60;
const closingSilence = 3;
const silenceRatio = 8;
const loudSeconds = 0.5;

const sureTitle = (answer) => (answer?.confident ? fullTitle(answer.matches[0]) : null);

/** `hear` takes the microphone after each block, and `stop` is called when that is enough. */
export function guessing(stop) {
  const line = h("p.guess.muted", { "aria-live": "polite", dir: "auto" }, "Listening…");
  let latest = null;
  let look = null;
  let lookedAt = 0;
  let agreement = 0;

  const isSure = () => agreement >= agreeingLooks && latest.matches[0].score >= stoppingScore(latest.matches[0]);

  function hasFallenSilent({ levels, seconds }) {
    const perSecond = levels.length / seconds;
    const threshold = silenceRatio * Math.max(...levels.slice(-Math.round(closingSilence * perSecond)));
    return latest && levels.filter((level) => level > threshold).length >= loudSeconds * perSecond;
  }

  async function ask(wav) {
    const answer = await upload("identify?limit=5", wav).catch(() => null);
    const title = sureTitle(answer);
    agreement = !title ? 0 : title === sureTitle(latest) ? agreement + 1 : 1;
    latest = answer ?? latest;
    if (answer?.matches.length) fill(line, title ? h("strong", {}, title) : `Perhaps ${fullTitle(answer.matches[0])}`);
    look = null;
  }

  function hear(microphone) {
    if (isSure() || hasFallenSilent(microphone)) return stop();
    if (look || microphone.seconds - lookedAt < lookInterval || microphone.seconds > longestLook) return;
    lookedAt = microphone.seconds;
    look = ask(microphone.wav());
  }

  /** The answer that ended the take; or else null, once no question is under way. */
  const outcome = async () => (isSure() ? latest : ((await look), null));

  return { line, hear, outcome };
}
