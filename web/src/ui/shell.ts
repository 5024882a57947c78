/** The top bar, and the screen that the address asks for. */

import { showAbout } from "./about";
import {
  announcer,
  banners,
  button,
  fill,
  focusOn,
  h,
  iconButton,
  ignoreStrayDrops,
  type Room,
  withdraw,
} from "./kit";
import { themeButton } from "./theme";

interface Shell {
  /** The first is home, and takes every address that no other has. */
  rooms: [Room, ...Room[]];
  isForLearners: boolean;
  workStatus: HTMLElement;
}

/** Show the page, and return a function that makes the present screen anew. */
export function mountShell({ rooms, isForLearners, workStatus }: Shell): () => void {
  const main = h("main", { tabindex: -1 });
  const links = new Map(
    rooms
      .filter((room) => room.isForLearners || !isForLearners)
      .map((room) => [room, h("a", { href: `#/${room.path}` }, room.label)]),
  );
  const bar = h(
    "header",
    { class: "top-bar" },
    button("Skip to the content", () => main.focus(), { class: "skip" }),
    h("a", { class: "brand", href: "#/" }, logo(), "katabox"),
    h("nav", { "aria-label": "Main" }, [...links.values()]),
    workStatus,
    themeButton(),
    iconButton("help", "Help", showAbout),
  );
  fill(document.getElementById("app") as HTMLElement, bar, banners, main, announcer);
  ignoreStrayDrops();

  let visit: AbortController | undefined;
  function show() {
    const isFirst = !visit;
    visit?.abort();
    visit = new AbortController();
    for (const open of document.querySelectorAll("dialog")) open.close();
    withdraw("error");
    const path = addressParts();
    const named = rooms.find((room) => room.path === path[0]);
    const room = named ?? rooms[0];
    for (const [linked, link] of links) link.ariaCurrent = linked === room ? "page" : null;
    workStatus.hidden = room !== rooms[0];
    fill(main, room.screen({ path: named ? path.slice(1) : path, signal: visit.signal }));
    main.scrollTop = 0;
    const heading = main.querySelector("h1");
    document.title = [heading?.textContent, "katabox"].filter(Boolean).join(" · ");
    if (heading && !isFirst) focusOn(heading);
  }
  addEventListener("hashchange", show);
  show();
  return show;
}

function addressParts(): string[] {
  try {
    return location.hash.slice(1).split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

function logo(): HTMLElement {
  return h("span", { class: "logo", "aria-hidden": true }, h("i"), h("i"), h("i"));
}
