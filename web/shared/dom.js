// Making elements. Text only ever becomes a text node, so nothing in a game can become markup.

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {string | Record<string, string | number | boolean | null | undefined>} Attributes A string is the class.
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children They take the place of those that it has.
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const el = (tag, attributes = "", ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = "", ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) => el("section", "card", el("h2", "", title), ...children);

/**
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(label, act, attributes = "") {
  const element = el("button", attributes, label);
  element.type = "button";
  element.addEventListener("click", () => element.getAttribute("aria-disabled") === "true" || act());
  return element;
}

/**
 * A control that is `disabled` would drop the keyboard's focus.
 * @param {Element} control
 * @param {unknown} isEnabled
 */
export const enable = (control, isEnabled) => control.setAttribute("aria-disabled", String(!isEnabled));

/**
 * @param {string} label
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => unknown} onChange
 */
export function checkbox(label, isChecked, onChange) {
  const box = el("input", { type: "checkbox", checked: isChecked });
  box.addEventListener("change", () => onChange(box.checked));
  return el("label", "check", box, label);
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function select(label, options, value, onChange) {
  const element = el("select", { "aria-label": label });
  setOptions(element, options, value);
  element.addEventListener("change", () => onChange(element.value));
  return element;
}

/**
 * @param {HTMLSelectElement} element
 * @param {[value: string, text: string][]} options
 * @param {string} value
 */
export const setOptions = (element, options, value) =>
  element.replaceChildren(...options.map(([own, text]) => new Option(text, own, false, own === value)));

/**
 * Radio buttons, side by side.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function choice(label, options, value, onChange) {
  const radios = options.map(([own, text]) => {
    const radio = el("input", { type: "radio", name: label, checked: own === value });
    radio.addEventListener("change", () => onChange(own));
    return el("label", "", radio, el("span", "", text));
  });
  return el("div", { class: "choice", role: "radiogroup", "aria-label": label }, ...radios);
}

/**
 * @param {string} label
 * @param {(files: File[]) => unknown} onFiles
 */
export function fileButton(label, onFiles) {
  const input = el("input", { type: "file", multiple: true });
  input.addEventListener("change", () => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  });
  return el("label", "button file", label, input);
}

/**
 * Takes the files that are dropped anywhere on the page.
 * @param {(files: File[]) => unknown} onFiles
 * @param {AbortSignal} signal
 */
export function onDrop(onFiles, signal) {
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  const take = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  };
  addEventListener("drop", take, { signal });
}

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Scrolls the `list` alone, as `scrollIntoView` would move everything around it too.
 * @param {Element} list
 * @param {Element | undefined} item
 */
export function keepInView(list, item) {
  if (!item) return list.scrollTo(0, 0);
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}
