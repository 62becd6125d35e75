/**
 * The element with this id, which must be of this kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function getElement(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  getElement(id, HTMLButtonElement).addEventListener("click", () => action());
}

/**
 * Shows a message. It may quote what the player pasted, so it is never read as HTML.
 * @param {HTMLElement} container
 * @param {string} text
 * @param {"" | "error" | "success"} [tone]
 */
export function showMessage(container, text, tone = "") {
  container.textContent = text;
  container.className = tone;
}

/** @param {unknown} error */
export function describeError(error) {
  return error instanceof Error ? error.message : String(error);
}
