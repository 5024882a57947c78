// Bundles the TypeScript and writes the page. Its argument is the folder with the other parts.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { withoutLinking } from "./unlink.mjs";

const path = (name) => join(process.argv[2], name);

async function bundled(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    outdir: "out",
    write: false,
    legalComments: "none", // The page has every licence in full.
    loader: { ".svg": "text" },
    ...options,
  });
  const text = (kind) => outputFiles.find((file) => file.path.endsWith(kind))?.text ?? "";
  // In a script element, "<!--" changes how HTML looks for the end. esbuild sees to "</script".
  return { script: text(".js").replaceAll("<!--", "\\x3c!--"), style: text(".css") };
}

async function imported(entry) {
  const { script } = await bundled(entry, { format: "esm" });
  return import(`data:text/javascript,${encodeURIComponent(script)}`);
}

const [frame, unpacker] = await Promise.all([bundled("src/frame.ts"), bundled("src/unpacker.ts")]);
const [page, worker, service] = await Promise.all([
  bundled("src/main.ts", {
    define: {
      FRAME_SCRIPT: JSON.stringify(frame.script),
      UNPACKER_SCRIPT: JSON.stringify(unpacker.script),
    },
  }),
  bundled("src/worker/main.ts", {
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"https://pyodide.invalid/"' },
    logOverride: { "direct-eval": "silent" },
    plugins: [withoutLinking("src/worker/python.ts", "node_modules/pyodide/pyodide.mjs")],
  }),
  bundled("src/worker/service.ts", { minify: false }),
]);
const { documentOf } = await imported("src/engine/document.ts");
const { toBase91 } = await imported("src/engine/base91.ts");

// Only these two scripts may run, so markup that slipped into the page could do nothing.
const hash = ({ script }) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${hash(page)} ${hash(frame)} 'wasm-unsafe-eval'`,
  "worker-src blob: 'self'",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

writeFileSync(path("worker"), gzipSync(worker.script));
writeFileSync(path("sw.js"), service.script);
const [sources, opening] = ["sources", "opening"].map((name) => readFileSync(path(name), "utf8"));
const part = (name) => toBase91(readFileSync(path(name)));
writeFileSync(
  path("katabox.html"),
  documentOf({ ...page, sources, policy, opening }, part).join(""),
);
