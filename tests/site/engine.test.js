// The engine in WebAssembly, held to the native one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Host } from "../../web/worker/host.js";
import { PROGRAM, ROOT, records, SITE } from "./support.js";

async function startEngine() {
  const { default: createEngine } = await import(join(SITE, "engine.js"));
  const fetched = [];
  const host = new Host(await createEngine(), async ({ name, title }) => {
    fetched.push(title);
    return readFileSync(join(SITE, name));
  });
  const call = (name, request, watcher = {}) =>
    host.call(name, JSON.stringify(request), { onProgress() {}, isStopped: () => false, ...watcher });
  return { call, fetched };
}

const flagsOf = (keywords) =>
  Object.entries(keywords).flatMap(([name, value]) => [
    `--${name.replace("_", "-")}`,
    ...(value === true ? [] : [`${value}`]),
  ]);
const comparable = ({ index, source, seconds, ...rest }) => rest;

test("it solves to the native values", async () => {
  const { call } = await startEngine();
  for (const [rules, plies] of [
    [{ game: "connect4" }, "4-9"],
    [{ game: "connect4", no_book: true }, "20-28"],
    [{ game: "connect4", size: "6x5" }, "12-16"],
    [{ game: "connect4", size: "9x7" }, "44-48"],
    [{ game: "connect4", size: "5x4", inarow: 3 }, "2-5"],
    [{ game: "tictactoe" }, "1-5"],
    [{ game: "kalah", size: "4x2" }, "2-6"],
    [{ game: "pentago" }, "31-33"],
  ]) {
    const { no_book, ...game } = rules;
    const words = ["generate", ...flagsOf({ ...game, count: 6, plies, seed: 5 })];
    const positions = execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" });
    const native = records(["solve", "--all-moves", ...flagsOf(rules), "-"], positions);
    assert.equal(native.length, 6);
    for (const { position, score, plies: length, moves, best } of native) {
      const own = await call("solve", { ...rules, position, all_moves: true });
      assert.deepEqual([own.score, own.plies, own.moves, own.best], [score, length, moves, best], position);
    }
  }
});

test("an analysis gives the native record, node for node", async () => {
  for (const [name, position, keywords] of [
    ["analyze", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", { nodes: 20000, multipv: 2 }],
    ["analyze", "start", { game: "checkers", depth: 7 }],
    ["analyze", "4453", { game: "connect4", search: "mcts", playouts: 300, hash: 16 }],
    ["analyze", "start", { game: "kalah", search: "mcts", leaves: "playout", playouts: 300, hash: 16 }],
  ]) {
    const { call } = await startEngine();
    const [native] = records([name, position, "--threads", "1", ...flagsOf(keywords)]);
    assert.deepEqual(comparable(await call(name, { position, ...keywords })), comparable(native));
  }
});

test("a book or a network is fetched only when a search needs it, and once", async () => {
  const { call, fetched } = await startEngine();
  await call("position", { position: "4453" });
  await call("read", { game: "chess", text: "1. e4 e5" });
  await call("move", { position: "4453", level: 2 });
  await call("explore", { position: "start", size: "4x4" });
  assert.deepEqual(fetched, []);
  for (let time = 0; time < 2; time++) {
    await call("analyze", { position: "start", nodes: 100 });
    await call("explore", { position: "4453" });
  }
  assert.deepEqual(fetched, ["the chess network", "the opening book"]);
});

test("a search reports while it runs, and stops when it is told", async () => {
  const { call } = await startEngine();
  let reports = 0;
  const watcher = { onProgress: () => reports++, isStopped: () => reports > 2 };
  const stopped = await call("solve", { position: "start", size: "9x7" }, watcher);
  assert.equal(stopped.status, "unsolved");
  assert(reports < 10 && stopped.nodes > 0);
});

test("it reviews a file in any encoding, and says what it cannot unpack", async () => {
  const { call } = await startEngine();
  const opera = readFileSync(join(ROOT, "examples/opera.pgn"), "utf8").replace("Morphy", "Mörphy");
  for (const bytes of [Buffer.from(opera, "latin1"), Buffer.from(`\ufeff${opera}`, "utf16le")]) {
    const { page } = await call("review", { file: bytes.toString("base64"), depth: 1 });
    assert(page.includes("Paul Mörphy"));
  }
  assert.match((await call("review", { file: gzipSync(opera).toString("base64") })).error, /unpack it first/);
});
