// The workbench, in the browser and on the disk.
import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./browser.mjs";
import { GAME, IMAGE, SCRIPT } from "./reports.mjs";
import { cellAt, logOf, openWorkbench, press, saved, screenshot, shows, turnOf, typeInCell } from "./screens.mjs";
import { root, spar } from "./spar.mjs";

const browser = await launch();
after(() => browser.close());

const [KIND, DAMAGE, BLOCK] = [5, 6, 7];
const original = (name) => readFileSync(join(root, "games/deck", name), "utf8");
const CARDS = original("cards.json");
const openDeck = (t, options) => openWorkbench(t, browser, "games/deck", { flags: ["--policy", "greedy"], ...options });
const textIn = (game, name) => readFileSync(join(game, name), "utf8");

/** A slow machine may stop short of a million runs, so `sim` is told how many there were. */
async function assertAgreesWithSim(page, ...settings) {
  await page.locator(".balance[data-status=done] .headline-change").waitFor();
  const runs = (await page.locator(".balance-status").textContent()).match(/^[\d,]+/)[0];
  const rate = (flags) => {
    const { outcomes } = JSON.parse(
      spar(["sim", "games/deck", "--policy", "greedy", "--runs", runs, "--json", ...flags]),
    );
    return `${(100 * outcomes.win.rate).toFixed(2)}%`;
  };
  const expected = [rate([]), rate(settings.flatMap((setting) => ["--set", setting]))];
  assert.notEqual(expected[0], expected[1]);
  assert.deepEqual(await page.locator(".interval-line > :last-child").allTextContents(), expected);
  assert.equal(await page.locator(".headline-value").textContent(), expected[1]);
}

test("Strike's damage goes from 6 to 7: the win rate follows, and saving changes that value alone", async (t) => {
  const { page, game } = await openDeck(t);
  await typeInCell(page, 0, DAMAGE, "7");
  await assertAgreesWithSim(page, "Card.Strike.damage=7");
  await screenshot(page, "workbench");
  assert.equal(textIn(game, "cards.json"), CARDS);
  await press(page, "Save");
  await shows(page, ".drafts", "All saved");
  assert.equal(textIn(game, "cards.json"), CARDS.replace('"damage": 6', '"damage": 7'));
});

test("a slider edits a parameter's default, and a whole drag is undone at once", async (t) => {
  const { page, game } = await openDeck(t);
  const slider = page.getByRole("slider", { name: "hero_hp" });
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.4, y + height / 2, { steps: 8 });
  await page.mouse.up();
  const value = await slider.inputValue();
  await assertAgreesWithSim(page, `hero_hp=${value}`);
  await saved(page);
  assert.equal(textIn(game, "fight.spar"), original("fight.spar").replace("= 80", `= ${value}`));
  await press(page, "Undo");
  await shows(page, ".drafts", "Unsaved files: 1");
  assert.equal(await slider.inputValue(), "80");
});

test("a typo shows in its cell as it is typed, and Esc takes it back", async (t) => {
  const { page } = await openDeck(t, { colorScheme: "dark" });
  await cellAt(page, 1, KIND).click();
  await page.keyboard.type("Skil");
  await shows(page, ".callout .error", /no Kind is called Skil.*did you mean Skill/);
  assert.equal(await cellAt(page, 1, KIND).getAttribute("class"), "error");
  await screenshot(page, "workbench-typo");
  await page.keyboard.press("Escape");
  await shows(page, ".problems-title", "No problems");
  await shows(page, ".drafts", "All saved");
});

test("a typo in the rules is underlined alone, and the tables stay while they cannot be parsed", async (t) => {
  const { page, game } = await openDeck(t, {
    files: { "fight.spar": original("fight.spar").replaceAll("\n", "\r\n") },
  });
  await press(page, "fight.spar");
  await shows(page, ".syntax-keyword", "scenario");
  await page.locator(".cm-line", { hasText: /^ +hero_turn\(\)$/ }).click();
  await page.keyboard.press("Home");
  await page.keyboard.type("x");
  await shows(page, ".cm-lintRange-error", "xhero_turn");
  await shows(page, ".problems-title", "Errors: 1");
  await page.keyboard.type(" ) ");
  await shows(page, ".problem", /expected/);
  await press(page, "Card");
  await typeInCell(page, 0, DAMAGE, "8");
  await page.locator(".problem").click();
  await page.locator(".cm-focused").waitFor();
  await saved(page);
  assert.equal(textIn(game, "cards.json"), CARDS.replace('"damage": 6', '"damage": 8'));
  assert.equal(
    textIn(game, "fight.spar"),
    original("fight.spar").replace(" hero_turn()", " x ) hero_turn()").replaceAll("\n", "\r\n"),
  );
});

