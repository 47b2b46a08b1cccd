// What several views show or ask about a whistle.
import { api, session } from "./api.js";
import { button, fill, h, icon } from "./dom.js";
import { avatar, when } from "./format.js";
import { linked } from "./links.js";

export const byline = ({ author, created, genre, private: isPrivate }) =>
  h("div.byline", {},
    avatar(author),
    h("span.who", {}, h("bdi", {}, author), when(created)),
    isPrivate && h("span.tag", {}, icon("lock"), "Private"),
    h("a.tag", { href: !session.guestToken && `#/?${new URLSearchParams({ genre })}` }, genre),
  );

/** The comments; or else the file's name, until the song's name takes its place. */
export const caption = ({ comments, source, solution }) =>
  (comments || (!solution && source)) && h("p.comments", { dir: "auto" }, comments ? linked(comments) : source);

export const notIt = (title, reject) => button(".plain.reject", "Not it", reject, { "aria-label": `Not it: ${title}` });

function genreField(genre) {
  const select = h("select", { name: "genre" });
  const choose = (chosen) => {
    const names = [...new Set([...session.genres, chosen].filter(Boolean))];
    fill(select, names.map((name) => h("option", { value: name, selected: name === chosen }, name)));
  };
  async function add() {
    const typed = prompt("The name of the new genre:");
    if (!typed) return;
    const { name, added } = await api("POST", "genres", { name: typed });
    if (added) session.genres.push(name);
    choose(name);
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }
  choose(genre);
  return h("div.row.genre", {}, h("label.grow", {}, "Genre", select), button("", "New genre", add));
}

/** The fields for genre, comments and privacy, which `readDetails` reads back from their form. */
export function detailFields({ genre = "", comments = "", private: isPrivate = false }) {
  const maxlength = session.limits.commentsLength;
  const placeholder = "Heard it in a café in Lisbon, maybe from the 70s…";
  return [
    h("label", {}, "What do you remember about it?",
      h("textarea", { name: "comments", rows: 3, dir: "auto", maxlength, placeholder }, comments),
    ),
    genreField(genre),
    h("label.check", {}, h("input", { type: "checkbox", name: "private", checked: isPrivate }), "Keep it to myself"),
  ];
}

export const readDetails = ({ elements }) => ({
  genre: elements.genre.value,
  comments: elements.comments.value,
  private: elements.private.checked,
});
