// Loads the page again if one of its first files did not come: an installed app has no reload button.
// It imports nothing, strings included, because any import could be the file that failed.

/** @type {Record<string, string>} */
const RETRY = { en: "Try again", fr: "Réessayer", tr: "Yeniden dene", fa: "تلاش دوباره" };
/** Seconds before each reload that nobody asks for. After the last, only the button is left. */
const WAITS = [1, 2, 5, 15];

/** The first screen takes its place. */
const placeholder = document.querySelector("#screen noscript");
const isUnstyled = () => !getComputedStyle(document.documentElement).getPropertyValue("--felt");

function rescue() {
  const retry = document.createElement("button");
  retry.className = "button primary";
  retry.textContent = RETRY[navigator.language.slice(0, 2)] ?? RETRY.en;
  retry.onclick = () => location.reload();
  const page = document.createElement("div");
  page.className = "page centred";
  page.append(retry);
  placeholder?.replaceWith(page);

  const reload = () => (isUnstyled() || page.isConnected) && location.reload();
  addEventListener("online", reload);
  const rescues = history.state?.rescues ?? 0;
  history.replaceState({ first: !history.state, ...history.state, rescues: rescues + 1 }, "");
  if (rescues < WAITS.length) setTimeout(reload, 1000 * WAITS[rescues]);
}

const rescueIfBlank = () => placeholder?.isConnected && rescue();
document.querySelector("script[src$='/main.js']")?.addEventListener("error", rescueIfBlank);
addEventListener("error", rescueIfBlank);
// Not sooner, because WebKit runs this script while a stylesheet is still on its way.
addEventListener("load", () => isUnstyled() && rescue());
