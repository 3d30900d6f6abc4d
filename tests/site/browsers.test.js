// Runs the scenarios of board.js and review.js. Any script error fails the one that it happens in.
import { after, before, describe, test } from "node:test";
import * as board from "./board.js";
import * as review from "./review.js";
import { BROWSERS, FORMS, launch, Tab } from "./support.js";

for (const browserName of BROWSERS) {
  describe(browserName, () => {
    let browser;
    let tab;
    before(async () => {
      browser = await launch(browserName);
      tab = await Tab.open(browser);
    });
    after(() => browser?.close());

    const check = (name, run) =>
      test(name, { timeout: 300_000 }, async () => {
        await run();
        tab.checkFaults();
      });

    for (const [form, start] of Object.entries(FORMS)) {
      describe(form, () => {
        let site;
        before(async () => {
          site = await start();
        });
        after(() => site?.stop());
        const visit = (hash, ...screen) => tab.visit(site.address + hash, ...screen);
        const openTab = async (address) => {
          const other = await Tab.open(browser);
          other.faults = tab.faults;
          await other.page.goto(address);
          return other;
        };
        for (const [name, scenario] of Object.entries({ ...board.scenarios, ...board.ofOneForm[form] })) {
          check(name, () => scenario({ tab, visit, openTab, site }));
        }
      });
    }

    describe("saved review", () => {
      for (const [name, scenario] of Object.entries(review.scenarios)) check(name, () => scenario(tab));
    });
  });
}
