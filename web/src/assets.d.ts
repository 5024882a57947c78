declare module "*.css";

declare module "*.svg" {
  const text: string;
  export default text;
}

/** The script of a sandbox's frame, which the build bundles from frame.ts. */
declare const FRAME_SCRIPT: string;
/** Likewise from unpacker.ts. */
declare const UNPACKER_SCRIPT: string;
