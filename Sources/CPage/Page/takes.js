// Keeps takes in the browser until the server has them, so that a reload or a crash loses none.
//
// A take is `{ id, key, author, audio, name, duration, waveform, details, replaces }`. Where the browser will not store
// it, the page goes on with the copy in memory.
import { newKey, session } from "./api.js";

const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("whistle");
  request.onupgradeneeded = () => request.result.createObjectStore("takes", { keyPath: "id" });
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
}).catch(() => null);

/** Resolves with `{ result }` once the transaction is complete, and with null if it fails. */
async function transact(mode, use) {
  try {
    const transaction = (await database).transaction("takes", mode);
    const request = use(transaction.objectStore("takes"));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(request);
      transaction.onabort = () => resolve(null);
    });
  } catch {
    return null;
  }
}

/** The takes that the browser would not store, by id. */
const unstored = new Map();
/** The sounds that it has stored. WebKit loses one that is put over itself, so later changes go in a record apart. */
const stored = new WeakSet();
const changesOf = (id) => [id, "changes"];
let lastID = 0;

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

export function newTake(details = {}) {
  lastID = Math.max(Date.now(), lastID + 1);
  return { id: lastID, key: newKey(), author: session.name, duration: 0, waveform: [], details };
}

export async function keep(take) {
  const { id, key, audio, details } = take;
  const changes = { id: changesOf(id), key, details };
  if (stored.has(audio)) return transact("readwrite", (takes) => takes.put(changes));
  unstored.set(id, take);
  if (!(await transact("readwrite", (takes) => takes.put(take) && takes.put(changes)))) return;
  stored.add(audio);
  unstored.delete(id);
}

export async function forget({ id }) {
  unstored.delete(id);
  await transact("readwrite", (takes) => takes.delete(id) && takes.delete(changesOf(id)));
}

/** The takes of whoever is signed in, oldest first. */
export async function waitingTakes() {
  const records = (await transact("readonly", (takes) => takes.getAll()))?.result ?? [];
  const restored = records.filter(({ audio, id }) => audio && !unstored.has(id)).map((take) => {
    stored.add(take.audio);
    const changes = records.find(({ id }) => id[0] === take.id);
    // The first release gave a take no key.
    return { key: `take-${take.id}`, ...take, ...changes, id: take.id };
  });
  const own = [...restored, ...unstored.values()].filter(({ author }) => author === session.name);
  return own.sort((a, b) => a.id - b.id);
}
