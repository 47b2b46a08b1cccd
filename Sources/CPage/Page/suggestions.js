// A whistle's suggestions and its solution. `change` takes a request to the API, and redraws.
import { isMine, session } from "./api.js";
import { action, button, h, icon } from "./dom.js";
import { avatar, when } from "./format.js";
import { linked } from "./links.js";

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

export function suggestionList(whistle, change = null) {
  if (!whistle.suggestions.length) return h("p.muted", {}, "None yet.");
  return h("ul.items.suggestions", {}, whistle.suggestions.map((suggestion) => {
    const { id, text, author, created } = suggestion;
    const accept = () => change("PUT", `whistles/${whistle.id}/solution`, { suggestionId: id });
    const remove = () => confirm(`Delete the suggestion “${text}”?`) && change("DELETE", `suggestions/${id}`);
    return h("li", {},
      avatar(author),
      h("div.grow", {},
        h("strong", { dir: "auto" }, linked(text)),
        h("small", {}, credit(suggestion), " · ", when(created)),
      ),
      whistle.solution?.suggestionId === id
        ? h("span.tag.solved", {}, icon("check"), "Accepted")
        : isMine(whistle) && !whistle.solution && button(".small.accept", "That’s it!", accept),
      (isMine(suggestion) || isMine(whistle)) &&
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
