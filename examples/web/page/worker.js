// Runs the engine's searches away from the page's thread.
import { describeError } from "./dom.js";
import init, { generate, hint, read } from "./engine/puzzlekit_web.js";

const jobs = {
  generate,
  read,
  /** @param {string} saved */
  hint(saved) {
    const help = hint(saved);
    const { texts, pictures, followed } = help;
    help.free();
    return { texts, pictures, followed };
  },
};

/** @typedef {typeof jobs} Jobs */

const ready = init();

self.onmessage = async (/** @type {MessageEvent<[keyof Jobs, unknown[]]>} */ { data }) => {
  try {
    await ready;
    self.postMessage({ value: Reflect.apply(jobs[data[0]], undefined, data[1]) });
  } catch (error) {
    self.postMessage({ error: describeError(error) });
  }
};
