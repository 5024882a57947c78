import { button, iconButton } from "./controls";
import { type Child, fill, h, uniqueId } from "./dom";
import { callout, sentenceOf } from "./notices";

/**
 * Show a dialog. The browser keeps the focus in it, and gives it back afterwards. One that is
 * `beside` the page leaves the rest in use, for a learner who must read the task to answer it.
 */
export function dialog(
  title: string,
  content: (close: () => void) => Child,
  { wide = false, beside = false } = {},
): Promise<void> {
  const heading = h("h2", { id: uniqueId() }, title);
  const box = h("dialog", {
    class: beside ? "beside" : wide && "wide",
    "aria-labelledby": heading.id,
  });
  const close = () => box.close();
  box.append(
    h("div", { class: "dialog-head" }, heading, iconButton("close", "Close", close)),
    h("div", { class: "dialog-body stack", tabindex: wide && 0 }, content(close)),
  );
  document.getElementById("app")?.append(box);
  if (beside) {
    box.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    box.show();
  } else box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve();
    });
  });
}

/** Return the value of the button that was pressed, or undefined. The last is the usual choice. */
export async function choose<Value>(
  title: string,
  content: Child,
  choices: [label: string, value: Value][],
): Promise<Value | undefined> {
  let chosen: Value | undefined;
  await dialog(title, (close) => {
    const buttons = choices.map(([label, value], index) => {
      const take = () => {
        chosen = value;
        close();
      };
      return button(label, take, index === choices.length - 1 ? { kind: "primary" } : {});
    });
    const cancel = button("Cancel", close, { autofocus: true });
    return [content, h("div", { class: "actions" }, cancel, buttons)];
  });
  return chosen;
}

export async function ask(title: string, content: Child, yes: string): Promise<boolean> {
  return (await choose(title, content, [[yes, true]])) ?? false;
}

interface Question<Answer> {
  title: string;
  /** Its control with `autofocus` is the one to go back to. */
  content: Child;
  yes: string;
  beside?: boolean;
  /** If it rejects, the reason is shown and the user can try again. */
  answer(): Promise<Answer>;
}

/** Return the answer to a form, or undefined if it was cancelled. */
export async function askWithForm<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
  let answer: Answer | undefined;
  await dialog(
    question.title,
    (close) => {
      const problem = h("div", { role: "alert" });
      const submit = async () => {
        try {
          answer = await question.answer();
          close();
        } catch (error) {
          fill(problem, callout("bad", sentenceOf(error)));
          form.querySelector<HTMLElement>("[autofocus]")?.focus();
        }
      };
      const buttons = [
        button("Cancel", close),
        button(question.yes, submit, { kind: "primary", type: "submit" }),
      ];
      const form = h(
        "form",
        { class: "stack", onsubmit: (event) => event.preventDefault() },
        question.content,
        problem,
        h("div", { class: "actions" }, buttons),
      );
      return form;
    },
    { beside: question.beside ?? false },
  );
  return answer;
}
