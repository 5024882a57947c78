import type { Python } from "./python";

/** A copy of Python's memory from before it ran anything. Copying it back undoes even a crash. */
export class CleanHeap {
  private readonly size: number;
  private readonly stack: number;
  private readonly statics: Uint8Array;
  private readonly objects: Uint8Array;

  constructor(private readonly module: Python["_module"]) {
    const { HEAPU8 } = module;
    this.size = HEAPU8.length;
    // The stack lies between these two and grows downwards. Its 10 MB are free, so are left out.
    this.stack = module._emscripten_stack_get_current();
    this.statics = HEAPU8.slice(0, module._emscripten_stack_get_end());
    this.objects = HEAPU8.slice(this.stack, module._sbrk(0));
  }

  get growth(): number {
    return this.module.HEAPU8.length - this.size;
  }

  restore(): void {
    const { module } = this;
    module.__emscripten_stack_restore(this.stack);
    module.HEAPU8.fill(0, this.stack + this.objects.length, module._sbrk(0));
    module.HEAPU8.set(this.statics);
    module.HEAPU8.set(this.objects, this.stack);
  }
}
