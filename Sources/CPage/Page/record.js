// The Record tab, which is also where an unsent take waits.
import { h } from "./dom.js";
import { studio } from "./studio.js";

export async function record({ signal }) {
  const stage = await studio({ namesFirst: false, signal });
  return [h("h1", {}, "Got a tune stuck in your head?"), h("p.lead", {}, "Someone here may know what it is."), stage];
}
