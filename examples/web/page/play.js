// The game on the screen: its moves, its hint, and its saved copy.
import { Board } from "./board.js";
import { getElement, describeError, showMessage } from "./dom.js";
import { Game } from "./engine/puzzlekit_web.js";
import * as storage from "./storage.js";

/** @import { Searches } from "./searches.js" */
/** @import { Jobs } from "./worker.js" */

export class Play {
  board = new Board((digit) => this.write(digit, false));
  /** @type {Game | undefined} */
  #game;
  /** @type {ReturnType<Jobs["hint"]> | undefined} */
  #help;
  #stage = 0;
  #pencil = false;
  #message = getElement("message", HTMLElement);
  #searches;

  /** @param {Searches} searches */
  constructor(searches) {
    this.#searches = searches;
  }

  /**
   * Shows a game that is already in storage, or says why it cannot.
   * @param {string} saved
   */
  resume(saved) {
    try {
      this.#replace(saved);
      this.#draw();
    } catch (error) {
      showMessage(this.#message, `The saved game cannot be opened: ${describeError(error)}. Another puzzle will replace it.`, "error");
    }
  }

  /**
   * Starts a game, unless the player would rather keep an unfinished one.
   * @param {string} saved
   */
  begin(saved) {
    const unfinished = this.#game?.can_undo() && !this.#game.is_solved();
    const agreed = !unfinished || confirm("Give up the puzzle that you have started?");
    if (!agreed) return false;
    this.#replace(saved);
    this.change(() => {});
    scrollTo(0, 0);
    return true;
  }

  /**
   * Makes a move, saves and redraws.
   * @param {(game: Game, cell: number) => void} move
   */
  change(move) {
    if (!this.#game) return;
    move(this.#game, this.board.selected);
    getElement("unsaved", HTMLElement).hidden = storage.save(this.#game.save());
    this.#help = undefined;
    this.#draw();
  }

  /**
   * @param {number} digit
   * @param {boolean} shifted Whether to use the other of pen and pencil.
   */
  write(digit, shifted) {
    const pencil = this.#pencil !== shifted;
    this.change((game, cell) => (pencil ? game.pencil(cell, digit) : game.enter(cell, digit)));
  }

  togglePencil() {
    this.#pencil = !this.#pencil;
    this.board.showPencil(this.#pencil);
    getElement("pencil", HTMLElement).ariaPressed = String(this.#pencil);
  }

  /** Shows a hint's next stage, and after the last one follows it. */
  async hint() {
    if (!this.#game) return;
    if (!this.#help) return this.#findHint(this.#game.save());
    if (++this.#stage < this.#help.texts.length) return this.#draw();
    this.#replace(this.#help.followed);
    this.change(() => {});
  }

  /** Puts away any hint, and ends any search. */
  dismiss() {
    this.#searches.cancel();
    this.#help = undefined;
    this.#draw();
  }

  /** @param {string} saved */
  async #findHint(saved) {
    try {
      const help = await this.#searches.run("hint", saved);
      // A hint for a position that the player has since left would undo their move.
      if (!help || this.#game?.save() !== saved) return;
      [this.#help, this.#stage] = [help, 0];
      this.#draw();
    } catch (error) {
      showMessage(this.#message, `There is no hint: ${describeError(error)}.`, "error");
    }
  }

  /** @param {string} saved */
  #replace(saved) {
    const game = Game.restore(saved);
    this.#game?.free();
    [this.#game, this.#help] = [game, undefined];
  }

  #draw() {
    const [game, help, stage] = [this.#game, this.#help, this.#stage];
    if (!game) return showMessage(this.#message, "");
    this.board.show(help?.pictures[stage] ?? game.picture(), game.labels());
    if (game.is_solved()) showMessage(this.#message, "Solved!", "success");
    else showMessage(this.#message, help?.texts[stage] ?? "");

    const hint = getElement("hint", HTMLButtonElement);
    hint.textContent = !help ? "Hint" : stage + 1 < help.texts.length ? "More" : "Apply";
    hint.disabled = game.is_solved();
    getElement("undo", HTMLButtonElement).disabled = !game.can_undo();
    getElement("redo", HTMLButtonElement).disabled = !game.can_redo();
    getElement("title", HTMLElement).textContent = game.title();
  }
}
