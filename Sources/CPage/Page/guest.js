// One whistle, for someone who was sent a link to it. The token in the address is all that they have.
import { api, newKey, session } from "./api.js";
import { action, button, empty, fill, h, toast } from "./dom.js";
import { byline, caption } from "./parts.js";
import { player } from "./player.js";
import { solution, suggestionList } from "./suggestions.js";

const main = document.querySelector("main");
const path = `whistles/${main.dataset.whistle}`;
session.guestToken = location.pathname.split("/").pop();

function guessForm(refresh) {
  const text = h("input", { name: "text", required: true, autocomplete: "off", dir: "auto" });
  const name = h("input", { name: "name", required: true, autocomplete: "given-name", dir: "auto" });
  let key = newKey();
  async function send(kind) {
    await api("POST", `${path}/${kind}`, { text: text.value, name: name.value }, key);
    key = newKey();
    text.value = "";
    toast("Thank you! It is passed on.");
    await refresh();
  }
  return h("form.card.fields", { onsubmit: action(() => send("suggestions")), oninput: () => (key = newKey()) },
    h("label", {}, "The song, and the artist if you know", text),
    h("label", {}, "Your name", name),
    h("button.primary", {}, "Suggest"),
    button(".plain", "Send as a comment", (pressed) => pressed.form.reportValidity() && send("remarks")),
  );
}

try {
  const whistle = await api("GET", path);
  const [answer, suggestions] = [h("div"), h("div")];
  const show = (current) => {
    fill(answer, solution(current));
    fill(suggestions, suggestionList(current));
  };
  show(whistle);
  fill(main,
    h("h1", {}, "What’s that tune?"),
    h("p.lead", {}, "Listen, and say so if you know the song."),
    h("article.card.large", {},
      byline(whistle),
      caption(whistle),
      player({ ...whistle, source: `${session.guestToken}/audio`, label: "the whistle" }),
      answer,
    ),
    guessForm(() => api("GET", path).then(show)),
    h("section.card", {}, h("h2", {}, "Suggestions"), suggestions),
  );
} catch (error) {
  fill(main, empty("That didn’t work", h("p", {}, error.message)));
}
