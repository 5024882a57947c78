/**
 * The browser's storage. Every key is [space, name]: a space holds one student's work on one pack,
 * since all pages that are opened from a disk share this database.
 */

import type { Space, Table } from "./host";

const NAME = "katabox";
/** The storage format. A browser refuses to open a database of a later version. */
const FORMAT = 1;
const TABLES: Table[] = ["files", "details", "shelf", "assignments"];

/** Its "created" event comes at the first use, and again when the browser has cleared it. */
export const databaseEvents = new EventTarget();

let connection: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  connection ??= open().catch((error) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME, FORMAT);
  request.onupgradeneeded = () => {
    for (const table of TABLES) request.result.createObjectStore(table);
    databaseEvents.dispatchEvent(new Event("created"));
  };
  const database = await answerTo(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

function answerTo<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class StoredSpace implements Space {
  constructor(
    private readonly transaction: IDBTransaction,
    private readonly space: string,
  ) {}

  async read<Value>(table: Table): Promise<Map<string, Value>> {
    const store = this.transaction.objectStore(table);
    const range = IDBKeyRange.bound([this.space], [this.space, []]);
    const [keys, values] = await Promise.all([
      answerTo(store.getAllKeys(range)),
      answerTo(store.getAll(range)),
    ]);
    return new Map((keys as [string, string][]).map(([, name], index) => [name, values[index]]));
  }

  write(table: Table, entries: object): void {
    const store = this.transaction.objectStore(table);
    for (const [name, value] of Object.entries(entries)) {
      if (value === null) store.delete([this.space, name]);
      else store.put(value, [this.space, name]);
    }
  }
}

/** All of it is stored or none, and no other tab writes meanwhile. */
export async function inSpace<Result>(
  space: string,
  use: (space: Space) => Result | Promise<Result>,
): Promise<Result> {
  const transaction = (await connect()).transaction(TABLES, "readwrite");
  const ending = new Promise<unknown>((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error("the storage was closed"));
  });
  try {
    const result = await use(new StoredSpace(transaction, space));
    const failure = await ending;
    if (failure) throw failure;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw transaction.error ?? error;
  }
}
