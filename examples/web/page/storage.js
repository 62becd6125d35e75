// Keeps the game between visits. A browser may refuse storage, or have none left.

const STORAGE_KEY = "puzzlekit.game";

export function load() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

/**
 * @param {string} saved
 * @returns {boolean} Whether it was stored.
 */
export function save(saved) {
  try {
    localStorage.setItem(STORAGE_KEY, saved);
    return true;
  } catch {
    return false;
  }
}

/**
 * Follows other tabs, so that a move in a stale one cannot overwrite their progress.
 * @param {(saved: string) => void} onChange
 */
export function watch(onChange) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === STORAGE_KEY && newValue !== null) onChange(newValue);
  });
}
