import "./styles/index.css";
import { ready } from "../engine";
import { homeScreen } from "./home";
import { complain, h, notify, reasonOf, type Screen } from "./kit";
import { Folder } from "./practice/folder";
import { Practice } from "./practice/screen";
import { rooms } from "./rooms";
import { mountShell } from "./shell";
import { whoScreen } from "./who";
import { courses } from "./work/course";
import { hasLostItsPlatform, host } from "./work/hosts";
import { offerEarlierWork } from "./work/opening-files";
import { keepScoring } from "./work/scoring";
import { WorkStatus } from "./work/status";

const NO_PLATFORM =
  "This page cannot reach its learning platform, so it sends no score. Open it from your course. " +
  "If you did, save your work to a file and tell your teacher.";

const katasScreen: Screen = ({ path: [part, id], signal }) => {
  const course = courses.current;
  const card = part === "kata" ? course.card(id) : undefined;
  const isAsked = part === "who" || (!course.student && (card || courses.hasOthersWork));
  if (isAsked && host.roster) return whoScreen(host.roster);
  if (card) return new Practice(new Folder(course, card), signal).element;
  const unlisted = rooms.filter((room) => courses.isFixed && !room.isForLearners);
  const links = unlisted.map((room) => h("a", { href: `#/${room.path}` }, room.label));
  return homeScreen(course, links.length > 0 && h("p", { class: "row small" }, links), signal);
};

void courses.load().then(() => {
  const status = new WorkStatus();
  const showAnew = mountShell({
    rooms: [{ path: "", label: "Katas", screen: katasScreen, isForLearners: true }, ...rooms],
    isForLearners: courses.isFixed,
    workStatus: status.element,
  });
  ready.catch((error) => notify("bad", reasonOf(error), { isLasting: true }));
  if (host.gradebook) keepScoring(courses.current, host.gradebook);
  if (hasLostItsPlatform) notify("warn", NO_PLATFORM, { isLasting: true });
  const attend = () => {
    status.watch(courses.current);
    offerEarlierWork(courses.current).catch(complain);
  };
  attend();
  courses.onSwitch = () => {
    showAnew();
    attend();
  };
});
