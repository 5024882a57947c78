/** A space that lasts only as long as the page. */

import type { Space, Table } from "./host";

export class MemorySpace implements Space {
  constructor(readonly tables: Partial<Record<Table, Map<string, unknown>>> = {}) {}

  async read<Value>(table: Table): Promise<Map<string, Value>> {
    return new Map(this.tables[table] as Map<string, Value> | undefined);
  }

  write(table: Table, entries: object): void {
    const all = [...(this.tables[table] ?? []), ...Object.entries(entries)];
    this.tables[table] = new Map([...new Map(all)].filter(([, value]) => value !== null));
  }
}
