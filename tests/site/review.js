// The saved review, opened as a file. tests/cli/test_page.py tests what it says; these test how it is handled.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT, records, scratch } from "./support.js";

const GAMES = `[White "Kramnik, Vladimir"]
[Black "Réti, Richard"]
[Result "1-0"]

{ Before the first move. } 1. e4 { [%clk 0:00:09.7] } e5 2. Qh5 Nc6 3. Bc4 Nf6
{ Blunder. g6 was best. ${"And so on. ".repeat(60)} The end. } 4. Qxf7# 1-0

${readFileSync(join(ROOT, "examples/opera.pgn"), "utf8").replace(/\[White .*/, '[White "Morphy"]')}

[White "Réti, Richard"]
[Black "Tartakower"]

1. f3 e5 2. g4 Qh4# 0-1
`;

function pageOf(name, words, games) {
  const path = join(scratch, name);
  records(["annotate", ...words.split(" "), "--force", "--report", path, "-"], games);
  return pathToFileURL(path).href;
}

const chess = pageOf("chess.html", "--depth 5", GAMES);
const columns = pageOf("columns.html", "--game connect4", "4455667\n4453\n");

async function assertInView(tab, selector, [width, height]) {
  const box = await tab.box(selector);
  assert(
    box.height > 0 && box.top >= 0 && box.bottom <= height && box.right <= width,
    `${selector} at ${width}x${height}`,
  );
}

export const scenarios = {
  async "the address follows the reader, and Back works"(tab) {
    await tab.visit(chess);
    await tab.press("]", "ArrowRight", "ArrowRight", "f");
    await tab.hasAddress("#2/2/black");
    const board = await tab.read("#board svg", "aria-label");
    await tab.page.reload();
    await tab.sees("#near-player b", "Duke Karl and Count Isouard");
    assert.equal(await tab.read("#board svg", "aria-label"), board);
    await tab.click('.move[data-key="5"]');
    await tab.hasAddress("#2/5/black");
    await tab.back();
    await tab.sees(".headline b", "1… e5");
    await tab.back();
    await tab.sees("h1", /^Kramnik/);
  },

  async "games are found by any words, and chosen by keys"(tab) {
    await tab.visit(chess);
    await tab.click("summary");
    assert.equal(await tab.read('.game-list [aria-current="true"] > :first-child'), "1");
    assert.match(await tab.read(".list-heading"), /Accuracy/);
    for (const [words, numbers] of [
      ["kramnik ", "1"],
      ["Vladimir Kramnik", "1"],
      ["1-0", "1|2"],
      ["nobody", ""],
      ["Reti", "1|3"],
    ]) {
      await tab.page.$eval("#filter", (field) => field.select());
      await tab.page.type("#filter", words);
      await tab.sees(".game-list button > :first-child", numbers);
      if (!numbers) await tab.sees("#found", "No game matches that.");
    }
    await tab.press("ArrowDown", "ArrowDown", "Enter");
    await tab.sees("h1", /Tartakower/);
    await tab.press("Enter");
    await tab.page.focus("#filter");
    await tab.press("Escape");
    await tab.sees("details[open]", "");
  },

  async "taps and double clicks land where they are meant"(tab) {
    await tab.visit(`${chess}#2/0`, [390, 720], true);
    const [x, y] = await tab.centre(".dot");
    const marked = (await tab.read(".move:is(.inaccuracy, .mistake, .blunder) b")).split("|")[0];
    await tab.page.touchscreen.touchStart(x + 60, y);
    await tab.page.touchscreen.touchMove(x + 62, y + 40);
    await tab.page.touchscreen.touchEnd();
    assert.equal(await tab.read(".headline b"), "Start");
    await tab.page.touchscreen.tap(x - 8, y + 3);
    await tab.until(async () => (await tab.read(".headline b")).split(" ")[1], marked);

    await tab.visit(`${chess}#2/0`, [1366, 650]);
    await tab.page.mouse.click(...(await tab.centre('.move[data-key="7"]')), { count: 2 });
    await tab.sees(".headline b", /^4\. dxe5/);
    await tab.click("summary");
    await tab.page.mouse.click(...(await tab.centre(".game-list button:last-child")), { count: 2 });
    await tab.hasAddress("#3/0/white");
  },

  async "the board and the graph are in view together"(tab) {
    for (const page of [chess, columns]) {
      await tab.visit(`${page}#1/6`);
      for (const size of [
        [390, 720],
        [1280, 800],
        [1366, 650],
        [740, 360],
      ]) {
        await tab.page.setViewport({ width: size[0], height: size[1] });
        await tab.until(() => tab.page.evaluate(() => innerWidth), size[0]);
        await assertInView(tab, "#board", size);
        await assertInView(tab, "#graph", size);
        assert(await tab.page.$eval("#verdict", (box) => box.scrollHeight <= box.clientHeight));
      }
    }
  },

  async "a better line plays itself under its own headline, and the file's words are labelled"(tab) {
    await tab.visit(chess);
    await tab.sees("#verdict blockquote", "Before the first move.");
    await tab.press("n", "ArrowLeft", "End", "ArrowLeft");
    await tab.sees(".headline b", "3… Nf6??");
    assert.equal(await tab.read(".clock"), "0:09.7");
    assert.equal(await tab.read("figcaption"), "Comment in the game's file");
    await tab.click("#better");
    await tab.sees(".headline", /^Better line: 4\. \S+[+−]?\d\.\d\d$/);
    await tab.press("Escape");
    await tab.sees(".headline b", "3… Nf6??");
    assert.match(await tab.read("footer"), /F turns the board/);
  },

  async "Connect Four says who won, whose results it shows, and how an unfinished game stands"(tab) {
    await tab.visit(`${columns}#1/7`);
    await tab.sees("#results p", "First player won.");
    await tab.sees("h1", /^Game 1: 4 4 5 5 6 6 7/);
    await tab.press("]", "End");
    await tab.sees("#results p", /First player to move/);
    await tab.sees(".caption", /Before this move, Second player/);
    const [{ moves }] = records(["solve", "--all-moves", "4453"]);
    await tab.sees(
      "#results b",
      Object.values(moves)
        .map((score) => (score < 0 ? "loss" : "other"))
        .join("|"),
    );

    await tab.visit(
      `${pageOf("wide.html", "--game connect4 --size 12x6 --nodes 1k", "1 12 1 12 1 5")}#1/5`,
      [360, 640],
    );
    const cells = await tab.page.$$eval("#results .results > div", (all) =>
      all.map((cell) => cell.querySelector("b").innerText + (cell.scrollWidth > cell.clientWidth ? " is cut" : "")),
    );
    assert.deepEqual(cells.slice(1), Array(11).fill("L"));
  },

  async "the other games have drawn boards"(tab) {
    for (const [game, moves, label] of [
      ["kalah", "3 6", "South: 4 4 0 5 5 0, store 2; North: 5 5 5 5 4 4, store 0"],
      ["tictactoe", "4 0", "Rows from the top. o empty empty; empty x empty; empty empty empty"],
      ["pentago", "a6-1R f1-4L", /^Rows from the top. empty empty x empty.*; (empty ){5}o; .*; (empty ){5}empty$/],
    ]) {
      await tab.visit(`${pageOf(`${game}.html`, `--game ${game} --nodes 100`, moves)}#1/2`);
      await tab.sees("#board svg", label, "aria-label");
    }
  },
};
