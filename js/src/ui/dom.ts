// Small helpers for building elements. Strings given as children are always text, never markup.

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const div = (className: string, ...children: Child[]) =>
  element("div", className, ...children);

export const span = (className: string, ...children: Child[]) =>
  element("span", className, ...children);

/** Set attributes; null removes one. */
export function attributes<E extends Element>(
  target: E,
  values: Record<string, string | number | boolean | null>,
): E {
  for (const [name, value] of Object.entries(values)) {
    if (value === null) target.removeAttribute(name);
    else if (target.getAttribute(name) !== `${value}`) target.setAttribute(name, `${value}`);
  }
  return target;
}

/** Leaves equal text alone, so that a live region does not repeat itself. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** A holder for our own SVG markup. */
export function picture(className: string, markup: string): HTMLElement {
  const holder = attributes(span(className), { "aria-hidden": true });
  holder.innerHTML = markup;
  return holder;
}

export function button(className: string, onClick: () => void, ...children: Child[]) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.onclick = () => void onClick();
  return made;
}

/** Name a button as one of Python's `controls`, which may put it away. */
export const control = <E extends HTMLElement>(name: string, target: E) =>
  attributes(target, { "data-control": name.toLowerCase() });

export const isOff = (target: Element) => target.classList.contains("cf-off");

export function setOff(target: HTMLElement, off: boolean): void {
  if (off) rescueFocus(target);
  target.classList.toggle("cf-off", off);
}

export function checkbox(label: string, onChange: (checked: boolean) => void) {
  const input = attributes(element("input"), { type: "checkbox" });
  input.onchange = () => onChange(input.checked);
  return { input, label: element("label", "cf-check", input, label) };
}

export function focusRoot(inside: Element): void {
  inside.closest<HTMLElement>(".canfield")?.focus({ preventScroll: true });
}

// Focus on something that is disabled or hidden falls to the notebook, where keys are commands.
function rescueFocus(leaving: HTMLElement): void {
  if (leaving.matches(":focus-within")) focusRoot(leaving);
}

export function setEnabled(control: HTMLButtonElement, enabled: boolean): void {
  if (!enabled && !control.disabled) rescueFocus(control);
  if (control.disabled === enabled) control.disabled = !enabled;
}

export function setShown(target: HTMLElement, shown: boolean): void {
  if (!shown && !target.hidden) rescueFocus(target);
  if (target.hidden === shown) target.hidden = !shown;
}

export function refill(target: HTMLElement, ...children: Child[]): void {
  rescueFocus(target);
  target.replaceChildren(...children);
}

/** The second click of a double-click must not land on whatever replaces the button. */
export function ignoreSecondClick(root: HTMLElement): void {
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2) {
      root.removeEventListener("click", ignore, true);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", ignore, true);
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  attributes(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const mayAnimate = () =>
  !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
