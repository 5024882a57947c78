// Where a Python's files and memory are. The build makes its snapshot with this too.

export const SCRATCH = "/katabox-sandbox";
export const ENV = {
  PYTHONPATH: "/lib/packages:/lib/python3.14",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0",
  HOME: SCRATCH,
  TMPDIR: SCRATCH,
};
/** Pyodide insists on a zip of the standard library. Ours comes as plain files, so this is empty. */
export const NO_STDLIB = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

const READ_ONLY_FILE = 0o100555;

/**
 * web/building/archives.py writes these: a line of names and sizes, and then the files.
 * @param {Uint8Array} bytes
 * @param {import("./files").FileSystem} FS
 */
export function unpack(bytes, FS) {
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  const folders = new Map();
  for (const [name, size] of Object.entries(sizes)) {
    const slash = name.lastIndexOf("/");
    const folder = `/lib/${name.slice(0, slash)}`;
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    // `writeFile` would look each path up several times, and there are over a thousand.
    const node = FS.filesystems.MEMFS.createNode(
      folders.get(folder),
      name.slice(slash + 1),
      READ_ONLY_FILE,
      0,
    );
    Object.assign(node, { contents: bytes.subarray(at, at + size), usedBytes: size });
    at += size;
  }
}

/**
 * Most of Python's static data is still as the module gave it, so a snapshot holds the difference.
 * Doing this a second time undoes it.
 * @param {Uint8Array} statics
 * @param {Uint8Array} asGiven
 */
export function toggle(statics, asGiven) {
  const ours = new Int32Array(statics.buffer, statics.byteOffset, statics.length / 4);
  const given = new Int32Array(asGiven.buffer);
  for (let at = 0; at < ours.length; at++) ours[at] = (ours[at] ?? 0) ^ (given[at] ?? 0);
}

/**
 * Call this as soon as the module is instantiated, before any of its code has run.
 * @param {WebAssembly.Instance} instance
 */
export function staticsOf({ exports }) {
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  return new Uint8Array(memory.buffer.slice(0, 4 * 2 ** 20));
}
