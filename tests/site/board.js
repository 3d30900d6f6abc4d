// What people do at the board. Each of these runs in both forms and in both browsers.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOSTILE, ROOT, records, scratch } from "./support.js";

const spot = (id) => `.spot[data-key="${id}"]`;
const MOVES = "#moves .move";

async function load(tab, text) {
  await tab.page.$eval(
    "#position",
    (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("input")),
    text,
  );
  await tab.click("#load");
}

async function drag(tab, from, to) {
  await tab.page.waitForSelector(`${spot(from)}.source`);
  await tab.page.mouse.move(...(await tab.centre(spot(from))));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.centre(spot(to))), { steps: 3 });
  await tab.page.mouse.up();
}

async function choose(tab, ...ids) {
  for (const id of ids) await tab.click(`${spot(id)}:is(.source, .target)`);
}

const reviewFrame = async (tab) => (await tab.page.waitForSelector("#review-page:not([hidden]) iframe")).contentFrame();

export const scenarios = {
  async "Connect Four's columns show what solve proves"({ tab, visit }) {
    await visit("");
    await tab.sees("#headline", "First player wins in 41 plies");
    await choose(tab, 4);
    await tab.press("4", "5", "3");
    await tab.sees("#headline", "Second player wins in 36 plies");
    const children = records(["solve", ...[..."1234567"].map((column) => `4453${column}`)]);
    const words = children.map(({ outcome, plies }) => `${outcome === "win" ? "loss" : "win"}in ${plies + 1}`);
    await tab.sees("#results .results > div", words.join("|"));
    for (const column of [1, 7]) {
      const [[over], [own]] = [await tab.centre(`.results > :nth-child(${column})`), await tab.centre(spot(column))];
      assert(Math.abs(over - own) < 1);
    }
    await load(tab, "4,4,5,5,6,6,7");
    await tab.sees("#status-words", "First player wins with four in a row");
    assert.equal((await tab.page.$$(".winning-line")).length, 1);
  },

  async "undo, redo, reload, Back and a copied address"({ tab, visit, openTab }) {
    await visit("#game=connect4&size=5x4&moves=3,3");
    await tab.sees(MOVES, "3|3");
    await tab.press("2", "4");
    await tab.sees("#position", "3324", "value");
    await tab.press("ArrowLeft", "ArrowLeft");
    await tab.sees("#position", "33", "value");
    await tab.press("ArrowRight");
    await tab.sees("#position", "332", "value");
    await tab.hasAddress("#game=connect4&size=5x4&moves=3,3,2,4&ply=3");
    const board = await tab.read("#drawing svg", "aria-label");
    assert.equal(board, "Columns from the bottom. 1: ; 2: x; 3: x o; 4: ; 5: ");
    await tab.page.reload();
    await tab.sees("#drawing svg", board, "aria-label");
    const other = await openTab(await tab.page.evaluate(() => location.href));
    await other.sees("#drawing svg", board, "aria-label");
    await other.page.close();
    await tab.page.bringToFront();
    await tab.back();
    await tab.sees(MOVES, "3|3|2");
  },

  async "bad input gets the engine's message, and the position stays"({ tab, visit }) {
    await visit("#game=connect4&size=6x4&moves=1,1,1,1");
    await tab.sees(MOVES, "1|1|1|1");
    await tab.press("1");
    await tab.sees("#move-message", /that column is full/);
    await load(tab, "22222");
    const [{ error }] = records(["solve", "--size", "6x4", "-"], "22222");
    await tab.until(async () => (await tab.read("#position-message")).toLowerCase(), error);
    await load(tab, "4<b>");
    await tab.sees("#position-message", /</);
    await tab.page.select("#size-1", "13");
    await tab.sees("#results .results > div", /^(\?\s\|?){6}$|loss|win/);
    await tab.page.select("#size-0", "12");
    await tab.sees("#size-message", /not a board size/);
    await tab.sees("#size select", "6|13|4", "value");
    assert.equal(await tab.read("#position", "value"), "4<b>");
    await visit(`#game=chess&moves=e2e4,${encodeURIComponent(HOSTILE)}`);
    await tab.sees("#position-message", /address cannot be opened. Move 2: .*<\/script>/);
    assert.equal(await tab.page.evaluate(() => document.images.length), 0);
  },

  async "an open column looks neither proven nor full, and the page answers meanwhile"({ tab, visit }) {
    await visit("#game=connect4&size=9x7&moves=5,5,5,5,5,5,5,1,9,1,9,1");
    // All but the block lose at once, which is proven long before anything about the block could be.
    await tab.sees("#results b", "?|loss|loss|loss|·|loss|loss|loss|loss");
    await tab.sees("#headline", /^Not proven/);
    await tab.sees("#nodes", /\d/);
    await tab.press("2");
    await tab.sees("#headline", "Second player wins in 1 ply");
  },

  async "chess by drag and tap, with castling, promotion and a line of one's own"({ tab, visit }) {
    await visit("#game=chess");
    await tab.click("#engine");
    await load(tab, "r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 20");
    await tab.sees("#drawing svg", /^black R a8, black K e8, black R h8, white P b7/, "aria-label");
    await drag(tab, "e1", "e3"); // which is no move, so the king can still castle
    await drag(tab, "e1", "g1");
    await tab.sees(MOVES, "O-O");
    await choose(tab, "h8", "h4");
    await drag(tab, "b7", "a8");
    await choose(tab, "=n");
    await tab.sees(MOVES, "O-O|Rh4|bxa8=N");
    await tab.click("#first");
    await tab.sees(`${MOVES}[aria-current]`, "");
    await choose(tab, "e1", "a1");
    await tab.sees(MOVES, "O-O-O");
    await tab.sees("#own-line span", /Your line, from move 20/);
    await tab.click("#to-game");
    await tab.sees(MOVES, "O-O|Rh4|bxa8=N");
    await load(tab, '[Variant "Chess960"]\n[FEN "rk5r/pppppppp/8/8/8/8/PPPPPPPP/R4KR1 w AGah - 0 1"]\n\n*');
    await tab.sees(MOVES, "");
    await drag(tab, "f1", "g1");
    await tab.sees(MOVES, "O-O");
    await choose(tab, "b8", "a8");
    await tab.sees("#drawing svg", /^black K c8, black R d8.*white R f1, white K g1$/, "aria-label");
  },

  async "a pasted game is analysed, and the search can be watched and chosen"({ tab, visit }) {
    await visit("#game=chess");
    await tab.sees("#depth", /^([3-9]|\d\d)$/);
    await tab.sees("#lines .value", /^([+−]?\d\.\d\d\|?){3}$/);
    await tab.sees("#share", /% of Deep Blue's rate/);
    await tab.sees("#thread-count", /^\d+$/);
    await tab.page.select("#search", "mcts");
    await tab.sees("#depth-name", "Playouts");
    await tab.sees("#lines .value", /^(\d+%\|?){3}$/);
    await tab.page.select("#search", "ybw");
    await load(tab, readFileSync(join(ROOT, "examples/opera.pgn"), "utf8"));
    await tab.sees("#status-words", "White wins by checkmate");
    await tab.click(`${MOVES}[data-key="30"]`);
    await tab.sees("#headline", "White mates in 2");
    await tab.sees("#lines li:first-child button", "16. Qb8+|Nxb8|17. Rd8#");
    await tab.press("b");
    await tab.sees(`${MOVES}[aria-current]`, "Qb8+");
    await tab.click("#engine");
    await tab.sees("#headline", "The engine is off");
  },

  async "each game is played by touch on a phone, with a hint and a take-back"({ tab, visit }) {
    for (const [game, ids, shown] of [
      ["connect4", [4], "4"],
      ["chess", ["g1", "f3"], "Nf3"],
      ["checkers", [11, 15], "11-15"],
      ["tictactoe", [4], "4"],
      ["kalah", [1], "1"],
      ["pentago", ["b5", "4R"], "b5-4R"],
    ]) {
      if (game === "connect4") await visit("#game=connect4&mode=play&level=1&seed=1", [360, 640], true);
      else await tab.page.select("#game", game);
      await tab.page.waitForSelector(`[data-game=${game}]`);
      await tab.page.evaluate(() => scrollTo(0, 0));
      for (const id of ids) {
        await tab.page.waitForSelector(`${spot(id)}:is(.source, .target)`);
        await tab.page.touchscreen.tap(...(await tab.centre(spot(id))));
      }
      await tab.sees(MOVES, new RegExp(`^${shown}\\|.`));
      await tab.sees("#status-words", "Your move");
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true, game);
      assert.equal(await tab.read("#results, #lines"), "");
      if (game === "tictactoe") {
        await tab.click("#hint");
        await tab.sees("#hint-words", /^Plywood would play \d\.$/);
        assert(await tab.page.$(".ring.better"));
      }
      await tab.click("#take-back");
      await tab.sees(MOVES, "");
    }
  },

  async "a game is played by keyboard alone, and reviewed"({ tab, visit }) {
    await visit("#game=tictactoe&mode=play&level=10&side=1");
    await tab.sees(MOVES, /^\d$/);
    const focused = () => tab.page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? "");
    while (!(await focused()).startsWith("Cell")) await tab.press("Tab");
    await tab.press("ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowRight");
    assert.equal(await focused(), "Cell 1, empty");
    await tab.press("Enter");
    // The lowest free cell is soon beaten.
    for (let plies = 3; ; plies += 2) {
      await tab.sees(MOVES, new RegExp(`^(\\d\\|?){${plies}}$`));
      const played = await tab.read(MOVES);
      if ((await tab.read("#status-words")) !== "Your move") break;
      await tab.press([..."012345678"].find((cell) => !played.includes(cell)));
    }
    await tab.sees("#status-words", "Plywood wins with three in a row");
    await tab.page.focus("#review-game");
    await tab.press("Enter");
    const frame = await reviewFrame(tab);
    await frame.waitForSelector(".move.mistake");
    assert.equal(await frame.$eval("h1", (title) => title.textContent), "Plywood, full strength – Player · 1–0");
    await tab.back();
    await tab.sees("#status-words", /^Plywood wins/);
  },

  async "a file is reviewed, whether it is dropped or chosen"({ tab, visit }) {
    await visit("#game=connect4&size=5x4");
    await tab.sees("#status-words", /to move/);
    await tab.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["1212121\r\n33\r\n"], "games.txt"));
      const drop = new Event("drop", { bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.assign(drop, { dataTransfer }));
    });
    await (await reviewFrame(tab)).waitForFunction(() => document.title.startsWith("Game 1: 1 2 1 2 1 2 1"));

    const input = await tab.page.$("#file");
    writeFileSync(join(scratch, "picture.pgn"), Buffer.from("\x89PNG\r\n\x1a\n", "latin1"));
    await input.uploadFile(join(scratch, "picture.pgn"));
    await tab.sees("#review-message", /^picture.pgn: .*PNG image/);
    const game = `[White "Réti ${HOSTILE}"]\n[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"]\n\n1. Rh8# 1-0\n`;
    writeFileSync(join(scratch, "game.pgn"), Buffer.from(game, "latin1"));
    await input.uploadFile(join(scratch, "game.pgn"));
    const frame = await reviewFrame(tab);
    await frame.waitForSelector(".move");
    assert.equal(await frame.$eval("h1", (title) => title.textContent), `Réti ${HOSTILE} – Black · 1–0`);
    const saved = await tab.page.$eval("#save", async (link) => (await fetch(link.href)).text());
    assert(saved.startsWith("<!doctype html>") && saved.includes("Rh8#") && !/<link|\ssrc="/.test(saved));
  },

  async "every control has a name for a screen reader"({ tab, visit }) {
    await visit("#game=kalah&size=3x2");
    await tab.sees(spot(1), /^South's pit 1, 2 stones: (wins|loses) by \d|draws$/, "aria-label");
    const unnamed = await tab.page.$$eval("button, input, select, textarea, progress, [role=img]", (controls) =>
      controls
        .filter((one) => !(one.ariaLabel || one.hasAttribute("aria-labelledby") || one.labels?.length))
        .filter((one) => one.tagName !== "BUTTON" || !one.textContent.trim())
        .map((one) => one.outerHTML),
    );
    assert.deepEqual(unnamed, []);
  },
};

