declare module "pyodide/pyodide.asm.mjs" {
  export default function createPyodideModule(settings: unknown): Promise<unknown>;
}
