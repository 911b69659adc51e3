/** Keeps the screen on, where the browser allows it. @param {AbortSignal} until */
export function stayAwake(until) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock = null;
  let asking = false;
  const hold = async () => {
    if (document.hidden || asking || (lock && !lock.released)) return;
    asking = true;
    // Refused on a low battery, and missing on plain HTTP.
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    asking = false;
    if (until.aborted) lock?.release();
  };
  // The browser lets go whenever the page is hidden. Safari grants the lock only just after a tap.
  for (const event of ["visibilitychange", "pointerup", "click"])
    document.addEventListener(event, hold, { signal: until, capture: true });
  until.addEventListener("abort", () => lock?.release());
  hold();
}
