// Starts the two forms of the board, and the browsers that drive them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PROGRAM = resolve(ROOT, process.env.PLYWOOD ?? "build/release/plywood");
export const SITE = resolve(ROOT, process.env.PLYWOOD_SITE ?? "build/quick-site");
export const BROWSERS = (process.env.PLYWOOD_BROWSERS ?? "chromium firefox").split(" ");
export const HOSTILE = "</script><img src=x onerror=alert(1)>";

export const scratch = mkdtempSync(join(tmpdir(), "plywood-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** The records of the native program. A status of 1 only says that one is unsolved. */
export function records(words, input = "") {
  const run = () => execFileSync(PROGRAM, [...words, "--format", "jsonl"], { input, encoding: "utf8", stdio: "pipe" });
  let output;
  try {
    output = run();
  } catch (error) {
    assert.equal(error.status, 1, error.stderr);
    output = error.stdout;
  }
  return output.trim().split("\n").map(JSON.parse);
}

async function startServer() {
  const server = spawn(PROGRAM, ["serve", "--port", "0", "--no-browser"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, stop: () => server.kill() };
}

/** As plain as a file host can be: a folder that is not the root, no special header, and no type for WebAssembly. */
async function startFileHost() {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const site = { asked: [], withheld: undefined };
  const host = createServer(({ url }, response) => {
    const name = url.replace(/^\/a\/folder\//, "") || "index.html";
    site.asked.push(name);
    try {
      assert(!site.withheld?.test(name));
      const bytes = readFileSync(join(SITE, name));
      response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
      response.end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const stop = () => host.close().closeAllConnections();
  return Object.assign(site, { address: `http://127.0.0.1:${host.address().port}/a/folder/`, stop });
}

export const FORMS = { server: startServer, static: startFileHost };

/** Neither browser can look up a name, so neither reaches beyond this machine. */
export function launch(name) {
  const program = name === "firefox" ? "firefox-esr" : "chromium";
  const executablePath = execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: { "network.dns.disabled": true },
    });
  }
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return puppeteer.launch({
    executablePath,
    pipe: true,
    args: process.getuid?.() === 0 ? [...args, "--no-sandbox"] : args,
  });
}

/** A tab, and what a person does in it. It notes every script error, and every request for another site. */
export class Tab {
  faults = [];

  static async open(browser) {
    const tab = new Tab(await browser.newPage());
    tab.page.setDefaultTimeout(90_000);
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("dialog", (dialog) => tab.faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    tab.page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && tab.faults.push(message.text()),
    );
    tab.page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:|file:|about:)/.test(request.url())) tab.faults.push(request.url());
    });
    return tab;
  }

  constructor(page) {
    this.page = page;
  }

  /** Always a fresh page, even if only the part after `#` differs. */
  async visit(address, [width, height] = [1366, 768], hasTouch = false) {
    await this.page.goto("about:blank");
    await this.page.setViewport({ width, height, hasTouch });
    await this.page.goto(address);
  }

  checkFaults() {
    assert.deepEqual(this.faults.splice(0), []);
  }

  /** Of all that match and are on show, with `|` between: their texts, or that attribute. */
  read(selector, attribute) {
    const textOf = (wanted, name) =>
      [...document.querySelectorAll(wanted)]
        .filter((node) => node.checkVisibility({ visibilityProperty: true }))
        .map((node) => (name === "value" ? node.value : name ? node.getAttribute(name) : node.textContent))
        .join("|")
        .replaceAll("\u00a0", " ");
    return this.page.evaluate(textOf, selector, attribute);
  }

  /** Waits until `look` gives that text, or one that matches. */
  async until(look, wanted) {
    const fits = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
    for (let tries = 1; !fits(await look()); tries++) {
      this.checkFaults();
      if (tries === 900) assert.fail(`${JSON.stringify(await look())} is not ${wanted}`);
      await new Promise((done) => setTimeout(done, Math.min(10 * tries, 100)));
    }
  }

  sees(selector, wanted, attribute) {
    return this.until(() => this.read(selector, attribute), wanted);
  }

  hasAddress(wanted) {
    return this.until(() => this.page.evaluate(() => location.hash), wanted);
  }

  box(selector) {
    return this.page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
  }

  async centre(selector) {
    const { x, y, width, height } = await this.box(selector);
    return [x + width / 2, y + height / 2];
  }

  async click(selector) {
    await this.page.waitForSelector(selector, { visible: true });
    await this.page.click(selector);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  back() {
    return this.page.evaluate(() => history.back());
  }
}
