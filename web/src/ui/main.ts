import "./styles/index.css";
import { opening } from "../engine";
import { h } from "./kit";
import { rooms } from "./rooms";
import { mountShell } from "./shell";

const screen = () => h("div", { class: "page" }, h("h1", {}, opening.title));

mountShell({
  rooms: [{ path: "", label: "Katas", screen, isForLearners: true }, ...rooms],
  isForLearners: opening.assignment !== null,
  workStatus: h("div"),
});
