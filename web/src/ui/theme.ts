/** Light or dark: the system's choice, until the user makes another. */

import { fill, icon, iconButton } from "./kit";

const KEY = "katabox-theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");

function remembered(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

function remember(theme: string | null): void {
  try {
    if (theme) localStorage.setItem(KEY, theme);
    else localStorage.removeItem(KEY);
  } catch {
    // Without storage, the choice lasts until the page closes.
  }
}

export function themeButton(): HTMLElement {
  let chosen = remembered();
  const isDark = () => (chosen ? chosen === "dark" : systemDark.matches);
  const toggle = iconButton("moon", "Dark colours", () => {
    const wantsDark = !isDark();
    chosen = wantsDark === systemDark.matches ? null : wantsDark ? "dark" : "light";
    remember(chosen);
    apply();
  });
  function apply() {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    fill(toggle, icon(isDark() ? "sun" : "moon")).setAttribute("aria-pressed", String(isDark()));
  }
  systemDark.addEventListener("change", apply);
  apply();
  return toggle;
}
