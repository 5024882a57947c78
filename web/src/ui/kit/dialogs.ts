import { button, field, iconButton } from "./controls";
import { type Child, fill, h, uniqueId } from "./dom";
import { callout, sentenceOf } from "./notices";

/** Show a modal dialog. The browser keeps the focus in it, and gives it back afterwards. */
export function dialog(
  title: string,
  content: (close: () => void) => Child,
  { wide = false } = {},
): Promise<void> {
  const heading = h("h2", { id: uniqueId() }, title);
  const box = h("dialog", { class: wide && "wide", "aria-labelledby": heading.id });
  const close = () => box.close();
  box.append(
    h("div", { class: "dialog-head" }, heading, iconButton("close", "Close", close)),
    h("div", { class: "dialog-body stack", tabindex: wide && 0 }, content(close)),
  );
  document.getElementById("app")?.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve();
    });
  });
}

export async function ask(title: string, content: Child, yes: string): Promise<boolean> {
  let isAgreed = false;
  await dialog(title, (close) => {
    const agree = () => {
      isAgreed = true;
      close();
    };
    const buttons = [
      button("Cancel", close, { autofocus: true }),
      button(yes, agree, { kind: "primary" }),
    ];
    return [content, h("div", { class: "actions" }, buttons)];
  });
  return isAgreed;
}

interface Question<Answer> {
  title: string;
  introduction?: string;
  label: string;
  help: string;
  value?: string;
  yes: string;
  /** If it rejects, the reason is shown and the user can try again. */
  answer(typed: string): Promise<Answer>;
}

/** Ask for one line of text. Return what `answer` made of it, or undefined if cancelled. */
export async function askForText<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
  const { title, introduction, label, help, value, yes } = question;
  let answer: Answer | undefined;
  await dialog(title, (close) => {
    const input = h("input", {
      value,
      autofocus: true,
      autocapitalize: "off",
      spellcheck: "false",
    });
    const problem = h("div", { role: "alert" });
    const submit = async () => {
      try {
        answer = await question.answer(input.value);
        close();
      } catch (error) {
        fill(problem, callout("bad", sentenceOf(error)));
        input.focus();
      }
    };
    const buttons = [
      button("Cancel", close),
      button(yes, submit, { kind: "primary", type: "submit" }),
    ];
    return h(
      "form",
      { class: "stack", onsubmit: (event) => event.preventDefault() },
      introduction && h("p", {}, introduction),
      field(label, input, help),
      problem,
      h("div", { class: "actions" }, buttons),
    );
  });
  return answer;
}
