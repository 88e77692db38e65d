// Keeps a list fresh, where the server pushes nothing about it.

import { onOnline, Refusal } from "./connection.js";

const EVERY_MS = 5000;

/**
 * Draws what `load` gives, now and whenever it differs. Drawing less often keeps the focus still.
 * @template Data
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => unknown} draw
 * @returns {Promise<() => Promise<void>>} A function that looks again at once.
 */
export async function poll(signal, load, draw) {
  let drawn = "";
  async function look() {
    const data = await load();
    const latest = JSON.stringify(data);
    if (latest !== drawn) draw(data);
    drawn = latest;
  }
  async function lookQuietly() {
    try {
      if (!document.hidden) await look();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  await look();
  const timer = signal.aborted ? 0 : setInterval(lookQuietly, EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  onOnline(lookQuietly, signal);
  return lookQuietly;
}
