// The engine as the page calls it, without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Game, generate, hint, initSync, levels, read } from "../page/engine/puzzlekit_web.js";
import { EASY, HARD } from "./puzzles.js";

initSync({ module: readFileSync(new URL("../page/engine/puzzlekit_web_bg.wasm", import.meta.url)) });

/** @param {string} text */
const open = (text) => Game.restore(read(text));
/** @param {Game} game */
const move = (game) => hint(game.save()).texts.at(-1) ?? "";
/** @param {Game} game */
const follow = (game) => Game.restore(hint(game.save()).followed);

/** @param {Game} start */
function finish(start) {
  let game = start;
  for (let steps = 0; !game.is_solved(); steps++) {
    assert.ok(steps < game.side() ** 3, "the hints go round in circles");
    game = follow(game);
  }
  return game;
}

test("hints alone finish a puzzle of each level, and no two levels share a solution", () => {
  const solutions = levels().map((level) => {
    const saved = generate("Day", 9, level, 20270104);
    assert.equal(open(JSON.parse(saved).content.clues).title(), `Your puzzle, ${level}`);
    return finish(Game.restore(saved)).labels().join().replaceAll("clue ", "");
  });
  assert.equal(new Set(solutions).size, 6);
});

test("hints take no notice of marks begun by hand", () => {
  const game = open(HARD);
  const before = move(game);
  for (let cell = 0; cell < 81; cell++) game.pencil(cell, 2);
  assert.equal(move(game), before);
});

test("a wrong digit comes first, and following the hint restores the marks that it rubbed out", () => {
  const game = open(EASY);
  game.fill_marks();
  game.enter(2, 1);
  assert.match(move(game), /^Fix this first: the 1 in r1c3 is wrong, the pencil marks of r1c8/);
  const corrected = follow(game);
  assert.equal(corrected.labels()[2], "r1c3: empty");
  assert.equal(corrected.labels()[7], "r1c8: marks 1 2 4 9");
  assert.doesNotMatch(move(corrected), /Fix/);
});

test("a move on a clue, off the grid or with no such digit does nothing", () => {
  const game = open(EASY);
  for (const [cell = 0, digit = 0] of [[0, 1], [81, 1], [2, 0], [2, 10]]) {
    game.enter(cell, digit);
    game.pencil(cell, digit);
    game.erase(cell);
  }
  assert.equal(game.can_undo(), false);
});

test("a new move ends what could be redone", () => {
  const game = open(EASY);
  game.enter(2, 1);
  game.undo();
  assert.equal(game.can_redo(), true);
  game.enter(2, 2);
  assert.equal(game.can_redo(), false);
});

test("pasted pencil marks are kept", () => {
  const sample = new URL("../../../crates/sudoku-core/tests/data/formats/pencil_grid.txt", import.meta.url);
  const game = open(readFileSync(sample, "utf8"));
  assert.ok(game.labels().some((label) => label.includes("marks")));
  finish(game);
});

test("a pasted variant is refused with the cause", () => {
  assert.throws(() => read(".AntiKnight.~R1C1_5"), /variant rules/);
});

test("a game saved in version 1 opens whole", () => {
  const moves = [[[2, { digit: 4 }]], [[3, { notes: [2, 6] }], [5, { candidates: [2, 8] }]]];
  const content = { title: "Old", clues: EASY, moves, undone: [[[2, "blank"]]] };
  const game = Game.restore(JSON.stringify({ kind: "game", version: 1, content }));
  assert.deepEqual(game.labels().slice(2, 6), ["r1c3: 4", "r1c4: marks 2 6", "r1c5: clue 7", "r1c6: marks 2 8"]);
  game.redo();
  assert.equal(game.labels()[2], "r1c3: empty");
});

test("a saved game that is cut short, newer or damaged is refused with the cause", () => {
  const saved = read(EASY);
  assert.throws(() => Game.restore(saved.slice(0, 60)), /cut short/);
  assert.throws(() => Game.restore(saved.replace('"version":1', '"version":2')), /version 2, newer/);
  for (const write of ['[81,"blank"]', '[0,"blank"]', '[2,{"digit":10}]', '[2,{"notes":[10]}]']) {
    assert.throws(() => Game.restore(saved.replace('"moves":[]', `"moves":[[${write}]]`)), /cannot hold/);
  }
});
