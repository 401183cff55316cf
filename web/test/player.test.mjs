// The web export, played from a file with no network.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, PHONE } from "./browser.mjs";
import { GAME, IMAGE } from "./reports.mjs";
import { logOf, openExport, press, screenshot, shows, turnOf } from "./screens.mjs";
import { makeGame, spar } from "./spar.mjs";

const browser = await launch();
after(() => browser.close());

/** Clicks through a whole game within the page, which is far quicker than a round trip for each click. */
async function clickToTheEnd() {
  const player = document.querySelector(".player");
  for (let count = 0; !["over", "fault"].includes(player.dataset.turn); count++) {
    const handles = [...player.querySelectorAll(".pickable, .option")];
    if (player.dataset.turn === "person") handles[(7 * count) % Math.max(1, handles.length - 1)].click();
    else document.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyS" }));
    do await Promise.resolve();
    while (player.dataset.turn === "busy");
  }
}

async function savedReplay(page) {
  await page.keyboard.press("m");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").click()]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

/** What plain mode prints between its screens. Each screen runs from a blank line to the prompt. */
function terminalLog(printed) {
  const lines = printed.replace(/\n\n(?:.*\n)*?(?:.*\S)?> .*/g, "").split("\n");
  return lines.slice(1, lines.indexOf(""));
}

const SCENARIOS = {
  deck: ["fight", "campaign"],
  gauntlet: ["classic", "adventure"],
  creatures: ["teams", "duel"],
  skirmish: ["battle", "tour"],
};

for (const [name, scenarios] of Object.entries(SCENARIOS)) {
  for (const [index, scenario] of scenarios.entries()) {
    const language = ["en", "ko"][index];
    test(`${name}'s ${scenario} plays to its end, with the terminal's log in ${language}`, async (t) => {
      const game = `games/${name}`;
      const query = `seed=5&lang=${language}${index > 0 ? `&scenario=${scenario}` : ""}`;
      const page = await openExport(t, browser, game, query, { colorScheme: ["light", "dark"][index] });
      await screenshot(page, `${name}-${scenario}`);
      await page.evaluate(clickToTheEnd);
      assert.equal(await turnOf(page), "over");
      await screenshot(page, `${name}-${scenario}-end`);
      const [log, verdict] = [await logOf(page), await page.locator(".verdict h2").textContent()];
      const { choices } = await savedReplay(page);
      const mine = choices.filter(({ player }) => player === undefined || ["player", "left"].includes(player));
      const flags = ["--scenario", scenario, "--seed", "5", "--lang", language, "--plain"];
      const printed = spar(["play", game, ...flags], mine.map(({ label }) => `${label}\n`).join(""));
      assert.ok(log.length > 8 && mine.length > 1);
      assert.deepEqual(log, terminalLog(printed));
      assert.ok(printed.includes(`: ${verdict}\n`));
    });
  }
}

const PACK = makeGame("games/deck", {
  "fight.spar": readFileSync(new URL("../../games/deck/fight.spar", import.meta.url), "utf8").replace(
    "= boss",
    "= pack",
  ),
});
const card = (page, name) => page.locator(".stage .piece-card", { hasText: name }).first();

test("a card is clicked, and then its target, whose bar falls with a pop", async (t) => {
  const page = await openExport(t, browser, PACK, "seed=3&lang=en", { reducedMotion: "no-preference" });
  await card(page, "Strike").click();
  assert.equal(await page.locator(".piece-panel.pickable").count(), 2);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".piece-panel.pickable").count(), 0);
  await card(page, "Strike").click();
  const snail = page.locator(".piece-panel", { hasText: "Snail" });
  await snail.hover();
  await shows(page, ".preview .piece-line", "Snail: HP 34 → 28");
  await page.evaluate(() => {
    const keep = () => (window.pop ??= document.querySelector(".pop")?.textContent);
    new MutationObserver(keep).observe(document.body, { childList: true, subtree: true });
  });
  await snail.click();
  await shows(page, ".story p", "Snail takes 6 damage.");
  assert.equal(await snail.getByRole("meter").getAttribute("aria-valuenow"), "28");
  assert.equal(await page.evaluate(() => window.pop), "−6");
});

