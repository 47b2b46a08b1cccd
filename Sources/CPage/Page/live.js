// Notifications as they happen. A hidden tab hangs up, since a browser has only six connections to a server.
import { api, session } from "./api.js";
import { h, toast } from "./dom.js";
import { summary } from "./format.js";

const retryPause = 5000;
const news = new EventTarget();
const seen = new Set();
let unread = 0;
let stream = null;

/** The number of unread notifications. */
export const badge = h("span.badge", { hidden: true });

export function setUnread(count) {
  unread = count;
  badge.hidden = !count;
  badge.textContent = count > 99 ? "99+" : count;
}

/** Calls `react` with each new notification until `signal` fires. */
export const onNotice = (signal, react) =>
  news.addEventListener("notice", (/** @type {CustomEvent} */ { detail }) => react(detail), { signal });

export async function listen() {
  // What was waiting is counted, not announced.
  const { notifications } = await api("GET", "notifications").catch(() => ({ notifications: [] }));
  for (const { id } of notifications) seen.add(id);
  setUnread(notifications.length);
  document.addEventListener("visibilitychange", connect);
  connect();
}

function connect() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource("api/events");
  stream.onmessage = ({ data }) => receive(JSON.parse(data));
  // The browser mends a broken connection itself, but not a refused one.
  stream.onerror = () => stream.readyState === EventSource.CLOSED && recover();
}

function receive(notice) {
  if (seen.has(notice.id)) return;
  seen.add(notice.id);
  setUnread(unread + 1);
  const place = `#/whistles/${notice.whistleId}`;
  // The whistle on the screen shows its own news, but for a match.
  if (location.hash !== place || notice.kind === "match") toast(summary(notice), place);
  news.dispatchEvent(new CustomEvent("notice", { detail: notice }));
}

async function recover() {
  const { name } = await api("GET", "session").catch((error) => (error.status === 401 ? {} : session));
  if (name) setTimeout(connect, retryPause);
  else toast("You are no longer signed in. Open your invitation link, or ask for a new one.");
}
