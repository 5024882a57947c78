import { browser } from "./browser";
import type { Host } from "./host";
import { platformOf } from "./platform";
import { findPlayer, Session } from "./scorm";

/** Only a SCORM package has it. It changes whenever the teacher changes the assignment. */
const edition = document.querySelector('meta[name="katabox-scorm"]')?.getAttribute("content");
const player = edition ? findPlayer() : undefined;

/** The host that this page has. */
export const host: Host = edition && player ? platformOf(new Session(player), edition) : browser;

export const hasLostItsPlatform = Boolean(edition) && !player;
