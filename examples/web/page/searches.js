// The page's end of the worker. One search runs at a time.

/** @import { Jobs } from "./worker.js" */

export class Searches {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(() => void) | undefined} Settles the running search as cancelled. */
  #abandon;
  #onBusy;

  /** @param {(job: keyof Jobs | undefined) => void} onBusy Told which search is running. */
  constructor(onBusy) {
    this.#onBusy = onBusy;
  }

  /**
   * Starts a search in place of any that is running.
   * @template {keyof Jobs} Job
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>} inputs
   * @returns {Promise<ReturnType<Jobs[Job]> | undefined>} Nothing, if it is cancelled.
   */
  run(job, ...inputs) {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    this.#onBusy(job);
    return new Promise((resolve, reject) => {
      /** @param {string} message */
      const fail = (message) => {
        reject(new Error(message));
        // The engine may not have loaded, or have run out of memory, so the next search starts afresh.
        this.cancel();
      };
      this.#abandon = () => resolve(undefined);
      worker.onerror = () => fail("the engine did not start");
      worker.onmessage = ({ data }) => {
        if ("error" in data) return fail(data.error);
        this.#settle();
        resolve(data.value);
      };
      worker.postMessage([job, inputs]);
    });
  }

  /** A busy worker reads no messages, so it can only be ended. */
  cancel() {
    if (!this.#abandon) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon();
    this.#settle();
  }

  #settle() {
    this.#abandon = undefined;
    this.#onBusy(undefined);
  }
}
