import { button, iconButton } from "./controls";
import { type Child, h, uniqueId } from "./dom";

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
