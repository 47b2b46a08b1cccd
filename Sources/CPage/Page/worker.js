// The service worker, which shows what is pushed while the page is closed. It handles no request of the page.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// Browsers end a subscription whose pushes show nothing, so this shows each, also while the page is open.
worker.addEventListener("push", (event) => {
  const { body = "There is news.", tag = "", path = "#/inbox" } = event.data?.json() ?? {};
  event.waitUntil(worker.registration.showNotification("whistle", { body, tag, icon: "page/icon.png", data: path }));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

async function show(path) {
  const { scope } = worker.registration;
  const windows = await worker.clients.matchAll({ type: "window" });
  const page = windows.find(({ url }) => url.split("#")[0] === scope);
  if (!page) return worker.clients.openWindow(scope + path);
  await Promise.allSettled([page.focus(), page.navigate(scope + path)]);
}

/** A browser may give neither the old subscription nor a new one. */
async function renew({ newSubscription }) {
  const { key } = await (await fetch("api/push")).json();
  const { pushManager } = worker.registration;
  const subscription =
    newSubscription ?? (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  await fetch("api/push", { method: "POST", body: JSON.stringify(subscription) });
}
