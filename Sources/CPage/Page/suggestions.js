// A whistle's suggestions, its remarks and its solution. `change` takes a request to the API, and redraws.
import { isMine, session } from "./api.js";
import { action, button, fill, h, icon } from "./dom.js";
import { avatar, when } from "./format.js";
import { linked, lookUp, tidied } from "./links.js";
import { notIt } from "./parts.js";

/** Whether the whistle has no solution, or its author agrees to give that up. */
export const mayReplace = ({ solution }) =>
  !solution || confirm(`Replace the solution “${solution.title}”, named by ${solution.author}?`);

/** A guest's mark stands apart from their name, where nothing that they type can hide it. */
const credit = ({ author, guest = false }) =>
  guest ? [h("bdi", {}, author.replace(/ \(guest\)$/, "")), " (guest)"] : h("bdi", {}, author);

export function solution(whistle, change = null) {
  if (!whistle.solution) return null;
  const { title } = whistle.solution;
  return h("div.solution", {},
    icon("check"),
    h("div.grow", {},
      h("strong", { dir: "auto" }, linked(title)),
      h("small", {}, "Named by ", credit(whistle.solution), " · ", lookUp(title)),
    ),
    isMine(whistle) && button(".plain", "Reopen", () => change("DELETE", `whistles/${whistle.id}/solution`)),
  );
}

/** Opens a form under the suggestion whose button was `pressed`. Whatever the title, its author keeps the credit. */
function askForTitle(draft, save, pressed) {
  const maxlength = session.limits.titleLength;
  const field = h("input", { name: "title", value: draft, required: true, dir: "auto", maxlength });
  const item = h("li.titling");
  const close = () => {
    item.remove();
    pressed.focus();
  };
  const onkeydown = ({ key }) => key === "Escape" && close();
  document.querySelector(".titling")?.remove();
  pressed.closest("li").after(fill(item,
    h("form.fields.grow", { onsubmit: action(() => save(field.value)), onkeydown },
      h("label", {}, "The song’s title", field),
      h("div.row", {}, h("button.primary", {}, "Accept"), button("", "Cancel", close)),
    ),
  ));
  field.focus();
}

export function suggestionList(whistle, change = null) {
  const said = [...whistle.suggestions, ...whistle.remarks].sort((a, b) => a.created.localeCompare(b.created) || a.id - b.id);
  if (!said.length) return h("p.muted", {}, "None yet.");
  return h("ul.items.suggestions", {}, said.map((suggestion) => {
    const { id, text, author, created, remark, rejected } = suggestion;
    const isAccepted = whistle.solution?.suggestionId === id;
    const accept = (pressed) => {
      const save = (title) => (isAccepted || mayReplace(whistle)) &&
        change("PUT", `whistles/${whistle.id}/solution`, { suggestionId: id, title });
      askForTitle(isAccepted ? whistle.solution.title : tidied(text), save, pressed);
    };
    const remove = () => confirm(`Delete “${text}”?`) && change("DELETE", `suggestions/${id}`);
    const reject = () => change("POST", `whistles/${whistle.id}/rejections`, { suggestionId: id, undo: Boolean(rejected) });
    const isOpen = !remark && !rejected && !whistle.solution;
    const verdict = () => {
      if (rejected) return isMine(whistle) && button(".plain", "Undo", reject);
      if (!isMine(whistle)) return isAccepted && h("span.tag.solved", {}, icon("check"), "Accepted");
      return [
        button(isAccepted ? ".small" : ".small.accept", isAccepted ? "Retitle" : "That’s it!", accept),
        isOpen && notIt(text, reject),
      ];
    };
    return h(rejected ? "li.rejected" : "li", {},
      avatar(author),
      h("div.grow", {},
        h(remark ? "span" : "strong", { dir: "auto" }, linked(text)),
        h("small", {}, credit(suggestion), " · ", when(created), rejected && " · Not it", isOpen && [" · ", lookUp(tidied(text))]),
      ),
      !remark && verdict(),
      (isMine(suggestion) || isMine(whistle) || session.host) &&
        button(".plain.quiet", icon("trash"), remove, { "aria-label": `Delete “${text}”`, title: "Delete" }),
    );
  }));
}

/** The field for a guess or a remark. With `solve`, its author can also close the question with it. */
export function suggestionForm(say, solve) {
  const field = h("input.grow", {
    name: "text", required: true, autocomplete: "off", dir: "auto", maxlength: session.limits.titleLength,
    placeholder: "Song and artist", "aria-label": "Your suggestion",
  });
  const sending = (send) => async () => {
    if (!field.reportValidity()) return;
    if ((await send(field.value)) !== false) field.value = "";
  };
  return h("form.suggest", { onsubmit: action(sending(say)) },
    h("div.row", {}, field, h("button.primary", {}, "Suggest")),
    h("div.row.tools", {},
      button(".plain", "Send as a comment", sending((text) => say(text, "remarks"))),
      solve && button(".plain", "Mark as solved", sending(solve)),
    ),
  );
}
