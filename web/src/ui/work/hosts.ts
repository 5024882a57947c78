import { browser } from "./browser";
import type { Host } from "./host";

/** The host that this page has. */
export const host: Host = browser;
