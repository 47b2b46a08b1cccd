// What several views show or ask about a whistle.
import { session } from "./api.js";
import { h, icon } from "./dom.js";
import { avatar, when } from "./format.js";

export const byline = ({ author, created, genre, private: isPrivate }) =>
  h("div.byline", {},
    avatar(author),
    h("span.who", {}, h("bdi", {}, author), when(created)),
    isPrivate && h("span.tag", {}, icon("lock"), "Private"),
    h("a.tag", { href: `#/?${new URLSearchParams({ genre })}` }, genre),
  );

/** The comments, or else the file's name. */
export const caption = ({ comments, source }) =>
  (comments || source) && h("p.comments", { dir: "auto" }, comments || source);

/** The fields for genre, comments and privacy, which `readDetails` reads back from their form. */
export function detailFields({ genre, comments = "", private: isPrivate = false }) {
  const genres = [...new Set([...session.genres, genre].filter(Boolean))];
  const option = (name) => h("option", { value: name, selected: name === genre }, name);
  const maxlength = session.limits.commentsLength;
  const placeholder = "Heard it in a café in Lisbon, maybe from the 70s…";
  return [
    h("label", {}, "What do you remember about it?",
      h("textarea", { name: "comments", rows: 3, dir: "auto", maxlength, placeholder }, comments),
    ),
    h("label", {}, "Genre", h("select", { name: "genre" }, genres.map(option))),
    h("label.check", {}, h("input", { type: "checkbox", name: "private", checked: isPrivate }), "Keep it to myself"),
  ];
}

export const readDetails = ({ elements }) => ({
  genre: elements.genre.value,
  comments: elements.comments.value,
  private: elements.private.checked,
});
