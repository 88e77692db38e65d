// The WebSocket to the server: requests and their replies, pushes, and coming back after a break.
//
// A player has one connection, the newest. So that two tabs never take it from each other in turn,
// a tab that was replaced stays quiet until the person turns to it, and a hidden tab never dials.

import { Listeners } from "./listeners.js";

/** @typedef {"connecting" | "online" | "offline" | "replaced"} State */
/** @typedef {{resolve: (reply: any) => void, reject: (error: Refusal) => void}} Asker */
/**
 * @template {string} Prefix
 * @template [Name=keyof WireTypes]
 * @typedef {Name extends `${Prefix}.${infer Type}` ? Type : never} TypeOf
 */

const RETRY_MS = [250, 500, 1000, 2000, 4000];
// A connection that ends sooner than this counts as one more failure.
const STEADY_MS = 5000;
const PING_EVERY_MS = 20_000;
const ANSWER_MS = 15_000;
// A phone that has slept may hold a dead socket, and its owner is looking at the screen.
const ANSWER_ON_WAKING_MS = 3000;
const UNREACHABLE = "The server cannot be reached.";
/** @type {Record<string, string>} */
const GOODBYES = { shutdown: "The server has stopped.", full: "The server is full." };

/** An `error` from the server, or `offline`. Its message is fit to show to a person. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const connection = {
  state: /** @type {State} */ ("connecting"),
  /** Why it is offline, as a sentence. */
  cause: "",
  changes: /** @type {Listeners<State>} */ (new Listeners()),
};

/** @type {Listeners<any>} */
const pushes = new Listeners();
/** @type {Map<number, Asker>} */
const awaited = new Map();
/** @type {WebSocket | null} */
let socket = null;
/** @type {() => Promise<void>} */
let logIn;
let lastId = 0;
let failures = 0;
let onlineSince = 0;
let retry = 0;
let deadline = 0;

/**
 * Sends a request. Resolves to its `ok`, or rejects with a Refusal.
 * @template {TypeOf<"request">} Type
 * @param {Type} type
 * @param {Omit<Wire<`request.${Type}`>, "type">} [fields]
 * @returns {Promise<Wire<`reply.${Type}`>>}
 */
export function ask(type, fields) {
  return new Promise((resolve, reject) => {
    if (socket?.readyState !== WebSocket.OPEN) return reject(notConnected());
    awaited.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ type, id: lastId, ...fields }));
  });
}

/**
 * @template {TypeOf<"push">} Type
 * @param {Type} type
 * @param {(push: Wire<`push.${Type}`>) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onPush(type, listener, signal) {
  pushes.add((push) => push.type === type && listener(push), signal);
}

/**
 * Calls `listener` each time that a new connection has logged in.
 * @param {() => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onOnline(listener, signal) {
  connection.changes.add((state) => state === "online" && listener(), signal);
}

/** @param {() => Promise<void>} firstRequests What each connection does before it is online. */
export function stayConnected(firstRequests) {
  logIn = firstRequests;
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", () => connection.state === "replaced" || wake());
  setInterval(() => probe(ANSWER_MS), PING_EVERY_MS);
  wake();
}

/** Opens a new connection now, in place of any other. */
export function connect() {
  hangUp();
  if (connection.state !== "offline") become("connecting");
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => lose(UNREACHABLE);
  expectAnswer(ANSWER_MS);
}

function wake() {
  if (document.hidden) return;
  if (socket) probe(ANSWER_ON_WAKING_MS);
  else connect();
}

/** @param {number} ms */
function probe(ms) {
  if (connection.state !== "online") return;
  expectAnswer(ms);
  ask("ping").catch(() => {});
}

/** @param {number} ms */
function expectAnswer(ms) {
  clearTimeout(deadline);
  deadline = setTimeout(() => lose(UNREACHABLE), ms);
}

/** @param {any} message */
function receive(message) {
  clearTimeout(deadline);
  const request = awaited.get(message.id);
  awaited.delete(message.id);
  if (message.type === "ok") request?.resolve(message);
  else if (message.type === "error") refuse(request, message);
  else if (message.type === "bye") partWith(message.reason);
  else pushes.tell(message);
  if (message.type === "hello") greet();
}

/**
 * @param {Asker | undefined} request An error that answers nothing is the gateway's farewell.
 * @param {Wire<"error">} error
 */
function refuse(request, { code, message }) {
  if (request) request.reject(new Refusal(code, message));
  else lose(code === "unavailable" ? "The game server is down." : message);
}

async function greet() {
  const greeted = socket;
  try {
    await logIn();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (socket === greeted) lose(error.message);
    return;
  }
  onlineSince = Date.now();
  become("online");
}

/** @param {string} reason */
function partWith(reason) {
  if (reason !== "replaced") return lose(GOODBYES[reason] ?? "The server hung up.");
  hangUp();
  become("replaced");
}

/** @param {string} cause */
function lose(cause) {
  if (connection.state === "online" && Date.now() > onlineSince + STEADY_MS) failures = 0;
  hangUp();
  // The chance part keeps a restarted server from getting all its players back in one instant.
  const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (1 + Math.random() / 2);
  retry = setTimeout(wake, wait);
  connection.cause = cause;
  become("offline");
}

function hangUp() {
  clearTimeout(retry);
  clearTimeout(deadline);
  if (socket) socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  for (const { reject } of awaited.values()) reject(notConnected());
  awaited.clear();
}

/** @param {State} state */
function become(state) {
  connection.state = state;
  connection.changes.tell(state);
}

function notConnected() {
  return new Refusal("offline", "There is no connection to the server just now.");
}
