export interface Visit {
  /** What follows the room's own name in the address. */
  path: string[];
  /** It aborts when the user leaves. */
  signal: AbortSignal;
}

/** A screen is made anew for each visit, and holds one `h1`. */
export type Screen = (visit: Visit) => HTMLElement;

/** A part of the page with its own link in the top bar. */
export interface Room {
  path: string;
  label: string;
  screen: Screen;
  isForLearners: boolean;
}
