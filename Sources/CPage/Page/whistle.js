// One whistle. Its parts are redrawn one by one, so that news neither stops the sound nor clears what is being typed.
import { api, isMine, newKey, session } from "./api.js";
import { lastList } from "./browse.js";
import { action, button, fill, h, icon, toast } from "./dom.js";
import { foundBefore, identifier } from "./identify.js";
import { onNotice } from "./live.js";
import { notes, similar } from "./melody.js";
import { byline, caption, detailFields, readDetails } from "./parts.js";
import { whistlePlayer } from "./player.js";
import { passOn, shareWithGuests } from "./sharing.js";
import { mayReplace, solution, suggestionForm, suggestionList } from "./suggestions.js";
import { timeline } from "./timeline.js";

/** Seconds. */
const shortestTune = 5;

export async function whistle({ argument, signal }) {
  const path = `whistles/${encodeURIComponent(argument)}`;
  const [about, answer, suggestions, editor] = [h("div.about"), h("div"), h("div", { tabindex: -1 }), h("div")];
  const editButton = button(".plain", "Edit", edit);
  const shareButton = button(".plain", [icon("link"), "Share"], () => share());
  const naming = h("div");
  let current = await api("GET", path);

  function show() {
    fill(about, byline(current), caption(current));
    fill(answer, solution(current, change));
    fill(suggestions, suggestionList(current, change));
    shareButton.hidden = current.private;
    naming.hidden = Boolean(current.solution);
  }

  async function refresh() {
    current = await api("GET", path);
    show();
  }

  /** Makes a change and shows its result. */
  async function change(...request) {
    await api(...request);
    await refresh();
    // The button that was pressed may have been drawn anew, and the keyboard's place with it.
    if (document.activeElement === document.body) suggestions.focus({ preventScroll: true });
  }

  /** The key of each guess or remark that has not been answered for. */
  const keys = new Map();

  async function say(text, kind = "suggestions") {
    const name = `${kind} ${text}`;
    if (!keys.has(name)) keys.set(name, newKey());
    await change("POST", `${path}/${kind}`, { text }, keys.get(name));
    keys.delete(name);
  }

  function edit() {
    let { version } = current;
    const close = () => {
      fill(editor);
      editButton.focus();
    };
    const save = action(async (form) => {
      try {
        await change("PATCH", path, { ...readDetails(form), ifVersion: version });
        close();
      } catch (error) {
        if (error.code !== "conflict") throw error;
        await refresh();
        version = current.version;
        toast("This whistle was changed meanwhile. Look at it, and save again to replace that.");
      }
    });
    const onkeydown = ({ key }) => key === "Escape" && close();
    fill(editor, h("form.fields", { onsubmit: save, onkeydown }, detailFields(current),
      h("div.row", {}, h("button.primary", {}, "Save"), button("", "Cancel", close)),
    ));
    editor.querySelector("textarea").focus();
  }

  const share = () => (isMine(current) ? shareWithGuests(path, editor) : passOn(location.href));

  async function remove() {
    if (!confirm("Delete this whistle, with its recording and suggestions? This cannot be undone.")) return;
    await api("DELETE", path);
    location.replace(lastList);
    toast("The whistle is deleted.");
  }

  onNotice(signal, ({ whistleId }) => {
    if (whistleId === current.id && !suggestions.querySelector("form")) refresh().catch(() => {});
  });
  show();
  const solve = (title) => mayReplace(current) && change("PUT", `${path}/solution`, { title });
  const offer = isMine(current)
    ? { label: "That’s it", done: "Solved", act: solve, mayReject: true, reject: (title) => change("POST", `${path}/rejections`, { title }) }
    : { label: "Suggest", done: "Suggested", act: say };
  const known = foundBefore.get(current.id);
  const player = whistlePlayer(current);
  const audio = player.querySelector("audio");
  const seek = (second) => {
    audio.currentTime = second;
    if (audio.paused) player.querySelector("button").click();
  };
  /** From where the player stands, unless too little is left to name. */
  const identify = (clues) => {
    const at = current.duration - audio.currentTime < shortestTune ? 0 : Math.floor(audio.currentTime);
    return api("GET", `${path}/identify?${clues}${at ? `&at=${at}` : ""}`);
  };
  const passages = session.name && timeline(current.duration, () => api("GET", `${path}/timeline?limit=1`), seek);
  fill(naming, session.name && identifier(identify, { offer, known }));
  return [
    h("a.back", { href: lastList }, icon("back"), "Whistles"),
    h("h1.unseen", {}, `Whistle ${current.id}`),
    h("article.card.large", {}, about, player, passages, answer,
      h("div.row.tools", {},
        shareButton,
        isMine(current) && editButton,
        (isMine(current) || session.host) && button(".plain.danger", "Delete", remove),
      ),
      editor,
    ),
    h("section.card", {}, h("h2", {}, "Suggestions"), suggestions,
      session.name && suggestionForm(say, isMine(current) && solve),
    ),
    session.name && similar(() => api("GET", `${path}/similar`)),
    naming,
    session.name && notes(current.id),
  ];
}
