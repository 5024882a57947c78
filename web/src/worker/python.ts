// Starting Pyodide from blobs. Its private parts that we use are all named in `Python`.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Runtime } from "../messages";
import type { FileSystem } from "./files";
import { ENV, NO_STDLIB, staticsOf, toggle, unpack } from "./layout.mjs";

export interface Python {
  FS: FileSystem;
  runPython(source: string): unknown;
  setInterruptBuffer(buffer: { 0: number }): void;
  _module: {
    HEAP8: Int8Array;
    HEAP32: Int32Array;
    __PyRuntime: number;
    __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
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

/** Every Python begins as the build's snapshot: see web/building/snapshot.mjs. */
export async function startPython(runtime: Runtime): Promise<Python> {
  const [{ loadPyodide }, module, snapshot, ...archives] = await Promise.all([
    import("pyodide"), // It takes a stack trace as it loads. At the top, that parses the script again.
    compiled(runtime.wasm),
    runtime.snapshot.arrayBuffer(),
    ...runtime.archives.map((archive) => archive.arrayBuffer()),
  ]);
  let asGiven = new Uint8Array();
  // Pyodide takes its files only by fetching them, and only logs a failure to start its module.
  self.fetch = async () => ({ ok: true, arrayBuffer: async () => NO_STDLIB.buffer }) as Response;
  const failed = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = async (_source, imports) => {
      const instance = await WebAssembly.instantiate(module, imports).catch((reason) => {
        reject(reason);
        throw reason;
      });
      asGiven = staticsOf(instance);
      return { module, instance };
    };
  });
  async function created(settings: unknown): Promise<Python["_module"]> {
    const module = (await createPyodideModule(settings)) as Python["_module"];
    // Pyodide copies a snapshot in with this call, and knows nothing of how ours is packed.
    module.HEAP8.set = (memory: Uint8Array) => {
      Reflect.deleteProperty(module.HEAP8, "set");
      restore(module, memory, asGiven);
    };
    return module;
  }
  const loading = loadPyodide({
    _loadSnapshot: new Uint8Array(snapshot),
    createPyodideModule: created as never,
    indexURL: "https://pyodide.invalid/",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: {},
    stdin: () => null,
    env: { ...ENV },
    fsInit: async (FS) => {
      for (const archive of archives) unpack(new Uint8Array(archive), FS as unknown as FileSystem);
    },
  });
  const python = (await Promise.race([loading, failed])) as unknown as Python;
  release(snapshot);
  release(asGiven.buffer);
  run(python, "__import__('random').seed()"); // Or every page would draw the same numbers.
  return python;
}

function restore(module: Python["_module"], memory: Uint8Array, asGiven: Uint8Array): void {
  const [end, base] = [module._emscripten_stack_get_end(), module._emscripten_stack_get_base()];
  const [statics, objects] = [memory.subarray(0, end), memory.subarray(end)];
  module._sbrk(base + objects.length - module._sbrk(0)); // So that the memory is large enough.
  // Python calls C through this pointer, which depends on what the browser supports.
  const offset = module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4] ?? 0;
  const at = (module.__PyRuntime + offset) / 4;
  const trampoline = module.HEAP32.slice(at, at + 1);
  toggle(statics, asGiven);
  module.HEAPU8.set(statics);
  module.HEAP32.set(trampoline, at);
  module.HEAPU8.set(objects, base);
}

/** Unlike runPython, this makes no JavaScript object that a wipe would leave dangling. */
export function run({ _module: module }: Python, source: string): void {
  module._PyRun_SimpleString(module.stringToNewUTF8(source));
}

async function compiled(wasm: Blob): Promise<WebAssembly.Module> {
  const bytes = await wasm.arrayBuffer();
  // Unlike `compile`, this finds another worker's module before it spends time on checking it.
  const module = new WebAssembly.Module(bytes);
  release(bytes);
  return module;
}

/** Free a large buffer now. An idle worker may never collect it, and Pyodide keeps some. */
function release(buffer: ArrayBuffer): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(buffer, [buffer]);
  port1.close();
}

/** Beyond this, Python raises MemoryError. */
export function capMemory(mostBytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * 2 ** 16 > mostBytes) throw new RangeError("it is capped");
    return grow.call(this, pages);
  };
}
