// Time, as something that an editor is given, so that a test can supply its own.

/**
 * @typedef {object} Clock
 * @property {() => number} now In milliseconds.
 * @property {(delay: number, act: () => void) => () => void} after Gives a way to cancel.
 * @property {(act: (now: number) => void) => () => void} nextFrame Gives a way to cancel.
 * @property {() => boolean} reducesMotion Whether the user has asked for no animation.
 */

/** @param {AbortSignal} signal Once it aborts, nothing more is called. @returns {Clock} */
export function browserClock(signal) {
  return {
    now: () => performance.now(),
    after(delay, act) {
      const timer = setTimeout(() => signal.aborted || act(), delay);
      return () => clearTimeout(timer);
    },
    nextFrame(act) {
      const request = requestAnimationFrame((now) => signal.aborted || act(now));
      return () => cancelAnimationFrame(request);
    },
    reducesMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  };
}

/** @param {Clock} clock @param {number} delay @returns {Promise<void>} */
export function wait(clock, delay) {
  return new Promise((resolve) => clock.after(delay, resolve));
}
