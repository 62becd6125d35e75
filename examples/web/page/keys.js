// What each key means.

/**
 * @typedef {object} Actions
 * @property {(down: number, right: number) => void} move
 * @property {(digit: number, shifted: boolean) => void} write
 * @property {() => void} erase
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} pencil
 * @property {() => void} hint
 * @property {() => void} dismiss
 */

/** @param {Actions} actions */
export function listenToKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = findAction(event, actions);
    if (!action || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 * @returns {(() => void) | undefined}
 */
function findAction(event, actions) {
  const key = event.key.toLowerCase();
  if (event.altKey || event.target instanceof HTMLSelectElement) return undefined;
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[key];
  }
  // A French keyboard needs Shift for its digits, so a key that gives a digit is never shifted.
  if (/^[1-9]$/.test(key)) return () => actions.write(Number(key), false);
  if (/^Digit[1-9]$/.test(event.code)) {
    return () => actions.write(Number(event.code.at(-1)), event.shiftKey);
  }
  if (/^[a-g]$/.test(key)) return () => actions.write(parseInt(key, 17), event.shiftKey);
  return {
    arrowup: () => actions.move(-1, 0),
    arrowdown: () => actions.move(1, 0),
    arrowleft: () => actions.move(0, -1),
    arrowright: () => actions.move(0, 1),
    backspace: actions.erase,
    delete: actions.erase,
    0: actions.erase,
    p: actions.pencil,
    h: actions.hint,
    escape: actions.dismiss,
  }[key];
}
