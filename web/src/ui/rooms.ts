import type { Room } from "./kit";

/** The parts of the page besides the katas. */
export const rooms: Room[] = [];
