// What a host does: people, genres and tunebooks.
import { api, patiently, session, upload } from "./api.js";
import { action, button, fill, h, icon, toast } from "./dom.js";
import { avatar, count, sentence, when } from "./format.js";
import { signInLink } from "./sharing.js";

const mostRemarks = 3;

export async function host() {
  return [h("h1", {}, "Host"), await people(), await genres(), tunebooks()];
}

async function people() {
  const [list, made] = [h("ul.items.invitees", { tabindex: -1 }), h("div.stack", { "aria-live": "polite" })];
  const field = h("input.grow", { name: "name", required: true, placeholder: "Name", "aria-label": "Whom to invite" });
  const load = async () => fill(list, (await api("GET", "invitations")).invitations.map(row));

  async function invite() {
    const invitation = await api("POST", "invitations", { name: field.value });
    field.value = "";
    fill(made, signInLink(invitation));
    await load();
  }

  function row({ name, created, host: isHost }) {
    async function revoke() {
      if (!confirm(`Shut ${name} out? Once they have joined, only the server’s owner can let them in again.`)) return;
      await api("POST", "revocations", { name });
      fill(made);
      (await load()).focus();
    }
    return h("li", {},
      avatar(name),
      h("div.grow", {}, h("strong", { dir: "auto" }, name), h("small", {}, "Invited ", when(created))),
      isHost
        ? h("span.tag", {}, "Host")
        : button(".plain.danger", "Revoke", revoke, { "aria-label": `Revoke ${name}` }),
    );
  }

  await load();
  return h("section.card", {},
    h("h2", {}, "People"),
    h("form.row", { onsubmit: action(invite) }, field, h("button.primary", {}, "Invite")),
    made,
    list,
    h("small", {}, "Someone lost their link? They tap “Add a device” where they are still signed in, or the server’s owner runs ",
      h("code", {}, "whistle invite NAME --existing"), ". A host cannot, since it opens their private whistles.",
    ),
  );
}

async function genres() {
  const list = h("ul.items.genre-list", { tabindex: -1 });

  async function load() {
    const { genres: all } = await api("GET", "genres");
    session.genres = all.map(({ name }) => name);
    return fill(list, all.map(row));
  }

  async function change(...request) {
    const answer = await api(...request);
    (await load()).focus({ preventScroll: true });
    return answer;
  }

  async function add() {
    const name = prompt("The name of the new genre:");
    if (name) await change("POST", "genres", { name });
  }

  function row({ name, count: whistles }, place) {
    const path = `genres/${encodeURIComponent(name)}`;
    async function rename() {
      const typed = prompt(`A new name for ${name}. If it is another genre’s, the two become one.`, name);
      if (!typed) return;
      const { to, merged } = await change("PATCH", path, { name: typed });
      toast(merged ? `${name} is merged into ${to}.` : `${name} is now ${to}.`);
    }
    const remove = () => confirm(`Remove ${name}? Its whistles move to Unknown.`) && change("DELETE", path);
    return h("li", {},
      h("div.grow", {}, h("strong", { dir: "auto" }, name), h("small", {}, count(whistles, "whistle"))),
      // The first is Unknown, which stays.
      place > 0 && [
        button(".plain", "Rename", rename, { "aria-label": `Rename ${name}` }),
        button(".plain.quiet", icon("trash"), remove, { "aria-label": `Remove ${name}`, title: "Remove" }),
      ],
    );
  }

  await load();
  return h("section.card", {}, h("h2", {}, "Genres"), list, h("div.row", {}, button("", "New genre", add)));
}

function tunebooks() {
  const results = h("ul.items.reports", { "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: action(sendAll) });

  async function report(name, send) {
    const state = h("small", {}, "Reading…");
    results.append(h("li", {}, h("div.grow", {}, h("strong", { dir: "auto" }, name), state)));
    try {
      const { added, skipped, failed, warnings } = await send();
      const remarks = [...failed, ...warnings, ...skipped].slice(0, mostRemarks).map(({ reason }) => sentence(reason));
      const failures = failed.length ? `, and ${failed.length} failed` : "";
      fill(state, [`Added ${count(added, "tune")}${failures}.`, ...new Set(remarks)].join(" "));
    } catch (error) {
      fill(state, h("span.danger", {}, error.message));
    }
  }

  async function sendAll() {
    for (const file of [...picker.files]) {
      const path = `tunes?${new URLSearchParams({ source: file.name })}`;
      await report(file.name, () => patiently(() => upload(path, file)));
    }
    picker.value = "";
  }

  return h("section.card", {},
    h("h2", {}, "Tunebooks"),
    h("p.muted", {}, "Tunes that the server can name: MIDI, ABC, MusicXML, UltraStar and RTTTL, or archives of them."),
    h("div.row.wrap", {}, picker,
      button("", [icon("upload"), "Add files"], () => picker.click()),
      button("", "Add the starter book", () => report("The starter book", () => api("POST", "tunes/starter"))),
    ),
    results,
  );
}
