import { browser } from "./browser";
import type { Host } from "./host";
import { platformOf } from "./platform";
import { findPlayer, Session } from "./scorm";

const isScormPackage = document.querySelector('meta[name="katabox-scorm"]') !== null;
const player = isScormPackage ? findPlayer() : undefined;

/** The host that this page has. */
export const host: Host = player ? platformOf(new Session(player)) : browser;

export const hasLostItsPlatform = isScormPackage && !player;
