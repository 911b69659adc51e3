// Keeps a copy of the page and of each file that it has fetched, for the service worker to open offline.
// The files come from the browser's own cache, so that only the page itself is fetched again.
import { FILES, VERSION } from "./version.js";
import { hubFolder } from "./worker.js";

/** The hub's logo may be any of these images. */
const COPIED = /\.(js|css|svg|png|jpg|webp)$/;

/** It goes on as long as the page does. Where storage is refused or full, the page just needs the network. */
export async function keepOfflineCopy() {
  const folder = hubFolder().href;
  const family = `belote ${folder} `;
  try {
    const cache = await caches.open(family + VERSION);
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    /** @param {string} url */
    const isNew = (url) => url.startsWith(FILES) && COPIED.test(url) && !kept.has(url) && kept.add(url);
    /** One of these may be a file that did not come. @param {PerformanceEntry[]} fetched */
    const copy = (fetched) => Promise.allSettled(fetched.map(({ name }) => isNew(name) && cache.add(name)));

    const named = [...document.querySelectorAll("link, script")].map((node) => Object(node).href ?? Object(node).src);
    await cache.addAll(named.filter(isNew));
    new PerformanceObserver((later) => copy(later.getEntries())).observe({ type: "resource" });
    await copy(performance.getEntriesByType("resource"));
    // The page comes after its files, and the old version goes after that: there is always one whole copy.
    if (!kept.has(folder)) await cache.put(folder, await fetchPage());
    for (const name of await caches.keys())
      if (name.startsWith(family) && name !== family + VERSION) await caches.delete(name);
  } catch {
    // The next visit tries again.
  }
}

async function fetchPage() {
  const page = await fetch(`${FILES}index.html`);
  if (!page.ok) throw new Error("No hub has this version");
  // Made afresh, because a page may not be opened from an answer that was redirected.
  return new Response(await page.blob(), page);
}