export const ofOneForm = {
  static: {
    async "a book is loaded when it is needed, and a failure to load it can be mended"({ tab, visit, site }) {
      site.asked.length = 0;
      site.withheld = /book$/;
      await visit("#game=tictactoe");
      await tab.sees("#headline", "A draw with best play");
      assert.deepEqual(
        site.asked.filter((name) => name.startsWith("data/")),
        [],
      );
      await tab.click("#games [value=connect4]");
      await tab.sees("#engine-message", /^Cannot load the opening book/);
      site.withheld = undefined;
      await tab.click("#retry");
      await tab.sees("#headline", "First player wins in 41 plies");
      assert.equal(
        await tab.page.$eval("#download", (card) => card.textContent.trim()),
        "Loading the opening book 7.4 of 7.4 MB",
      );
      assert(site.asked.every((name) => !name.endsWith("weights")));
    },
  },
  server: {
    async "the page says so when the server has ended"({ tab, visit, site }) {
      await visit("#game=tictactoe&moves=4");
      await tab.sees("#headline", "A draw with best play");
      site.stop();
      await tab.until(
        () =>
          fetch(site.address).then(
            () => "up",
            () => "down",
          ),
        "down",
      );
      await tab.press("0");
      await tab.sees("#move-message", /Is plywood serve still running/);
      await tab.sees(MOVES, "4");
    },
  },
};
