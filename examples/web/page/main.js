// Joins the buttons and keys to the game, and opens the saved game or today's.
import { getElement, onPress, describeError, showMessage } from "./dom.js";
import init, { levels } from "./engine/puzzlekit_web.js";
import { listenToKeys } from "./keys.js";
import { initPasteDialog } from "./paste.js";
import { Play } from "./play.js";
import { Searches } from "./searches.js";
import * as storage from "./storage.js";

await init();

const level = getElement("level", HTMLSelectElement);
const side = getElement("side", HTMLSelectElement);
const message = getElement("message", HTMLElement);
const searches = new Searches((job) => {
  const statusTexts = { generate: "Making a puzzle…", read: "Checking the puzzle…", hint: "Looking for a hint…" };
  getElement("busy", HTMLElement).hidden = !job;
  showMessage(getElement("job", HTMLElement), job ? statusTexts[job] : "");
});
const play = new Play(searches);

/**
 * @param {string} name
 * @param {number} index
 */
async function generate(name, index) {
  play.dismiss();
  try {
    const saved = await searches.run("generate", name, Number(side.value), level.value, index);
    if (saved) play.begin(saved);
  } catch (error) {
    showMessage(message, `No puzzle was made: ${describeError(error)}.`, "error");
  }
}

function generateRandom() {
  return generate("Random puzzle", Math.floor(Math.random() * 2 ** 32));
}

/** Everyone whose calendar shows the same date gets the same puzzle. */
function generateDaily() {
  const now = new Date();
  const index = now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
  return generate(now.toLocaleDateString("en-GB", { dateStyle: "long" }), index);
}

/** @type {import("./keys.js").Actions} */
const actions = {
  move: (down, right) => play.board.move(down, right),
  write: (digit, shifted) => play.write(digit, shifted),
  erase: () => play.change((game, cell) => game.erase(cell)),
  undo: () => play.change((game) => game.undo()),
  redo: () => play.change((game) => game.redo()),
  pencil: () => play.togglePencil(),
  hint: () => play.hint(),
  dismiss: () => play.dismiss(),
};

level.append(...levels().map((name) => new Option(name, name, name === "easy", name === "easy")));
listenToKeys(actions);
for (const name of /** @type {const} */ (["erase", "undo", "redo", "pencil", "hint"])) {
  onPress(name, actions[name]);
}
onPress("cancel", actions.dismiss);
onPress("fill", () => play.change((game) => game.fill_marks()));
onPress("new", generateRandom);
onPress("daily", generateDaily);
initPasteDialog(searches, (saved) => play.begin(saved));

storage.watch((saved) => play.resume(saved));
const saved = storage.load();
if (saved === null) await generateDaily();
else play.resume(saved);
