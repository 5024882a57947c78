/** Making katas: the teacher's list of them, and for each its sources, its review and a trial. */

import "./making.css";
import type { Screen } from "../../ui/kit";
import { exercises, HOME } from "./exercises";
import { listScreen } from "./list";
import { reviewScreen } from "./review";
import { sourcesScreen } from "./sources";
import { trialScreen } from "./trial";

export const makeScreen: Screen = ({ path: [, number, part], signal }) => {
  const exercise = exercises.all.find(({ address }) => address === `${HOME}/${number}`);
  const { recipe, kata } = exercise ?? {};
  if (exercise && recipe && (part === "sources" || !kata)) {
    // Going on to the kata needs a change of address.
    history.replaceState(null, "", `${exercise.address}/sources`);
    return sourcesScreen(exercise, recipe, signal);
  }
  if (exercise && kata) {
    return part === "try" ? trialScreen(exercise, kata, signal) : reviewScreen(exercise, signal);
  }
  history.replaceState(null, "", HOME); // After a reload, a number is nobody's.
  return listScreen(signal);
};
