import { type Attributes, type Child, h, uniqueId } from "./dom";
import { type IconName, icon } from "./icons";
import { complain } from "./notices";

type ButtonOptions = Attributes & { kind?: "primary" | "quiet" | "danger"; icon?: IconName };

/** While its action runs it is not disabled, which would drop the keyboard's focus. */
export function button(
  label: Child,
  onClick: (event: MouseEvent) => unknown,
  { kind, icon: name, ...attributes }: ButtonOptions = {},
): HTMLButtonElement {
  const classes = ["button", kind, attributes.class].filter(Boolean).join(" ");
  const element = h(
    "button",
    { type: "button", ...attributes, class: classes },
    name && icon(name),
    label,
  );
  element.addEventListener("click", async (event) => {
    if (element.classList.contains("busy") || element.ariaDisabled === "true") return;
    try {
      const action = onClick(event);
      if (action instanceof Promise) element.classList.add("busy");
      await action;
    } catch (error) {
      complain(error);
    } finally {
      element.classList.remove("busy");
    }
  });
  return element;
}

export function iconButton(
  name: IconName,
  label: string,
  onClick: () => unknown,
  options: ButtonOptions = {},
): HTMLButtonElement {
  const named = { "aria-label": label, title: label, class: "square" };
  return button(null, onClick, { kind: "quiet", icon: name, ...named, ...options });
}

export function field(label: Child, control: HTMLElement, help?: Child): HTMLElement {
  control.id ||= uniqueId();
  const note = help ? h("p", { class: "muted small", id: uniqueId() }, help) : null;
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

export function spinner(): HTMLElement {
  return h("span", { class: "spinner", "aria-hidden": true });
}
