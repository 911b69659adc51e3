/** @import { Snapshot } from "../net/types.js" */

/**
 * A finished game with its own options and the people who played it in their seats, whatever has changed since.
 * Its `seat` is the one that the viewer played, if any. A game in play is returned as it is.
 * @param {Snapshot} state @param {string | undefined} me @returns {Snapshot}
 */
export function asPlayed(state, me) {
  if (state.phase !== "over" || !state.played_by) return state;
  const seats = state.played_by.map((played) => {
    const now = state.seats.find(({ player }) => player && player === played.player);
    return { stand_in: false, chosen: false, ...played, online: played.bot || Boolean(now?.online), left: !now };
  });
  const options = state.played_options ?? state.options;
  return { ...state, options, seats, seat: seats.find(({ player }) => player === me)?.seat ?? null };
}
