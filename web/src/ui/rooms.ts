import { ladderScreen } from "../ladder";
import { teacherScreen } from "../teacher";
import type { Room } from "./kit";

/** The parts of the page besides the katas. */
export const rooms: Room[] = [
  { path: "ladder", label: "Word ladder", screen: ladderScreen, isForLearners: true },
  { path: "teacher", label: "For teachers", screen: teacherScreen, isForLearners: false },
];
