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
  { size: "7x7", plies: "11-14", count: 10 },
  { size: "8x8", plies: "19-21", count: 4 },
];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const total = (all, field) => all.reduce((sum, record) => sum + record[field], 0);

function positionsOf({ size, plies, count }) {
  const words = ["generate", "--size", size, "--plies", plies, "--count", `${count}`, "--level", "5", "--seed", "1"];
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
}

function solveNatively(size, positions) {
  const words = `solve --size ${size} --no-book --hash 128 --nodes 2M --threads 1 --jobs 1 -`;
  return records(words.split(" "), positions.join("\n"));
}

/** It runs in the page, and calls the worker as the board does, with a ticket that the search keeps checking. */
async function solveInWorker(size, positions) {
  globalThis.compiled ??= await WebAssembly.compile(await (await fetch("engine.wasm")).arrayBuffer());
  const worker = new Worker("worker.js", { type: "module" });
  const ticket = URL.createObjectURL(new Blob());
  const solved = [];
  // The first call fetches the planner, which would otherwise begin a timed call anew.
  const first = { position: "start", size: "9x7", hash: 4, nodes: 1e5 };
  for (const request of [
    first,
    ...positions.map((position) => ({ position, size, no_book: true, hash: 128, nodes: 2e6 })),
  ]) {
    const body = JSON.stringify(request);
    worker.postMessage({ id: 1, name: "solve", body, ticket, engine: globalThis.compiled });
    solved.push(
      await new Promise((resolve) => {
        worker.onmessage = ({ data }) => data.answer && resolve(data.answer);
      }),
    );
  }
  worker.terminate();
  return solved.slice(1);
}

const site = await FORMS.static();
console.log(
  "| Browser | Positions | Native nodes a second | In the browser | Share of native speed |\n|---|---|---|---|---|",
);
for (const name of BROWSERS) {
  const browser = await launch(name);
  const page = await browser.newPage();
  await page.goto(`${site.address}#game=tictactoe&mode=play`);
  for (const set of SETS) {
    const positions = positionsOf(set);
    const rounds = [];
    await page.evaluate(solveInWorker, set.size, positions); // after which the browser has optimised the code
    while (rounds.length < ROUNDS) {
      const native = solveNatively(set.size, positions);
      const own = await page.evaluate(solveInWorker, set.size, positions);
      for (const [index, { score }] of own.entries()) {
        if (score !== undefined && "score" in native[index]) assert.equal(score, native[index].score);
      }
      rounds.push([native, own].map((all) => ({ seconds: total(all, "seconds"), nodes: total(all, "nodes") })));
    }
    const [native, own] = [0, 1].map((which) =>
      (median(rounds.map((round) => round[which].nodes / round[which].seconds)) / 1e6).toPrecision(2),
    );
    const shares = rounds.map(([one, other]) => other.nodes / other.seconds / (one.nodes / one.seconds));
    const [least, usual, most] = [Math.min(...shares), median(shares), Math.max(...shares)].map((share) =>
      share.toFixed(2),
    );
    const version = `${name[0].toUpperCase()}${name.slice(1)} ${(await browser.version()).match(/\d+/)}`;
    const what = `${set.count} of ${set.size}, after ${set.plies} plies`;
    console.log(`| ${version} | ${what} | ${native} M | ${own} M | ${usual} (${least} to ${most}) |`);
    console.error(`nodes: ${rounds[0].map(({ nodes }) => nodes).join(" and ")}`);
  }
  await browser.close();
}
site.stop();
