// Notifications, and the genres that bring them.
import { api, session } from "./api.js";
import { button, fill, h, icon } from "./dom.js";
import { when } from "./format.js";
import { onNotice, setUnread } from "./live.js";

const symbols = { whistle: "whistles", suggestion: "comment", accepted: "check" };
const mostShown = 100;
const nothing = "None yet. You will hear of suggestions for your whistles, and of new whistles in your genres.";

export async function inbox({ signal }) {
  const list = h("div");
  const fresh = new Set();

  async function load() {
    const { notifications: claimed } = await api("POST", "notifications/read").catch(() => ({ notifications: [] }));
    const { notifications } = await api("GET", "notifications?all=true");
    for (const { id } of claimed) fresh.add(id);
    setUnread(notifications.filter(({ read }) => !read).length);
    const latest = notifications.slice(-Math.max(mostShown, fresh.size)).reverse();
    const rows = latest.map((notice) => row(notice, fresh.has(notice.id)));
    fill(list, rows.length ? h("ul.items.notices", {}, rows) : h("p.muted", {}, nothing));
  }

  const [{ genres: followed }] = await Promise.all([api("GET", "subscriptions"), load()]);
  onNotice(signal, () => load().catch(() => {}));
  return [
    h("h1", {}, "Inbox"),
    h("section.card", {},
      h("h2", {}, "Genres you follow"),
      h("div.chips", {}, session.genres.map((genre) => chip(genre, followed.includes(genre)))),
    ),
    h("section.card", {}, h("h2", {}, "Notifications"), list),
  ];
}

const row = ({ kind, whistleId, message, created }, isFresh) =>
  h(isFresh ? "li.fresh" : "li", {},
    icon(symbols[kind] ?? "bell"),
    h("a.grow", { href: `#/whistles/${whistleId}` }, h("span", {}, message), h("small", {}, when(created))),
    isFresh && h("span.tag.solved", {}, "New"),
  );

function chip(genre, isFollowed) {
  const path = `subscriptions/${encodeURIComponent(genre)}`;
  const toggle = async (control) => {
    const { genres: followed } = await api(isFollowed ? "DELETE" : "PUT", path);
    isFollowed = followed.includes(genre);
    control.setAttribute("aria-pressed", isFollowed);
  };
  return button(".chip", [icon("check"), genre], toggle, { "aria-pressed": String(isFollowed), value: genre });
}
