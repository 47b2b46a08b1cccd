// Sends several memos, one after the other. They are files of the person's own, so the browser keeps no copy.
import { newKey, patiently, session, upload } from "./api.js";
import { action, button, fill, h, icon, toast } from "./dom.js";
import { count, sentence } from "./format.js";
import { detailFields, readDetails } from "./parts.js";

export function batch(files, { leave, signal }) {
  const memos = files.map((file) => ({ file, key: newKey(), isSaved: false, state: h("small", {}, "Waiting") }));
  const batchKey = newKey();
  const submit = h("button.primary", { id: "submit" }, `Submit ${count(memos.length, "memo")}`);

  function store({ file, key, state }, details) {
    const { uploadBytes } = session.limits;
    if (file.size > uploadBytes) throw new Error(`It is past the limit of ${uploadBytes >> 20} MB.`);
    const form = new FormData();
    for (const [name, value] of Object.entries(details)) form.append(name, value);
    if (file.lastModified) form.append("recorded", new Date(file.lastModified).toISOString());
    form.append("audio", file);
    const progress = (share) => fill(state, `Sending… ${Math.round(100 * share)}%`);
    return patiently(() => upload("whistles", form, progress, key));
  }

  async function send(form) {
    const details = { ...readDetails(form), batch: batchKey };
    for (const memo of memos.filter(({ isSaved }) => !isSaved)) {
      try {
        const { id, warnings } = await store(memo, details);
        memo.isSaved = true;
        fill(memo.state, h("a", { href: `#/whistles/${id}` }, "Saved"), warnings.map((each) => ` ${sentence(each)}`));
      } catch (error) {
        fill(memo.state, h("span.danger", {}, error.message));
      }
    }
    const failed = memos.filter(({ isSaved }) => !isSaved).length;
    toast(`${memos.length - failed} of ${count(memos.length, "memo")} saved.`);
    fill(submit, `Try ${count(failed, "memo")} again`).hidden = !failed;
    if (!signal.aborted) fill(close, "Done");
  }

  const close = button("", "Cancel", leave);
  const row = ({ file, state }) =>
    h("li", {}, icon("whistles"), h("div.grow", {}, h("strong", { dir: "auto" }, file.name), state));
  return h("form.card.fields", { onsubmit: action(send) },
    h("ul.items.memos", { "aria-live": "polite" }, memos.map(row)),
    detailFields({}),
    h("div.row", {}, submit, close),
  );
}
