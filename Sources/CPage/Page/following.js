// The genres that someone follows.
import { api, session } from "./api.js";
import { button, fill, h, icon, toast } from "./dom.js";

const followAll = (subscribed) => api("PATCH", "subscriptions", { all: true, subscribed });

export async function following() {
  let state = await api("GET", "subscriptions");
  const shows = [];

  function chip(label, isOn, change) {
    const control = button(".chip", [icon("check"), label], async () => {
      state = await change(!isOn());
      for (const show of shows) show();
    }, { value: label });
    const show = () => control.setAttribute("aria-pressed", String(isOn()));
    shows.push(show);
    show();
    return control;
  }

  const followsAll = () => Boolean(state.all) && session.genres.every((genre) => state.genres.includes(genre));
  const follow = (genre) => (isOn) => api(isOn ? "PUT" : "DELETE", `subscriptions/${encodeURIComponent(genre)}`);
  return h("details.card", { open: !state.genres.length },
    h("summary", {}, h("h2", {}, "Genres you follow")),
    h("div.chips", {},
      chip("All, and new ones", followsAll, followAll),
      session.genres.map((genre) => chip(genre, () => state.genres.includes(genre), follow(genre))),
    ),
  );
}

/** Whether this browser has had an answer to the offer. Where it may keep nothing, it asks again. */
function hasAnswered(isAnswering = false) {
  const name = `offered to ${session.name}`;
  try {
    if (isAnswering) localStorage.setItem(name, "true");
    return localStorage.getItem(name) !== null;
  } catch {
    return false;
  }
}

/** For a member who follows nothing, and so would hear of nothing. */
export async function followingOffer() {
  if (hasAnswered() || (await api("GET", "subscriptions")).genres.length) return null;
  const offer = h("div.card.offer");
  const close = () => {
    hasAnswered(true);
    fill(offer);
  };
  async function accept() {
    await followAll(true);
    close();
    toast("You follow every genre. Tap here to be told also while this page is closed.", "#/inbox");
  }
  return fill(offer,
    h("p", {}, "Would you like to hear when someone needs a tune named?"),
    h("div.row.wrap", {}, button(".small.primary", "Follow every genre", accept), button(".small", "Not now", close)),
  );
}
