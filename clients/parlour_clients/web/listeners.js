/**
 * Functions that want to hear of something.
 * @template [News=void]
 */
export class Listeners {
  /** @type {Set<(news: News) => unknown>} */
  #all = new Set();

  /**
   * @param {(news: News) => unknown} listener
   * @param {AbortSignal} [signal] Removes the listener, as when its page is left.
   */
  add(listener, signal) {
    if (signal?.aborted) return;
    this.#all.add(listener);
    signal?.addEventListener("abort", () => this.#all.delete(listener));
  }

  /** @param {News} news */
  tell(news) {
    for (const listener of [...this.#all]) listener(news);
  }
}