test("the keys choose and undo, and a change of language keeps the game", async (t) => {
  const page = await openExport(t, browser, PACK, "seed=3&lang=en");
  const start = await logOf(page);
  for (const key of ["ArrowRight", "Enter", "u"]) await page.keyboard.press(key);
  assert.deepEqual(await logOf(page), start);
  for (const key of ["1", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".story p", "Toadstool takes 6 damage.");
  await press(page, "한국어");
  await shows(page, ".story p", /피해를 6 입었다/);
  await shows(page, ".option", "턴 종료");
});

test("on a phone, a tap shows an option and a second takes it", async (t) => {
  const page = await openExport(t, browser, PACK, "seed=3", { viewport: PHONE, hasTouch: true, locale: "ko-KR" });
  const start = await logOf(page);
  await card(page, "막기").tap();
  await shows(page, ".preview h3", "막기");
  assert.deepEqual(await logOf(page), start);
  await screenshot(page, "deck-phone");
  await card(page, "막기").tap();
  await shows(page, ".story p", /방어도를 5 얻었다/);
  const rightmost = (all) => Math.max(...all.map((each) => each.getBoundingClientRect().right));
  assert.ok(
    (await page.locator(".player :is(button, .piece-card, .piece-panel)").evaluateAll(rightmost)) <= PHONE.width,
  );
});

test("the menu starts another scenario, and policies can be watched step by step", async (t) => {
  const page = await openExport(t, browser, "games/gauntlet", "lang=en");
  await press(page, "Menu");
  await page.locator("input[value=duel]").check();
  await page.getByLabel("Played by").selectOption("attack");
  await page.getByLabel("Seed").fill("9");
  await screenshot(page, "menu");
  await press(page, "Start");
  await page.keyboard.press("s");
  await page.locator(".verdict").waitFor();
  const whole = await logOf(page);
  const flags = ["--scenario", "duel", "--seed", "9", "--lang", "en", "--policy", "attack", "--plain"];
  assert.deepEqual(whole, terminalLog(spar(["play", "games/gauntlet", ...flags], "")));
  await press(page, "One step back");
  assert.ok((await logOf(page)).length < whole.length);
  await press(page, "One step on");
  assert.deepEqual(await logOf(page), whole);
});

test("the skirmish's tokens move by themselves", async (t) => {
  const page = await openExport(t, browser, "games/skirmish", "seed=5&lang=en");
  await press(page, "Menu");
  await page.locator("dialog select").first().selectOption("random");
  await press(page, "Start");
  const token = await page.locator(".piece-token").first().elementHandle();
  const before = await token.getAttribute("style");
  await page.locator(`.piece-token:first-child:not([style="${before}"])`).waitFor();
  assert.ok((await page.locator(".piece-token").count()) >= 10);
});

test("names that look like markup stay text, in a game with no view and no story", async (t) => {
  const page = await openExport(t, browser, GAME, "seed=1&lang=en");
  await page.locator(".option", { hasText: IMAGE }).click();
  assert.deepEqual(await logOf(page), [`› 내기: ${IMAGE}`]);
  assert.equal(await page.locator("main img, main script").count(), 0);
  assert.ok((await savedReplay(page)).choices[0].label.includes("함정"));
});

test("a row's picture is in the page, and a fault is told", async (t) => {
  const game = makeGame(null, {
    "art/칼.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    "items.csv": "id,image\nsword,art/칼.svg\nlost,art/none.png\nasset,hero_01\n",
    "rules.spar": `table Item from "items.csv" { image: text }
      state zero: int
      scenario main { choose player { take(item in Item) => zero = floor(1 / zero) }; end win }
      view { for item in Item => card(item, image: item.image) }`,
  });
  const page = await openExport(t, browser, game, "lang=en");
  const widths = (images) => Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth)));
  assert.deepEqual(await page.locator(".piece-card img").evaluateAll(widths), [7]);
  await card(page, "sword").click();
  await shows(page, ".fault p", /rules\.spar:3.*zero/);
});
