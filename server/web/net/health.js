/**
 * Whether a hub answers over HTTP. Any answer counts, as a hub without its store still takes connections,
 * except a proxy's own report that it found no hub.
 * @param {number} patience In milliseconds.
 */
export async function hubAnswers(patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const answer = await fetch("healthz", { cache: "no-store", signal: giveUp.signal }).catch(() => null);
  clearTimeout(timer);
  return answer !== null && (answer.status < 500 || answer.headers.get("Cache-Control") === "no-store");
}
