// The page's half of katabox/web/crossing.py.
import type { Bytes, Packed } from "../messages";

const BYTES = "\0bytes";

export function packed(value: unknown): Packed {
  const attached: Bytes[] = [];
  const text = JSON.stringify(value, (_key, item) =>
    item instanceof Uint8Array ? { [BYTES]: attached.push(item as Bytes) - 1 } : item,
  );
  return { text, attached };
}

export function unpacked<Value>({ text, attached }: Packed): Value {
  return JSON.parse(text, (_key, item) =>
    typeof item?.[BYTES] === "number" ? attached[item[BYTES]] : item,
  );
}
