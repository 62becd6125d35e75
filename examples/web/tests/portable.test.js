// One seed gives one result on wasm32 and on the host.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { golden_puzzles, initSync, transcript } from "../target/portable/portable.js";

/** @param {string} path */
const here = (path) => new URL(path, import.meta.url);
/** @param {string} text */
const lines = (text) => text.trimEnd().split(/\r?\n/);

initSync({ module: readFileSync(here("../target/portable/portable_bg.wasm")) });

test("wasm32 makes the golden puzzles", () => {
  const golden = readFileSync(here("../../../crates/sudoku-gen/tests/generation/golden.txt"), "utf8");
  assert.deepEqual(lines(golden_puzzles()), lines(golden));
});

test("wasm32 reads, solves, explains, rates and generates as the host does", () => {
  // These are the options of the workspace's other tests, so nothing is built twice.
  const command = ["test", "--quiet", "--workspace", "--all-features", "--test", "transcript"];
  const host = lines(execFileSync("cargo", command, { cwd: here("../../.."), encoding: "utf8", maxBuffer: 1 << 26 }));
  const wasm = lines(transcript());
  assert.ok(host.length > 1000, `only ${host.length} results`);
  assert.deepEqual(wasm.filter((line, index) => line !== host[index]), []);
  assert.equal(wasm.length, host.length);
});
