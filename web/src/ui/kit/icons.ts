/** Line drawings on a grid of 24. They only decorate: words beside them carry the meaning. */

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

const PATHS = {
  again: "M4 5v5h5M4.5 10a8 8 0 1 1 .6 5.8",
  bulb: "M9.5 21h5M9 17.5h6v-1.7c0-1.8 3-2.8 3-6.8a6 6 0 0 0-12 0c0 4 3 5 3 6.8z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  cross: "M7 7l10 10M17 7L7 17",
  dash: "M7 12h10",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  exclamation: "M12 6v7.5M12 18v.01",
  eye: "M2.5 12c4.5-8.5 14.5-8.5 19 0c-4.5 8.5-14.5 8.5-19 0zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  first: "M17 6l-6 6 6 6M7 6v12",
  folder: "M3 5.5h6.5l2 2.5H21v11H3z",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.8v.01`,
  info: `${RING}M12 11v5.5M12 7.7v.01`,
  last: "M7 6l6 6-6 6M17 6v12",
  left: "M14.5 6l-6 6 6 6",
  lock: "M5.5 11h13v9h-13zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  moon: "M20 14.5A8.3 8.3 0 0 1 9.5 4A8.3 8.3 0 1 0 20 14.5z",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4.5 20.5c0-7.5 15-7.5 15 0",
  play: "M7.5 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  right: "M9.5 6l6 6-6 6",
  steps: "M3 19h6v-6h6V7h6",
  stop: "M6.5 6.5h11v11h-11z",
  sun: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  warning: "M12 3.5L2.5 20h19zM12 10v4.5M12 17.2v.01",
};

export type IconName = keyof typeof PATHS;

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: IconName): SVGElement {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("class", "icon");
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return drawing;
}
