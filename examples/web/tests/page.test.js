// The page as a person plays it.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, PHONE, button, labels, launch, paste, waitForText, waitForCell } from "./browser.js";
import { EASY, EASY_SOLUTION, HARD } from "./puzzles.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const site = await launch();
after(site.close);

/**
 * A test on a first visit, which also fails on any uncaught error in the page.
 * @param {string} name
 * @param {BrowserContextOptions} device
 * @param {(page: Page) => Promise<void>} body
 */
function visit(name, device, body) {
  test(name, async (t) => {
    const context = await site.context(device);
    t.after(() => context.close());
    /** @type {Error[]} */
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    const page = await context.newPage();
    await page.goto(site.url);
    await waitForText(page, "title", /easy/);
    await body(page);
    assert.deepEqual(errors, []);
  });
}

/**
 * @param {Page} page
 * @param {string} puzzle
 */
async function start(page, puzzle) {
  await paste(page, puzzle);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * The digits that are drawn, found by where they are on the screen, under a cell.
 * @param {Page} page
 * @param {number} index
 */
function drawn(page, index) {
  return page.getByRole("gridcell").nth(index).evaluate((cell) => {
    const { left, right, top, bottom } = cell.getBoundingClientRect();
    const inside = [...document.querySelectorAll("#picture text")].filter((text) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      return left < x + width / 2 && x + width / 2 < right && top < y + height / 2 && y + height / 2 < bottom;
    });
    return inside.map((text) => text.textContent).join(" ");
  });
}

visit("a puzzle is solved with the keyboard alone", DESKTOP, async (page) => {
  await start(page, EASY);
  for (const [index, digit] of [...EASY_SOLUTION].entries()) {
    assert.equal(await page.getByText("Solved!").count(), index > 78 ? 1 : 0);
    await press(page, digit, "ArrowRight", ...(index % 9 === 8 ? ["ArrowDown"] : []));
  }
});

visit("keys pencil, erase, undo and redo, and a clash shows", DESKTOP, async (page) => {
  await start(page, EASY);
  await press(page, "ArrowRight", "ArrowRight", "Shift+Digit2", "p", "4", "p");
  await waitForCell(page, "r1c3: marks 2 4");
  await press(page, "ArrowRight", "2");
  await waitForCell(page, "r1c3: marks 4");
  await press(page, "Control+z");
  await waitForCell(page, "r1c3: marks 2 4");
  await press(page, "Control+y", "5");
  await waitForCell(page, "r1c1: clue 5, clashes");
  await press(page, "Delete");
  await waitForCell(page, "r1c4: empty");
});

visit("a phone plays by touch, with the board and its buttons on one screen", PHONE, async (page) => {
  await start(page, EASY);
  const notice = await page.locator("#notice").boundingBox();
  assert.ok(notice && notice.y + notice.height <= PHONE.viewport.height);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  await page.getByRole("gridcell").nth(78).tap();
  for (const name of ["Pencil", "1", "9"]) await button(page, name).tap();
  assert.equal(await drawn(page, 78), "1 9");
  for (const name of ["Pencil", "6"]) await button(page, name).tap();
  assert.equal(await drawn(page, 78), "6");
  await button(page, "Erase").tap();
  assert.equal(await drawn(page, 78), "");
  await button(page, "Undo").tap();
  await waitForCell(page, "r9c7: 6");
});

visit("a hint is drawn stage by stage, then followed and undone", DESKTOP, async (page) => {
  await start(page, HARD);
  const [before, plain] = [await labels(page), await page.locator("#picture").innerHTML()];
  await button(page, "Hint").click();
  await waitForText(page, "message", /^Look at [^.]+\.$/);
  assert.notEqual(await page.locator("#picture").innerHTML(), plain);
  await button(page, "More").click();
  await waitForText(page, "message", /Technique: /);
  await button(page, "More").click();
  assert.ok((await page.locator("#picture circle").count()) > 0);
  assert.deepEqual(await labels(page), before);
  await button(page, "Apply").click();
  assert.equal((await labels(page)).filter((label, index) => label !== before[index]).length, 1);
  await button(page, "Undo").click();
  assert.equal(await page.locator("#picture").innerHTML(), plain);
});

visit("progress and its history survive a reload, and reach another tab", DESKTOP, async (page) => {
  await start(page, EASY);
  await press(page, "ArrowRight", "ArrowRight", "4", "ArrowRight", "Shift+Digit6");
  await page.reload();
  await waitForCell(page, "r1c3: 4");
  await waitForCell(page, "r1c4: marks 6");
  const other = await page.context().newPage();
  await other.goto(site.url);
  await button(other, "Undo").click();
  await waitForCell(page, "r1c4: empty");
});

