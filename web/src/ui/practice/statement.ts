/** A kata's statement. It may be anybody's, so only plain formatting is copied into the page. */

import { type Child, h, highlighted } from "../kit";

const PLAIN = new Set(
  "p ul ol li em strong s code blockquote hr br table thead tbody tr th td".split(" "),
);
const PROMPT = /^(>>> ?|\.\.\. |\.\.\.$)/;

export function statementOf(html: string): HTMLElement {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  return h("div", { class: "statement" }, copied(body));
}

function copied(node: Node): Child {
  if (!(node instanceof Element)) return node.textContent;
  const tag = node.localName;
  if (tag === "pre") return h("pre", {}, h("code", {}, block(node)));
  if (tag === "img") return node.getAttribute("alt");
  const children = [...node.childNodes].map(copied);
  if (/^h[1-6]$/.test(tag)) return h(tag <= "h2" ? "h2" : "h3", {}, children);
  const href = node.getAttribute("href") ?? "";
  if (tag === "a" && /^https?:/i.test(href)) {
    return h("a", { href, target: "_blank", rel: "noopener noreferrer" }, children);
  }
  return PLAIN.has(tag) ? h(tag as "p", { start: node.getAttribute("start") }, children) : children;
}

function block(pre: Element): Child {
  const code = pre.textContent.trimEnd();
  if (pre.querySelector(".language-python, .language-py")) return highlighted(code);
  if (!code.startsWith(">>>")) return code;
  return code.split("\n").map((line, index) => {
    const prompt = PROMPT.exec(line)?.[0];
    const shown = prompt
      ? [h("span", { class: "prompt" }, prompt), highlighted(line.slice(prompt.length))]
      : h("b", {}, line);
    return [index > 0 && "\n", shown];
  });
}
