// The dialog in which a player pastes a puzzle.
import { getElement, onPress, describeError, showMessage } from "./dom.js";

/** @import { Searches } from "./searches.js" */

/**
 * @param {Searches} searches
 * @param {(saved: string) => boolean} begin Starts a game, unless the player keeps the old one.
 */
export function initPasteDialog(searches, begin) {
  const dialog = getElement("paste-dialog", HTMLDialogElement);
  const text = getElement("paste-text", HTMLTextAreaElement);
  const message = getElement("paste-message", HTMLElement);

  function open() {
    showMessage(message, "");
    dialog.showModal();
    text.select();
  }

  onPress("paste", open);
  onPress("paste-close", () => {
    searches.cancel();
    dialog.close();
  });
  dialog.addEventListener("cancel", () => searches.cancel());
  document.addEventListener("paste", (event) => {
    if (dialog.open) return;
    event.preventDefault();
    text.value = event.clipboardData?.getData("text") ?? "";
    open();
  });
  onPress("paste-play", async () => {
    showMessage(message, "Checking the puzzle…");
    try {
      const saved = await searches.run("read", text.value);
      if (!saved) return;
      showMessage(message, "");
      if (begin(saved)) dialog.close();
    } catch (error) {
      showMessage(message, `This cannot be played: ${describeError(error)}.`, "error");
    }
  });
}
