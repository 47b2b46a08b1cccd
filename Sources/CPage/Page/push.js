// The switch for notifications that reach this device while the page is closed.
import { api } from "./api.js";
import { button, fill, h, icon, toast } from "./dom.js";

/** Why this browser cannot take pushes, if it cannot. */
function obstacle() {
  if (!isSecureContext) return "Browsers notify only for HTTPS pages and localhost, and this is neither.";
  if (navigator.serviceWorker && window.PushManager && window.Notification) return null;
  return "standalone" in navigator
    ? "To be told while this page is closed, tap Share and Add to Home Screen, and open it from there."
    : "This browser cannot notify you while the page is closed.";
}

/** The content security policy wants a script's address from a policy. This one knows a single address. */
const policy = { createScriptURL: () => "worker.js" };
const workerAddress = (window["trustedTypes"]?.createPolicy("worker", policy) ?? policy).createScriptURL("");

async function currentSubscription() {
  const registration = await navigator.serviceWorker?.getRegistration();
  return registration?.pushManager?.getSubscription();
}

export async function dropSubscription() {
  await currentSubscription().then((subscription) => subscription?.unsubscribe()).catch(() => {});
}

async function subscribe() {
  // Safari asks only while the tap is being handled, so this comes before any wait.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("The browser may not notify you. Allow it in the site’s settings.");
  }
  const { key } = await api("GET", "push");
  await navigator.serviceWorker.register(workerAddress);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be someone else's, or be for another key.
  await dropSubscription();
  await api("POST", "push", await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
}

export function pushSwitch() {
  const state = h("div.stack");
  const thenShow = (work) => async () => {
    await work();
    await show();
    state.querySelector("button").focus();
  };

  async function show() {
    const { endpoint } = (await currentSubscription()) ?? {};
    if (!endpoint || !(await api("GET", "push")).endpoints.includes(endpoint)) {
      return fill(state,
        h("p.muted", {}, "Be told on this device, also while the page is closed."),
        h("div.row", {}, button(".primary", [icon("bell"), "Turn on"], thenShow(subscribe))),
      );
    }
    const test = () => api("POST", "push/test", { endpoint }).then(() => toast("A test is on its way."));
    const stop = () => api("DELETE", "push", { endpoint }).then(dropSubscription);
    fill(state,
      h("p.muted", {}, "This device is told, also while the page is closed."),
      h("div.row", {}, button("", "Send a test", test), button("", "Turn off", thenShow(stop))),
    );
  }

  const explain = (cause) => fill(state, h("p.muted", {}, cause));
  if (obstacle()) explain(obstacle());
  else show().catch((error) => explain(error.message));
  return h("section.card.push", {}, h("h2", {}, "On this device"), state);
}
