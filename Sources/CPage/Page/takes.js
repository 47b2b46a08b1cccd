// Keeps takes in the browser until the server has them, so that a reload or a crash loses none.
//
// A take is `{ id, author, audio, name, duration, waveform, details, replaces }`. Where the browser will not store it,
// the page goes on with the copy in memory.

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

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

export async function keep(take) {
  unstored.set(take.id, take);
  if (await transact("readwrite", (takes) => takes.put(take))) unstored.delete(take.id);
}

export async function forget({ id }) {
  unstored.delete(id);
  await transact("readwrite", (takes) => takes.delete(id));
}

export async function latestTake(author) {
  const stored = (await transact("readonly", (takes) => takes.getAll()))?.result ?? [];
  return [...stored, ...unstored.values()].filter((take) => take.author === author).sort((a, b) => a.id - b.id).pop();
}
