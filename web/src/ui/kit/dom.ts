/** Building elements. A string is always text, so nobody's words can become markup. */

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};
export type Attributes = Listeners & { [name: string]: unknown };

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as () => void);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...nodesOf(children));
  return parent;
}

/** Fill, and if that removes the focused control, focus the one with the same `data-focus`. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  fill(parent, children);
  if (!(focused instanceof HTMLElement)) return;
  const controls = [...parent.querySelectorAll<HTMLElement>("[data-focus]")];
  const heir = controls.find((control) => control.dataset.focus === focused.dataset.focus);
  focusOn(focused.isConnected ? focused : (heir ?? parent));
}

/** Move the focus to anything, even a heading. */
export function focusOn(element: HTMLElement): void {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function nodesOf(child: Child): (Node | string)[] {
  if (child === false || child == null || child === "") return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(nodesOf) : [String(child)];
}

let lastId = 0;

export function uniqueId(): string {
  return `part-${++lastId}`;
}
