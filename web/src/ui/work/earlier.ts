/**
 * Work that release 0.2.0 stored, when a browser had no students. Whoever claims it gets a copy.
 * The original stays, since a class page of that release may still be in use.
 */

import type { Opening } from "../../engine/api";
import { inSpace } from "./database";
import type { Bytes, Files } from "./files";
import { host } from "./hosts";
import type { Details, Shelved } from "./store";

interface EarlierDetails extends Details {
  name?: string;
  /** That release took a download for a file. */
  savedToFileAt?: number;
  claimedAt?: number;
}

export interface EarlierWork {
  space: string;
  files: Files;
  details: EarlierDetails;
  shelf: Map<string, Shelved>;
}

/** That which nobody has claimed since it last changed. */
export async function earlierWorkOn(pack: Opening): Promise<EarlierWork[]> {
  if (!host.roster) return [];
  const spaces = [pack.space, ...(pack.near_spaces ?? [])]; // A stored pack may have none.
  const found = await Promise.all(spaces.map((space) => unclaimedIn(space).catch(() => null)));
  return found.filter((work) => work !== null);
}

function unclaimedIn(space: string): Promise<EarlierWork | null> {
  return inSpace(space, async (stored) => {
    const details: EarlierDetails = Object.fromEntries(await stored.read<string>("details"));
    if ((details.claimedAt ?? -1) >= (details.changedAt ?? 0)) return null;
    const [files, shelf] = [await stored.read<Bytes>("files"), await stored.read<Shelved>("shelf")];
    return files.size + shelf.size > 0 ? { space, files, details, shelf } : null;
  });
}

export function markClaimed({ space, details }: EarlierWork): Promise<void> {
  return inSpace(space, (it) => it.write("details", { claimedAt: details.changedAt ?? 0 }));
}