visit("a level is chosen, and a started game is given up only by consent", DESKTOP, async (page) => {
  await button(page, "Pencil in all candidates").click();
  const started = await labels(page);
  await page.getByLabel("Level").selectOption("expert");
  const asked = page.waitForEvent("dialog");
  await Promise.all([asked.then((question) => question.dismiss()), button(page, "New").click()]);
  assert.deepEqual(await labels(page), started);
  page.once("dialog", (question) => question.accept());
  await button(page, "New").click();
  await waitForText(page, "title", /^Random puzzle, expert$/);
});

visit("the daily puzzle follows the player's calendar", { ...DESKTOP, timezoneId: "Asia/Tokyo" }, async (page) => {
  /** @type {(time: string, title: RegExp) => Promise<unknown>} */
  const daily = async (time, title) => {
    await page.clock.setFixedTime(time);
    await button(page, "Today's").click();
    await waitForText(page, "title", title);
    return labels(page);
  };
  const morning = await daily("2020-03-01T16:00Z", /^2 March 2020/);
  assert.notDeepEqual(await daily("2020-03-02T16:00Z", /^3 March 2020/), morning);
  assert.deepEqual(await daily("2020-03-02T14:00Z", /^2 March 2020/), morning);
});

visit("the page is played while a puzzle is being made, and that can be cancelled", DESKTOP, async (page) => {
  await start(page, EASY);
  // This worker never answers, so the test does not depend on how fast the machine is.
  await page.context().route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "for (;;);" }));
  await page.reload();
  await button(page, "New").click();
  await press(page, "ArrowRight", "ArrowRight", "4");
  await waitForCell(page, "r1c3: 4");
  await waitForText(page, "job", /Making a puzzle/);
  await button(page, "Cancel").click();
  await page.context().unrouteAll();
  await button(page, "Hint").click();
  await waitForText(page, "message", /^Look at/);
});

visit("a 16×16 puzzle is made, and takes letters for its high digits", DESKTOP, async (page) => {
  await page.getByLabel("Size").selectOption("16");
  await button(page, "New").click();
  await button(page, "16").waitFor();
  const empty = (await labels(page)).findIndex((label) => label?.endsWith("empty"));
  await page.getByRole("gridcell").nth(empty).click();
  await press(page, "g");
  assert.equal(await drawn(page, empty), "16");
});

visit("a paste that cannot be played says why, and costs no progress", PHONE, async (page) => {
  const before = await labels(page);
  /** @type {[string, RegExp][]} */
  const faults = [
    ["", /no puzzle found/],
    [EASY.slice(1), /line 1, column 81: 80 cells, 81 expected/],
    [EASY.replace(".", "O"), /line 1, column 3: character 'O'/],
    [EASY.replace(".", "5"), /digit 5 is in both r1c1 and r1c3/],
    [EASY.replace(".", "1"), /has no solution/],
    ["1".padEnd(81, "."), /more than one solution/],
    [`${EASY}\n${HARD}`, /line 2: a second puzzle/],
    ["A".padEnd(625, "."), /25×25, and this page plays up to 16×16/],
    ["<b>my puzzle</b>", /<b>my puzzle<\/b>/],
  ];
  for (const [text, message] of faults) {
    await paste(page, text);
    await waitForText(page, "paste-message", message);
  }
  await button(page, "Close").click();
  assert.deepEqual(await labels(page), before);
});

visit("Ctrl+V anywhere takes a puzzle copied from a spreadsheet", DESKTOP, async (page) => {
  const rows = (EASY.match(/.{9}/g) ?? []).map((row) => [...row].join("\t").replaceAll(".", ""));
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), `${rows.join("\r\n")}\r\n`);
  await press(page, "Control+v");
  await button(page, "Play").click();
  await waitForText(page, "title", /^Your puzzle, easy$/);
  await waitForCell(page, "r9c9: clue 9");
});

visit("a damaged save is reported and left alone, and so is a failure to save", DESKTOP, async (page) => {
  await page.evaluate(() => localStorage.setItem("puzzlekit.game", '{"kind":"game"'));
  await page.reload();
  await waitForText(page, "message", /cannot be opened: the saved file is cut short/);
  await press(page, "1", "ArrowDown");
  assert.equal(await page.evaluate(() => localStorage.getItem("puzzlekit.game")), '{"kind":"game"');

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await start(page, EASY);
  await waitForText(page, "unsaved", /not saving/);
});
