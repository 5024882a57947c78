// Starting Pyodide from blobs. Its private parts that we use are all named in `Python`.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Runtime } from "../messages";
import type { FileSystem } from "./files";

export const PACKAGES = "/lib/packages";

export interface Python {
  FS: FileSystem;
  runPython(source: string): unknown;
  setInterruptBuffer(buffer: { 0: number }): void;
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
  _module: {
    HEAP8: Int8Array;
    HEAPU8: Uint8Array<ArrayBuffer>;
    stringToNewUTF8(text: string): number;
    _PyRun_SimpleString(source: number): number;
    _sbrk(more: number): number;
    _emscripten_stack_get_base(): number;
    _emscripten_stack_get_end(): number;
    _emscripten_stack_get_current(): number;
    __emscripten_stack_restore(pointer: number): void;
    _dump_traceback(): void;
  };
}

interface Settings {
  env?: Record<string, string>;
  _makeSnapshot?: boolean;
  _loadSnapshot?: Uint8Array;
}

export async function startPython(runtime: Runtime, settings: Settings): Promise<Python> {
  const [module, stdlib, ...archives] = await Promise.all([
    compiled(runtime.wasm),
    runtime.stdlib.arrayBuffer(),
    ...runtime.archives.map((archive) => archive.arrayBuffer()),
  ]);
  // Pyodide takes its files only by fetching them, and only logs a failure to start its module.
  self.fetch = async () => ({ ok: true, arrayBuffer: async () => stdlib }) as Response;
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = async (_source, imports) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports).catch((reason) => {
        reject(reason);
        throw reason;
      }),
    });
  });
  const loading = loadPyodide({
    ...settings,
    createPyodideModule: (settings._loadSnapshot ? sparingItsStack : createPyodideModule) as never,
    indexURL: "https://pyodide.invalid/",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: {},
    stdin: () => null,
    env: { PYTHONPATH: PACKAGES, PYTHONDONTWRITEBYTECODE: "1", ...settings.env },
    fsInit: async (FS) => {
      for (const archive of archives) unpack(archive, FS as unknown as FileSystem);
    },
  });
  const python = await Promise.race([loading, failed]);
  release(stdlib);
  return python as unknown as Python;
}

/** Pyodide copies all of a snapshot in. Memory costs nothing until touched, and the stack is free. */
async function sparingItsStack(settings: unknown): Promise<Python["_module"]> {
  const module = (await createPyodideModule(settings)) as Python["_module"];
  const [end, base] = [module._emscripten_stack_get_end(), module._emscripten_stack_get_base()];
  module.HEAP8.set = (snapshot: Uint8Array) => {
    Reflect.deleteProperty(module.HEAP8, "set");
    module.HEAPU8.set(snapshot.subarray(0, end));
    module.HEAPU8.set(snapshot.subarray(base), base);
  };
  return module;
}

async function compiled(wasm: Blob): Promise<WebAssembly.Module> {
  const bytes = await wasm.arrayBuffer();
  return WebAssembly.compile(bytes).finally(() => release(bytes));
}

/** Free a large buffer now. An idle worker may never collect it, and Pyodide keeps some. */
export function release(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(buffer, [buffer]);
  port1.close();
}

/** web/building/archives.py writes these: a line of names and sizes, and then the files. */
function unpack(archive: ArrayBuffer, FS: FileSystem): void {
  const bytes = new Uint8Array(archive);
  let at = bytes.indexOf(10) + 1;
  const sizes: Record<string, number> = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${PACKAGES}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** Beyond this, Python raises MemoryError. */
export function capMemory(mostBytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * 2 ** 16 > mostBytes) throw new RangeError("it is capped");
    return grow.call(this, pages);
  };
}
