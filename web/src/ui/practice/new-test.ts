/** Add a test: the learner gives inputs and the answer, and Python writes the test function. */

import { python } from "../../engine";
import type { AddedTest } from "../../engine/api";
import { askWithForm, field, h } from "../kit";
import type { Folder } from "./folder";

export async function askForTest(folder: Folder): Promise<AddedTest | undefined> {
  const given = () => ({ kept: folder.kept, kata: folder.card.id });
  const form = await python.learner_help.form_for_a_test(given());
  const box = (example: string, autofocus: boolean) =>
    h(form.is_multiline ? "textarea" : "input", {
      class: "code",
      autofocus,
      rows: form.is_multiline && Math.max(3, example.split("\n").length),
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
    });
  const [inputs, expected] = [box(form.inputs_example, true), box(form.expected_example, false)];
  const like = (example: string) => example && ["Such as ", h("code", { class: "lines" }, example)];
  return askWithForm({
    title: "Add a test",
    content: [
      h("p", {}, "Choose what to try, and work out the right answer from the task."),
      field(form.inputs_label, inputs, like(form.inputs_example)),
      field(form.expected_label, expected, like(form.expected_example)),
    ],
    beside: true,
    yes: "Add it",
    answer: () =>
      python.learner_help.add_test({ ...given(), inputs: inputs.value, expected: expected.value }),
  });
}
