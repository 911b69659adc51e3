/** Keeps the screen on, where the browser allows it. @param {AbortSignal} until */
export function stayAwake(until) {
  const hold = async () => {
    if (document.hidden) return;
    // Refused on a low battery, and missing on plain HTTP.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (until.aborted) lock?.release();
    else until.addEventListener("abort", () => lock?.release());
  };
  // The browser lets go whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal: until });
  hold();
}
