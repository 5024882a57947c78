// Thirteen bits in two printable letters. Base64 would make the page a megabyte larger.
import type { Bytes } from "../messages";

const FIRST = 35; // From "#" to "}", with "~" in place of "<", which could end a script element.
const LETTERS = Uint8Array.from({ length: 91 }, (_, digit) => (digit === 25 ? 126 : FIRST + digit));
const DIGITS = Uint8Array.from({ length: 256 }, (_, letter) => LETTERS.indexOf(letter));

/** A "!" at the end says that the last byte only fills the last pair. */
export function toBase91(bytes: Uint8Array): string {
  const pairs = Math.ceil((bytes.length * 8) / 13);
  const letters = new Uint8Array(2 * pairs);
  for (let pair = 0; pair < pairs; pair++) {
    const [at, shift] = [Math.floor((pair * 13) / 8), (pair * 13) % 8];
    const bits = (bytes[at] ?? 0) | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16);
    const value = (bits >> shift) & 8191;
    letters[2 * pair] = LETTERS[value % 91] ?? 0;
    letters[2 * pair + 1] = LETTERS[Math.floor(value / 91)] ?? 0;
  }
  const filling = Math.floor((pairs * 13) / 8) - bytes.length;
  return new TextDecoder().decode(letters) + "!".repeat(filling);
}

export function fromBase91(letters: Uint8Array): Bytes {
  const pairs = letters.length >> 1;
  const bytes = new Uint8Array(Math.floor((pairs * 13) / 8));
  for (let pair = 0, at = 0, bits = 0, held = 0; pair < pairs; pair++) {
    const low = DIGITS[letters[2 * pair] ?? 0] ?? 0;
    bits |= (low + 91 * (DIGITS[letters[2 * pair + 1] ?? 0] ?? 0)) << held;
    for (held += 13; held >= 8; held -= 8, bits >>= 8) bytes[at++] = bits;
  }
  return bytes.subarray(0, bytes.length - (letters.length % 2));
}
