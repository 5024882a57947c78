// Pyodide can link native packages as it runs, and a page has none. Preparing for them, by naming
// 8,500 exports and giving each an address, would be a third of the start of every worker.
import { readFileSync } from "node:fs";

const LINKING = [
  'mergeLibSymbols(wasmExports,"main");',
  "updateGOT(origExports);",
  "loadDylibs();",
];
const EXPORTS = /var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}/;
const NAME = /[\w$]+/g;

/** An esbuild plugin. `users` are the files of ours that name some of those exports. */
export function withoutLinking(...users) {
  const ours = users.map((file) => readFileSync(file, "utf8")).join("\n");
  return {
    name: "Pyodide without linking",
    setup(build) {
      build.onLoad({ filter: /pyodide\.asm\.mjs$/ }, ({ path }) => ({
        contents: withUsedExports(LINKING.reduce(without, readFileSync(path, "utf8")), ours),
      }));
    },
  };
}

function without(script, statement) {
  const [before, after, ...others] = script.split(statement);
  if (after === undefined || others.length) throw new Error(`Pyodide has changed: ${statement}`);
  return before + after;
}

function withUsedExports(script, ours) {
  const [before, variables, assignments, after] = script.split(EXPORTS);
  const used = new Set([before, after, ours].join("\n").match(NAME));
  const declared = variables.split(",").filter((name) => used.has(name));
  const assigned = assignments.split(";").filter((it) => used.has(it.match(NAME)[0]));
  return `${before}var ${declared};function assignWasmExports(wasmExports){${assigned.join(";")}}${after}`;
}
