/** The teacher's room: where to begin, making katas, handing out, and grading. */

import "./teacher.css";
import { h, type IconName, icon, type Screen } from "../ui/kit";
import { assignScreen } from "./assigning";
import { gradeScreen } from "./grading";
import { makeScreen } from "./making";

export const teacherScreen: Screen = (visit) => {
  if (visit.path[0] === "assign") return assignScreen(visit);
  if (visit.path[0] === "make") return makeScreen(visit);
  return visit.path[0] === "grade" ? gradeScreen(visit) : overview();
};

function overview(): HTMLElement {
  return h(
    "div",
    { class: "page" },
    h(
      "header",
      { class: "stack" },
      h("h1", {}, "For teachers"),
      h(
        "p",
        { class: "lead" },
        "A kata is a small Python exercise. Students write its tests and its code, and katabox " +
          "checks both. Nobody installs anything or needs an account.",
      ),
    ),
    h(
      "ol",
      { class: "teacher-week" },
      stage(
        "Hand out",
        "Choose katas and save one page for the class. Post it on your learning platform, " +
          "like a worksheet.",
        link("#/teacher/assign", "plus", "Make an assignment"),
      ),
      stage(
        "Students practise",
        "They open the page, even offline, and get a verdict and a next step as they type. " +
          "Then they press “Save to a file”, and hand in that zip.",
        h("a", { class: "button large", href: "#/" }, icon("eye"), "See what they see"),
      ),
      stage(
        "Grade",
        "Drop in the platform's download. You get scores, a class report, feedback for each " +
          "student and your gradebook filled in.",
        link("#/teacher/grade", "check", "Grade a class"),
      ),
    ),
    h(
      "section",
      { class: "card teacher-own" },
      h("h2", {}, "Your own exercises"),
      h(
        "p",
        {},
        "A function, a class or a program becomes a kata. Bring its solution and some examples.",
      ),
      h("a", { class: "button large", href: "#/teacher/make" }, icon("plus"), "Make a kata"),
    ),
    h(
      "p",
      { class: "teacher-aside muted" },
      icon("lock"),
      "Students' work never leaves this computer, and their code runs in a sandbox that " +
        "reaches neither your files nor the network.",
    ),
  );
}

function stage(title: string, text: string, action: HTMLElement): HTMLElement {
  return h("li", { class: "card teacher-step" }, h("h2", {}, title), h("p", {}, text), action);
}

function link(href: string, name: IconName, label: string): HTMLElement {
  return h("a", { class: "button primary large", href }, icon(name), label);
}
