// Opens the page when the hub cannot be reached, and brings it forward when a notification is tapped.
// It belongs to no version of the page. It only reads the copies that device/offline_copy.js has made.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Milliseconds for which a network that neither answers nor fails may keep the copy waiting. */
const PATIENCE = 4000;

/** Other hubs, or anything else, may be served from folders under this one. @param {string} url */
const isPage = (url) => [scope, `${scope}index.html`].includes(url.split(/[?#]/)[0]);

/** The latest copy that has this address. @param {string} url */
async function copyOf(url) {
  try {
    const names = (await caches.keys()).filter((name) => name.startsWith(`belote ${scope} `));
    for (const cacheName of names.reverse()) {
      const copy = await caches.match(url, { cacheName, ignoreVary: true });
      if (copy) return copy;
    }
  } catch {
    // Storage that fails must not keep the page from the network.
  }
  return null;
}

/** The hub's page, so that an upgrade is seen at once; else the copy. @param {Request} request */
async function openPage(request) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const late = new Promise((done) => setTimeout(done, PATIENCE, null));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  if (answer && answer.status < 500) return answer;
  return (await copyOf(scope)) ?? fresh;
}

/** @param {string} address Where the page was when it notified. */
async function bringForward(address) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const pages = windows.filter(({ url }) => isPage(url));
  const page = pages.find(({ url }) => url === address) ?? pages[0];
  await (page ? page.focus() : worker.clients.openWindow(address));
}

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.cache === "no-store") return;
  if (request.mode === "navigate" && isPage(request.url)) event.respondWith(openPage(request));
  else if (request.url.startsWith(`${scope}v/`))
    event.respondWith(copyOf(request.url).then((copy) => copy ?? fetch(request)));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data.page));
});
