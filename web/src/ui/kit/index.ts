/** What every screen is built from. */

export * from "./controls";
export * from "./dialogs";
export * from "./dom";
export * from "./files";
export * from "./icons";
export * from "./notices";
export type { Room, Screen, Visit } from "./screen";
export * from "./text";
