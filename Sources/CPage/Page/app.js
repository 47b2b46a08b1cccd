// Finds out who is here, and draws the view that the address names.
import { api, session } from "./api.js";
import { browse } from "./browse.js";
import { button, empty, fill, h, icon } from "./dom.js";
import { host } from "./host.js";
import { inbox } from "./inbox.js";
import { badge, listen } from "./live.js";
import { pauseAll } from "./player.js";
import { dropSubscription } from "./push.js";
import { record } from "./record.js";
import { signInLink } from "./sharing.js";
import { stats } from "./stats.js";
import { whistle } from "./whistle.js";

// A view gets its argument, its query and a signal that fires when it is left. It returns its elements.
const tabs = [
  { path: "", label: "Whistles", symbol: "whistles", view: browse },
  { path: "record", label: "Record", symbol: "microphone", view: record, needsInvitation: true },
  { path: "inbox", label: "Inbox", symbol: "bell", view: inbox, needsInvitation: true },
  { path: "host", label: "Host", symbol: "people", view: host, needsHost: true },
];
const [nav, main, footer] = ["nav", "main", "footer"].map((tag) => document.querySelector(tag));
let leaving = null;

async function draw() {
  const isFirst = !leaving;
  leaving?.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  pauseAll();

  const [, path = "", argument, query] = location.hash.match(/^#\/([^/?]*)\/?([^?]*)\??(.*)/) ?? [];
  const open = tabs.filter((tab) => (session.name || !tab.needsInvitation) && (session.host || !tab.needsHost));
  const tab = open.find((candidate) => candidate.path === path) ?? tabs[0];
  fill(nav, open.map((each) => link(each, each === tab)));

  const view = path === "whistles" && argument ? whistle : path === "stats" ? stats : tab.view;
  // A view that remembers where it was left sets `scrolled`.
  const visit = { argument, query: new URLSearchParams(query), signal, scrolled: 0 };
  const content = await view(visit).catch(trouble);
  if (signal.aborted) return;
  fill(main, content);
  const heading = main.querySelector("h1") ?? main.querySelector("h2");
  document.title = `${heading.textContent} · whistle`;
  if (isFirst) return;
  scrollTo(0, visit.scrolled);
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

const link = ({ path, label, symbol }, isCurrent) =>
  h("a", { href: `#/${path}`, "aria-current": isCurrent && "page" }, icon(symbol), label, path === "inbox" && badge);

function trouble(error) {
  if (error.status === 401) {
    return empty("This is for invited friends",
      h("p", {}, "Open the link that you were sent. If you have lost it, “Add a device” makes one wherever you are still signed in. Otherwise the server’s owner can make one."),
      button("", "Enter a link", enterLink),
    );
  }
  if (error.status === 404) {
    return empty("Nothing here", h("p", {}, error.message), h("a.button", { href: "#/" }, "See all whistles"));
  }
  return empty("That didn’t work", h("p", {}, error.message), button("", "Try again", () => location.reload()));
}

/** A page on a home screen has no address bar, and on an iPhone it may have cookies of its own. */
function enterLink() {
  const typed = prompt("Your invitation link:");
  if (typed) location.assign(`join/${typed.match(/\/join\/(\w+)/)?.[1] ?? "unknown"}`);
}

async function signOut() {
  if (!confirm("Sign out? To come back you need a link from the server’s owner, or from “Add a device”.")) return;
  await api("DELETE", "session");
  await dropSubscription();
  location.reload();
}

try {
  Object.assign(session, await api("GET", "session"));
  const figures = h("a", { href: "#/stats" }, "Figures");
  if (session.name) {
    const made = h("div.stack.device", { "aria-live": "polite" });
    const addDevice = async () => fill(made, signInLink(await api("POST", "devices"))).scrollIntoView({ block: "center" });
    fill(footer, "Signed in as ", h("bdi", {}, session.name),
      " · ", button(".plain", "Add a device", addDevice), " · ", button(".plain", "Sign out", signOut), " · ", figures, made,
    );
    listen();
  } else {
    fill(footer, "Anyone may listen. To record or suggest, open your invitation link. ",
      button(".plain", "Enter a link", enterLink), " · ", figures,
    );
  }
  history.scrollRestoration = "manual";
  addEventListener("hashchange", draw);
  draw();
} catch (error) {
  fill(main, trouble(error));
}
