// Notifications, and the genres that bring them.
import { api } from "./api.js";
import { fill, h, icon } from "./dom.js";
import { following } from "./following.js";
import { summary, when } from "./format.js";
import { onNotice, setUnread } from "./live.js";
import { pushSwitch } from "./push.js";

const symbols = {
  whistle: "whistles", import: "whistles", suggestion: "comment", remark: "comment", rejected: "cross", match: "spark",
  accepted: "check", solved: "check",
};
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

  const [genres] = await Promise.all([following(), load()]);
  onNotice(signal, () => load().catch(() => {}));
  return [
    h("h1", {}, "Inbox"),
    pushSwitch(),
    genres,
    h("section.card", {}, h("h2", {}, "Notifications"), list),
  ];
}

const row = (notice, isFresh) =>
  h(isFresh ? "li.fresh" : "li", {},
    icon(symbols[notice.kind] ?? "bell"),
    h("a.grow", { href: `#/whistles/${notice.whistleId}` },
      h("span", {}, summary(notice)),
      h("small", {}, when(notice.created)),
    ),
    isFresh && h("span.tag.solved", {}, "New"),
  );