test("a change made outside shows up, and saving never overwrites one", async (t) => {
  const { page, game } = await openDeck(t);
  // As a spreadsheet program saves.
  const writeOutside = (text) => {
    writeFileSync(join(game, "~cards.tmp"), text);
    renameSync(join(game, "~cards.tmp"), join(game, "cards.json"));
  };
  await typeInCell(page, 0, DAMAGE, "7");
  await shows(page, ".drafts", "Unsaved files: 1");
  const nextLine = CARDS.replace('"block": 5', '"block": 11');
  writeOutside(nextLine);
  await shows(page, "[role=cell]", "11");
  assert.equal(await cellAt(page, 0, DAMAGE).textContent(), "7");

  const sameLine = nextLine.replace('"damage": 6', '"damage": 9').replace('"weak": 2', '"weak": 3');
  writeOutside(sameLine);
  await page.locator(".banner.conflict").waitFor();
  await press(page, "Save");
  await shows(page, ".toast", /changed outside/);
  assert.equal(textIn(game, "cards.json"), sameLine);
  await press(page, "Compare");
  await shows(page, ".diff-added", /"damage": 9/);
  await screenshot(page, "workbench-conflict");
  await press(page, "Keep mine");
  await saved(page);
  assert.equal(textIn(game, "cards.json"), sameLine.replace('"damage": 9', '"damage": 7'));
});

test("a pasted block and a copied row are drafts, which outlast a change of language", async (t) => {
  const { page, game } = await openDeck(t);
  await cellAt(page, 0, DAMAGE).click();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "9\t1\r\n\t8\r\n");
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  });
  await press(page, "Copy row");
  await shows(page, "[role=cell]", "Strike_2");
  await press(page, "한국어");
  await shows(page, ".drafts", "저장 안 된 파일 1개");
  assert.equal(await cellAt(page, 2, BLOCK).textContent(), "8");
  await press(page, "저장");
  await shows(page, ".drafts", "모두 저장됨");
  const { Strike, Strike_2, Guard } = JSON.parse(textIn(game, "cards.json")).cards;
  assert.deepEqual([Strike.damage, Strike.block, Guard.block, Strike_2], [9, 1, 8, Strike]);
});

test("typing goes on through a new id, a save and a slow server", async (t) => {
  const files = { "t.csv": "id,n\na,1\nb,2\nc,3\n", "rules.spar": 'table T from "t.csv" { n: int }' };
  const { page, game } = await openWorkbench(t, browser, null, { files });
  await page.route("**/api/cells", (route) => setTimeout(() => route.continue(), 150));
  await cellAt(page, 0, 0).click({ force: true });
  await page.keyboard.type("fire", { delay: 50 });
  await page.keyboard.press("Control+s");
  await page.keyboard.type("ball", { delay: 50 });
  await page.keyboard.press("Tab");
  await page.keyboard.type("77");
  await cellAt(page, 1, 0).click({ force: true });
  await press(page, "Remove row");
  await cellAt(page, 0, 0).click({ force: true });
  await page.getByRole("row").nth(3).waitFor({ state: "detached" });
  await saved(page);
  assert.equal(textIn(game, "t.csv"), "id,n\nfireball,77\nc,3\n");
});

test("cells stay in the page while their texts and marks change", async (t) => {
  const files = { "t.csv": "id,n\na,1\nb,2\nc,3\n", "rules.spar": 'table T from "t.csv" { n: int }' };
  const { page } = await openWorkbench(t, browser, null, { files });
  const cell = await cellAt(page, 0, 1).elementHandle();
  const looks = () => cell.evaluate((node) => [node.isConnected, node.textContent, node.className]);
  await typeInCell(page, 0, 1, "7");
  await shows(page, "[role=cell].edited", "7");
  assert.deepEqual(await looks(), [true, "7", "numeric edited"]);
  await page.getByLabel("Find rows").fill("c");
  assert.deepEqual(await looks(), [true, "3", "numeric"]);
  assert.deepEqual(await page.getByRole("rowheader").allTextContents(), ["3"]);
});

test("a policy whose name starts with a player's is shown in its seat", async (t) => {
  const rules = `players red, blue
scenario duel {
  choose red { wait => end win }
}
policy reds { prefer wait }`;
  const files = { "rules.spar": rules };
  const { page } = await openWorkbench(t, browser, null, { files, flags: ["--policy", "reds"] });
  assert.equal(await page.locator(".controls").getByLabel("red", { exact: true }).inputValue(), "reds");
});

test("text that could not be sent is sent before saving", async (t) => {
  const { page, game } = await openWorkbench(t, browser, null, { files: { "rules.spar": "const x = 1" } });
  await page.locator(".cm-line", { hasText: "const" }).click();
  await page.route("**/api/text", (route) => route.abort(), { times: 1 });
  await page.keyboard.type("2");
  await page.locator(".banner.offline").waitFor();
  const answered = page.waitForResponse("**/api/save");
  await page.keyboard.press("Control+s");
  await answered;
  assert.equal(textIn(game, "rules.spar"), "const x = 12");
});

