// The page's half of katabox/web/serialization.py.
import type { Bytes, Packed } from "../messages";

const BYTES = "\0bytes";

export function packed(value: unknown): Packed {
  const attached: Packed["attached"] = [];
  const text = JSON.stringify(value, (_key, item) =>
    ArrayBuffer.isView(item) || item instanceof Blob
      ? { [BYTES]: attached.push(item as Bytes | Blob) - 1 }
      : item,
  );
  return { text, attached };
}

export function unpacked<Value>({ text, attached }: Packed): Value {
  return JSON.parse(text, (_key, item) =>
    typeof item?.[BYTES] === "number" ? attached[item[BYTES]] : item,
  );
}
