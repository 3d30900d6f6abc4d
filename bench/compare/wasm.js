#!/usr/bin/env node
// The solver's speed in the static site's worker, beside the native program's on one thread.
// Run scripts/site, and scripts/test-site once for its tools. Then:
//
//   PLYWOOD_SITE=build/site bench/compare/wasm.js [ROUNDS]
//
// The programs take turns, each with a fresh table of the same size, and must find the same scores.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { BROWSERS, FORMS, launch, PROGRAM, records } from "../../tests/site/support.js";

const ROUNDS = Number(process.argv[2] ?? 5);
const SETS = [
  { size: "7x6", plies: "7-10", count: 30 },
  { size: "8x8", plies: "22-26", count: 12 },
];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const total = (all, field) => all.reduce((sum, record) => sum + record[field], 0);

function positionsOf({ size, plies, count }) {
  const words = ["generate", "--size", size, "--plies", plies, "--count", `${count}`, "--level", "5", "--seed", "1"];
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
}

function solveNatively(size, positions) {
  const words = `solve --size ${size} --no-book --hash 128 --threads 1 --jobs 1 -`;
  return records(words.split(" "), positions.join("\n"));
}

/** It runs in the page, and calls the worker as the board does, with a ticket that the search keeps checking. */
async function solveInWorker(size, positions) {
  globalThis.engine ??= await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
  const worker = new Worker("worker.js", { type: "module" });
  const ticket = URL.createObjectURL(new Blob());
  const solved = [];
  for (const position of positions) {
    const body = JSON.stringify({ position, size, no_book: true, hash: 128 });
    worker.postMessage({ id: 1, name: "solve", body, ticket, engine: globalThis.engine });
    solved.push(
      await new Promise((resolve) => {
        worker.onmessage = ({ data }) => data.answer && resolve(data.answer);
      }),
    );
  }
  worker.terminate();
  return solved;
}

const site = await FORMS.static();
console.log("| Browser | Positions | Native | WebAssembly | Share of native speed |\n|---|---|---|---|---|");
for (const name of BROWSERS) {
  const browser = await launch(name);
  const page = await browser.newPage();
  await page.goto(`${site.address}#game=tictactoe&mode=play`);
  for (const set of SETS) {
    const positions = positionsOf(set);
    const rounds = [];
    await page.evaluate(solveInWorker, set.size, positions); // which also fetches what the solver needs
    while (rounds.length < ROUNDS) {
      const native = solveNatively(set.size, positions);
      const own = await page.evaluate(solveInWorker, set.size, positions);
      assert.deepEqual(
        own.map(({ score }) => score),
        native.map(({ score }) => score),
      );
      rounds.push([native, own].map((all) => ({ seconds: total(all, "seconds"), nodes: total(all, "nodes") })));
    }
    const [native, own] = [0, 1].map((which) => median(rounds.map((round) => round[which].seconds)).toPrecision(2));
    const shares = rounds.map(([one, other]) => one.seconds / other.seconds);
    const [least, usual, most] = [Math.min(...shares), median(shares), Math.max(...shares)].map((share) =>
      share.toFixed(2),
    );
    const version = (await browser.version()).replace(/\/(\d+).*/, " $1");
    const what = `${set.count} of ${set.size}, after ${set.plies} plies`;
    console.log(`| ${version} | ${what} | ${native} s | ${own} s | ${usual} (${least} to ${most}) |`);
    console.error(`nodes: ${rounds[0].map(({ nodes }) => nodes).join(" and ")}`);
  }
  await browser.close();
}
site.stop();
