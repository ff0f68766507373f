// Texts that are too large for localStorage, in IndexedDB.

/** @import { LargeStore } from "./interface.js" */

const DATABASE = "neuronpad";
const TABLE = "unsaved";

/** @type {LargeStore} */
export const indexedStore = {
  keys: () => transact("readonly", (table) => table.getAllKeys()),
  get: async (key) => (await transact("readonly", (table) => table.get(key))) ?? null,
  put: (key, text) => transact("readwrite", (table) => table.put(text, key)),
  remove: (key) => transact("readwrite", (table) => table.delete(key)),
};

/**
 * Resolves once the transaction is on the disk.
 * @param {IDBTransactionMode} mode @param {(table: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<any>}
 */
async function transact(mode, use) {
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(TABLE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
