// A whistle's suggestions and its solution. `change` takes a request to the API, and redraws.
import { isMine, session } from "./api.js";
import { action, button, fill, h, icon } from "./dom.js";
import { avatar, when } from "./format.js";
import { linked, tidied } from "./links.js";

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
      h("small", {}, "Named by ", credit(whistle.solution)),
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
  if (!whistle.suggestions.length) return h("p.muted", {}, "None yet.");
  return h("ul.items.suggestions", {}, whistle.suggestions.map((suggestion) => {
    const { id, text, author, created } = suggestion;
    const isAccepted = whistle.solution?.suggestionId === id;
    const accept = (pressed) => {
      const save = (title) => (isAccepted || mayReplace(whistle)) &&
        change("PUT", `whistles/${whistle.id}/solution`, { suggestionId: id, title });
      askForTitle(isAccepted ? whistle.solution.title : tidied(text), save, pressed);
    };
    const remove = () => confirm(`Delete the suggestion “${text}”?`) && change("DELETE", `suggestions/${id}`);
    return h("li", {},
      avatar(author),
      h("div.grow", {},
        h("strong", { dir: "auto" }, linked(text)),
        h("small", {}, credit(suggestion), " · ", when(created)),
      ),
      isMine(whistle)
        ? button(isAccepted ? ".small" : ".small.accept", isAccepted ? "Retitle" : "That’s it!", accept)
        : isAccepted && h("span.tag.solved", {}, icon("check"), "Accepted"),
      (isMine(suggestion) || isMine(whistle) || session.host) &&
        button(".plain.quiet", icon("trash"), remove, { "aria-label": `Delete “${text}”`, title: "Delete" }),
    );
  }));
}

/** The field for a guess. With `solve`, its author can also close the question with it. */
export function suggestionForm(suggest, solve) {
  const field = h("input.grow", {
    name: "text", required: true, autocomplete: "off", dir: "auto", maxlength: session.limits.titleLength,
    placeholder: "Song and artist", "aria-label": "Your suggestion",
  });
  const sending = (send) => async () => {
    if (!field.reportValidity()) return;
    if ((await send(field.value)) !== false) field.value = "";
  };
  return h("form.suggest", { onsubmit: action(sending(suggest)) },
    h("div.row", {}, field, h("button.primary", {}, "Suggest")),
    solve && button(".plain", "I remembered it myself: mark as solved", sending(solve)),
  );
}
