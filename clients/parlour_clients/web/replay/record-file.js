// Records as files: reading one that the player brings, and saving one.

import { ask, Refusal } from "../connection.js";
import { el } from "../dom.js";
import { session } from "../session.js";
import { figure } from "../wording.js";

const MOST_FILE_BYTES = 8 << 20;
// For the request that carries the record.
const ENVELOPE_BYTES = 100;

/**
 * The file may hold the record alone, or the whole reply to `record`. The server checks the rest.
 * @param {File} file
 * @returns {Promise<Wire<"Record">>}
 */
export async function readRecord(file) {
  /** @param {string} fault */
  const refusal = (fault) => new Refusal("bad_request", `${file.name} ${fault}.`);
  if (file.size > MOST_FILE_BYTES) throw refusal("is too large to be a record");
  let json;
  try {
    json = JSON.parse(decode(new Uint8Array(await file.arrayBuffer())));
  } catch {
    throw refusal("is not a record: it cannot be read as JSON");
  }
  const record = json?.record ?? json;
  if (!Array.isArray(record?.log)) throw refusal("is not a record: it has no log of moves");
  const most = session.limits.line_bytes - ENVELOPE_BYTES;
  if (new Blob([JSON.stringify(record)]).size > most) {
    throw refusal(`is over this server's limit of ${figure(most)} bytes. Use parlour replay`);
  }
  return record;
}

/** @param {Uint8Array} bytes Windows saves text as UTF-16, with a mark of the byte order. */
function decode(bytes) {
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {string} table */
export async function saveRecord(table) {
  const { record } = await ask("record", { table });
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(record)], { type: "application/json" }),
  );
  el("a", { href, download: `${record.game}-${table}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
