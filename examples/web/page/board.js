// The board, its selected cell and the digit buttons.
import { getElement } from "./dom.js";

/** The width of a cell in the units of the engine's pictures. */
const CELL = 60;

export class Board {
  /** The selected cell's place in reading order. */
  selected = 0;
  #side = 0;
  /** @type {HTMLElement[]} */
  #cells = [];
  #picture = getElement("picture", HTMLElement);
  #grid = getElement("cells", HTMLElement);
  #digits = getElement("digits", HTMLElement);
  #onDigit;

  /** @param {(digit: number) => void} onDigit */
  constructor(onDigit) {
    this.#onDigit = onDigit;
  }

  /**
   * @param {string} picture SVG from the engine.
   * @param {string[]} labels Each cell in words.
   */
  show(picture, labels) {
    const side = Math.sqrt(labels.length);
    if (side !== this.#side) this.#lay(side);
    this.#picture.innerHTML = picture;
    const width = this.#picture.querySelector("svg")?.viewBox.baseVal.width ?? side * CELL;
    this.#grid.style.inset = `${(50 * (width - side * CELL)) / width}%`;
    this.#cells.forEach((cell, index) => (cell.ariaLabel = labels[index] ?? ""));
  }

  /**
   * Moves the selection, round the edges.
   * @param {number} down
   * @param {number} right
   */
  move(down, right) {
    const side = this.#side;
    const row = (Math.floor(this.selected / side) + down + side) % side;
    this.#select(row * side + ((this.selected + right + side) % side));
    this.#cells[this.selected]?.focus();
  }

  /** @param {boolean} pencil */
  showPencil(pencil) {
    this.#digits.classList.toggle("pencil", pencil);
  }

  /** @param {number} index */
  #select(index) {
    this.selected = index;
    this.#cells.forEach((cell, other) => {
      cell.ariaSelected = String(other === index);
      cell.tabIndex = other === index ? 0 : -1;
    });
  }

  /** @param {number} side */
  #lay(side) {
    this.#side = side;
    this.#cells = Array.from({ length: side * side }, (_, index) => {
      const cell = createPart("gridcell");
      cell.addEventListener("click", () => this.#select(index));
      return cell;
    });
    const rows = Array.from({ length: side }, (_, row) =>
      createPart("row", ...this.#cells.slice(row * side, (row + 1) * side)),
    );
    this.#grid.replaceChildren(...rows);
    this.#select(0);

    const buttons = Array.from({ length: side }, (_, index) => {
      const button = document.createElement("button");
      button.textContent = String(index + 1);
      button.addEventListener("click", () => this.#onDigit(index + 1));
      return button;
    });
    this.#digits.replaceChildren(...buttons);
    this.#digits.style.setProperty("--across", String(side > 9 ? Math.ceil(side / 2) : side));
    this.#digits.style.setProperty("--square", String(Math.ceil(Math.sqrt(side))));
  }
}

/**
 * @param {string} role
 * @param {HTMLElement[]} children
 */
function createPart(role, ...children) {
  const made = document.createElement("div");
  made.setAttribute("role", role);
  made.append(...children);
  return made;
}
