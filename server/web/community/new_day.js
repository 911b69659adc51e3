// Notices when the Daily turns over, by the hub's clock.
/** @import { Client } from "../net/client.js" */
import { every } from "../core/router.js";
import { Refusal } from "../net/socket.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const TICK = 1000;
// A longer gap between ticks means that the device slept, or that its clock was set.
const LONGEST_TICK = 90_000;

/** A number that changes at midnight UTC, and at 02:00, when the day before closes. @param {number} time */
const stageAt = (time) => Math.floor(time / DAY) + Math.floor((time - 2 * HOUR) / DAY);

/**
 * Calls back when a new Daily opens, and when the one before it closes. Call it before asking about the day.
 *
 * The device's clock only tells when to ask the hub for the time, so the call is never early. One long timer would
 * not do, since timers stand still while a device sleeps.
 * @param {Client} client @param {AbortSignal} until @param {() => unknown} turned
 */
export function onNewDay(client, until, turned) {
  /** @type {number | null} */
  let stage = null;
  let offset = 0;
  let lastTick = Date.now();
  let asking = false;
  let inDoubt = true;

  const askTheTime = async () => {
    asking = true;
    try {
      const { now } = await client.ask("ping", {}, () => !until.aborted);
      const before = stage;
      [stage, offset, inDoubt] = [stageAt(now), now - Date.now(), false];
      if (before !== null && before !== stage && !until.aborted) turned();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    } finally {
      asking = false;
    }
  };
  const tick = () => {
    const now = Date.now();
    inDoubt ||= Math.abs(now - lastTick) > LONGEST_TICK || stageAt(now + offset) !== stage;
    lastTick = now;
    if (inDoubt && !asking) askTheTime();
  };
  const doubt = () => {
    inDoubt = true;
    tick();
  };

  every(TICK, until, tick);
  document.addEventListener("visibilitychange", () => document.hidden || doubt(), { signal: until });
  client.listen({ status: () => client.online || doubt() }, until);
  tick();
}
