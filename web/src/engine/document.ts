// The one file. The build writes it with this, and so does a page that saves an assignment.

/** Each is gzipped, and written in base 91. */
export const PARTS = [
  "worker",
  "wasm",
  "snapshot",
  "shared",
  "pytest",
  "trusted",
  "licences",
] as const;
export type Part = (typeof PARTS)[number];

export interface Pieces {
  sources: string;
  policy: string;
  style: string;
  opening: string;
  script: string;
}

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E" +
  "%3Crect width='16' height='16' rx='4' fill='%231a7f4b'/%3E" +
  "%3Cpath d='m4 8.5 3 3 5-6.500' fill='none' stroke='white' stroke-width='2'/%3E%3C/svg%3E";

/** The parts come last, so that the editor works while they are still arriving. */
export function documentOf<Text>(pieces: Pieces, part: (name: Part) => Text): (string | Text)[] {
  const start = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="katabox-sources" content="${pieces.sources}">
<meta id="policy" http-equiv="Content-Security-Policy" content="${pieces.policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>katabox</title>
<link rel="icon" href="${ICON}">
<style id="style">${pieces.style}</style>
</head>
<body>
<noscript>katabox needs JavaScript. Download this file, and open it in a browser.</noscript>
<div id="app"></div>
<script type="application/json" id="opening">${pieces.opening}</script>
<script id="script">${pieces.script}</script>
`;
  const parts = PARTS.flatMap((name) => [
    `<script type="text/plain" id="part-${name}">`,
    part(name),
    "</script>\n",
  ]);
  return [start, ...parts, '<template id="end"></template>\n</body>\n</html>\n'];
}
