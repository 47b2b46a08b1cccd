// The list of whistles. Its filters live in the address, so that Back and links keep them.
import { api, session } from "./api.js";
import { button, empty, fill, h, icon } from "./dom.js";
import { count } from "./format.js";
import { followingOffer } from "./following.js";
import { onNotice } from "./live.js";
import { byline, caption } from "./parts.js";
import { whistlePlayer } from "./player.js";
import { studio } from "./studio.js";

const pageSize = 20;
const typingPause = 250;

/** The address of the list as it was last seen. */
export let lastList = "#/";
/** How much of that list was shown, and where it was left. */
let place = null;

export async function browse(visit) {
  const { query, signal } = visit;
  const list = h("div.stack.cards");
  const end = h("div.more");
  const form = filters(query);
  let latest = null;
  let timer = 0;

  async function load(after = "", limit = pageSize) {
    const fields = [...new FormData(form)].map((pair) => pair.map(String));
    const chosen = new URLSearchParams(fields.filter(([, value]) => value));
    const paging = new URLSearchParams({ limit: String(limit), after, waveforms: "true" });
    const request = (latest = api("GET", `whistles?${chosen}&${paging}`));
    const { whistles, next } = await request;
    if (request !== latest || signal.aborted) return;
    lastList = `#/${String(chosen) && "?"}${chosen}`;
    // A tap may have changed the address, with its event still to come.
    if (!/^#\/[^?]/.test(location.hash)) history.replaceState(null, "", lastList);
    const cards = whistles.map(card);
    if (after) {
      list.append(...cards);
      cards[0]?.querySelector("button").focus({ preventScroll: true });
    } else {
      fill(list, cards.length ? cards : nothing(String(chosen) !== ""));
    }
    fill(end, next && button("", "Show more", () => load(next)));
  }

  function reload() {
    clearTimeout(timer);
    if (signal.aborted) return;
    load().catch((error) => {
      fill(list, empty("That didn’t work", h("p", {}, error.message)));
      fill(end);
    });
  }

  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(reload, target.type === "search" ? typingPause : 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    reload();
  });
  onNotice(signal, ({ kind }) => {
    const isInUse = scrollY > 0 || [...list.querySelectorAll("audio")].some((audio) => !audio.paused);
    if (["whistle", "import"].includes(kind) && !isInUse) reload();
  });
  const { shown = 0, scrolled = 0 } = (location.hash === lastList && place) || {};
  await load("", Math.max(shown, pageSize));
  signal.addEventListener("abort", () => (place = { shown: list.children.length, scrolled: scrollY }));
  const invitation = "Listen, and say so if you know the song.";
  const opening = session.name
    ? [await studio({ namesFirst: true, signal }), await followingOffer(), h("p.muted", {}, invitation)]
    : h("p.lead", {}, invitation);
  visit.scrolled = scrolled;
  return [h("h1", {}, "What’s that tune?"), opening, form, list, end];
}

function filters(query) {
  const states = { "": "All", false: "Unsolved", true: "Solved" };
  const genres = ["", ...session.genres];
  const words = query.get("search");
  const choice = (type, name, value) => h("input", { type, name, value, checked: value === (query.get(name) ?? "") });
  return h("form.filters", { role: "search" },
    h("label.search", {}, icon("search"),
      h("input", { type: "search", name: "search", value: words, placeholder: "Search", "aria-label": "Search" }),
    ),
    h("select", { name: "genre", "aria-label": "Genre" },
      genres.map((name) => h("option", { value: name, selected: name === query.get("genre") }, name || "All genres")),
    ),
    h("div.segments", { role: "radiogroup", "aria-label": "State" },
      Object.entries(states).map(([value, label]) => h("label", {}, choice("radio", "solved", value), label)),
    ),
    session.name && h("label.toggle", {}, choice("checkbox", "mine", "true"), "Mine"),
  );
}

function card(whistle) {
  const { id, solution, suggestionCount } = whistle;
  const question = session.name ? "Know it? Be the first to say" : "No suggestions yet";
  return h("article.card", {},
    byline(whistle),
    caption(whistle),
    whistlePlayer(whistle),
    h(solution ? "a.status.solved" : "a.status", { href: `#/whistles/${id}` },
      icon(solution ? "check" : "comment"),
      h("bdi", {}, solution?.title ?? (suggestionCount ? count(suggestionCount, "suggestion") : question)),
    ),
  );
}

const nothing = (isFiltered) =>
  isFiltered
    ? empty("No whistle matches", h("p", {}, "Try fewer words, or another genre."))
    : empty("No whistles yet", session.name && h("a.button.primary", { href: "#/record" }, "Record the first"));