test("a loss is stepped through, a number is explained, and play follows an edit", async (t) => {
  const { page } = await openDeck(t);
  await press(page, "Defeat");
  await shows(page, ".waiting", /Paused/);
  await press(page, "Skip ahead");
  await shows(page, ".verdict h2", "Defeat");
  await press(page, "One step back");
  await shows(page, ".waiting", /Paused/);
  await page.locator(".story p", { hasText: "Slime Lord takes 9 damage" }).first().getByRole("button").click();
  await shows(page, ".working > div", /Vulnerable/);
  await screenshot(page, "workbench-explanation");
  await press(page, "Close");

  await press(page, "Menu");
  await page.getByLabel("Played by").selectOption("A person");
  await page.getByLabel("Seed").fill("3");
  await press(page, "Start");
  await page.locator(".piece-card.pickable", { hasText: "Strike" }).click();
  await shows(page, ".story p", "Slime Lord takes 6 damage.");
  await press(page, "Edit");
  await typeInCell(page, 0, DAMAGE, "13");
  await press(page, "Play");
  await shows(page, ".story p", "Slime Lord takes 13 damage.");
  assert.deepEqual([await turnOf(page), (await logOf(page)).length], ["person", 3]);
});

test("the lab sweeps, ranks and tunes, and a tuning becomes a draft", async (t) => {
  const { page, game } = await openDeck(t);
  await cellAt(page, 0, DAMAGE).click();
  await press(page, "Sweep this");
  await press(page, "Run");
  await shows(page, ".lab-report .summary p", /Card\.Strike\.damage=9/);
  await page.locator(".lab-report svg").first().waitFor();
  await screenshot(page, "workbench-sweep");
  const path = page.getByLabel("Parameter, or Table.row.column");
  await press(page, "Impact");
  await path.fill("Crad");
  await press(page, "Run");
  await shows(page, ".lab-status .problem", /did you mean Card/);
  await path.fill("Card.Guard");
  await press(page, "Run");
  await shows(page, ".lab-report .kind", /impact/i);
  await press(page, "Tune");
  await path.fill("Enemy.slime_lord.maxHp");
  await page.getByLabel("Values").fill("120..150");
  await page.getByLabel("Target").fill("win=70%");
  await press(page, "Run");
  await press(page, "Apply as a draft");
  await page.locator(".balance[data-status=done] .headline-change").waitFor();
  assert.ok(Math.abs(parseFloat(await page.locator(".headline-value").textContent()) - 70) <= 1);
  assert.equal(textIn(game, "enemies.json"), original("enemies.json"));
});

test("HTML in a card's name stays text in the grid, the problems, the diff and the game", async (t) => {
  const { page } = await openWorkbench(t, browser, GAME);
  await shows(page, "[role=cell]", SCRIPT);
  await typeInCell(page, 0, 2, IMAGE);
  await shows(page, ".problem", /onerror/);
  await page.keyboard.press("Control+z");
  await shows(page, ".drafts", "All saved");
  await typeInCell(page, 0, 1, `${IMAGE}!`);
  await press(page, "Play");
  await page.locator(".option", { hasText: `${IMAGE}!` }).click();
  await shows(page, ".story p", `› 내기: ${IMAGE}!`);
  await page.locator(".drafts").click();
  await shows(page, ".diff-added", /onerror=alert\(2\)>!/);
  assert.equal(await page.locator("body img, .workbench script, dialog script").count(), 0);
});

test("a workbook is read-only, and only the rows in sight of a long table are drawn", async (t) => {
  const files = {
    "book.xlsx": readFileSync(join(root, "tests/data/formats/skills.xlsx")),
    "long.csv": `id,n\n${Array.from({ length: 10_000 }, (_, row) => `r${row},${row}\n`).join("")}`,
    "rules.spar": `table Long from "long.csv" { n: int }\ntable Book from "book.xlsx" { }`,
  };
  const { page } = await openWorkbench(t, browser, null, { files });
  await cellAt(page, 0, 0).click({ force: true });
  await page.keyboard.press("Control+ArrowDown");
  await shows(page, "[role=cell]", "r9999");
  assert.ok((await page.getByRole("row").count()) < 60);
  await page.getByLabel("Find rows").fill("R777");
  await shows(page, "[role=cell]", "r777");
  assert.equal(await page.getByRole("row").count(), 12);
  await page.locator(".item", { hasText: "Book" }).click();
  await shows(page, ".table-summary .badge", "Read-only workbook");
  await typeInCell(page, 0, 1, "x");
  await shows(page, ".toast", /its own program/);
  await shows(page, ".drafts", "All saved");
});
