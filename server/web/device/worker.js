// Starts the service worker, which opens the page offline and shows notifications on a phone.

/** The folder that the hub is served from. Another hub may have another folder of the same site. */
export const hubFolder = () => new URL(".", location.href);

/**
 * Gives the registration once its worker runs. There is none on plain HTTP, or where the browser refuses it.
 * @returns {Promise<ServiceWorkerRegistration | null>}
 */
export async function startWorker() {
  if (!navigator.serviceWorker) return null;
  const address = new URL("service_worker.js", hubFolder()).href;
  // The page's security policy refuses a script's address that is a plain string.
  const policy = Object(window).trustedTypes?.createPolicy("worker", { createScriptURL: () => address });
  const registration = await navigator.serviceWorker.register(policy?.createScriptURL("") ?? address).catch(() => null);
  if (!registration) return null;
  // Not `serviceWorker.ready`: that may be the worker of a hub in a folder above this one.
  const starting = !registration.active && (registration.installing ?? registration.waiting);
  while (starting && !registration.active && starting.state !== "redundant")
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  return registration.active ? registration : null;
}
