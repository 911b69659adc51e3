/**
 * Plays a short animation, unless the reader asked for less motion.
 * @param {Element} node @param {Keyframe[]} frames @param {number} duration @param {KeyframeAnimationOptions} [options]
 */
export function animate(node, frames, duration, options = {}) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  node.animate(frames, { duration, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards", ...options });
}

/** The `translate` that would put a node's centre on a place. @param {Element} node @param {DOMRect} place */
export function towards(node, place) {
  const own = node.getBoundingClientRect();
  const x = place.x + place.width / 2 - own.x - own.width / 2;
  const y = place.y + place.height / 2 - own.y - own.height / 2;
  return `${x}px ${y}px`;
}
