// What the page shows beside the editor's canvas.

/** @typedef {{ label: string, act: () => void }} Action */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} sort
 */
export function element(id, sort) {
  const found = document.getElementById(id);
  if (!(found instanceof sort)) throw new Error(`the page has no #${id}`);
  return found;
}

export const canvas = element("editor", HTMLCanvasElement);
export const cards = element("cards", HTMLElement);
export const curtain = element("curtain", HTMLElement);

/** @param {unknown} error */
export const describe = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * "a.ron, b.ron, c.png and 4 more"
 * @param {string[]} names
 */
export function listed(names) {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/**
 * @param {Action} action
 * @param {string} className
 */
function button({ label, act }, className) {
  const made = Object.assign(document.createElement("button"), { textContent: label, className });
  made.addEventListener("click", () => {
    canvas.focus();
    act();
  });
  return made;
}

/** @param {Action[]} actions */
const buttonsFor = (actions) => actions.map((it, place) => button(it, place ? "" : "primary"));

/**
 * Covers the editor with a message.
 * @param {string} text
 * @param {unknown} cause
 * @param {Action[]} actions
 */
export function dropCurtain(text, cause = "", actions = []) {
  element("progress", HTMLElement).hidden = true;
  element("news", HTMLElement).textContent = text;
  element("cause", HTMLElement).textContent = describe(cause);
  element("ways", HTMLElement).replaceChildren(...buttonsFor(actions));
  curtain.hidden = false;
}

/** @type {Map<string, HTMLElement>} */
const cardsByTopic = new Map();

/** @param {string} topic */
export const hasCard = (topic) => cardsByTopic.has(topic);

/** @param {string} topic */
export function hideCard(topic) {
  cardsByTopic.get(topic)?.remove();
  cardsByTopic.delete(topic);
}

/**
 * Says something until it is closed, in the place of the last card on that topic.
 * @param {string} topic
 * @param {string} text
 * @param {Action[]} actions
 */
export function showCard(topic, text, ...actions) {
  hideCard(topic);
  const close = button({ label: "×", act: () => hideCard(topic) }, "close");
  close.ariaLabel = "Close";
  const card = Object.assign(document.createElement("div"), { className: "card" });
  card.append(text, ...buttonsFor(actions), close);
  cardsByTopic.set(topic, card);
  cards.append(card);
}

/**
 * Gives nothing if the user cancels.
 * @param {string} title
 * @param {string} suggested
 * @returns {Promise<string | undefined>}
 */
export function askForName(title, suggested) {
  const dialog = element("naming", HTMLDialogElement);
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  element("naming-title", HTMLElement).textContent = title;
  input.value = suggested;
  dialog.returnValue = "";
  dialog.showModal();
  input.setSelectionRange(0, suggested.lastIndexOf("."));
  return new Promise((resolve) => {
    dialog.onclose = () => {
      canvas.focus();
      const name = input.value.trim().replace(/[/\\]/g, "-").replace(/^\.+/, "");
      resolve(dialog.returnValue ? name || suggested : undefined);
    };
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  /** In ms. A browser that asks where to save may read the bytes only after that. */
  const LIFE = 600_000;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFE);
}
