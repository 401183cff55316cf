// Each part of the interface, used rightly.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NAME, about, deck, finish, folder, game, out, outputOf, root, scratch, spar } from "./support.mjs";

test("`about` describes the game, and cannot be changed", () => {
  const { name, scenario, players, outcomes, languages } = about;
  assert.deepEqual([name, scenario, players, languages], [NAME, "duel", ["left", "right"], ["en", "ko"]]);
  assert.deepEqual(outcomes, ["win", "loss", "unfinished"]);
  const { parameters, policies, rules, mostOptions, positionWords } = about.scenarios.duel;
  assert.ok(parameters.includes("stake") && rules.includes("share"));
  assert.deepEqual([policies, mostOptions, positionWords], [["random"], 5, game.start().position().length]);
  assert.throws(() => about.players.pop(), TypeError);
});

test("a run offers options, and takes one by index or by label", () => {
  const run = game.start();
  assert.deepEqual([run.status(), run.player(), run.outcome(), run.optionCount()], ["choosing", "left", null, 5]);
  assert.deepEqual(run.options()[0], { label: "use(sword)", name: "use", arguments: { item: "sword" } });
  assert.deepEqual([run.label(4), run.choose("use(검)"), run.choose(0)], ["blunder", 3, 0]);
  assert.deepEqual(run.events().slice(0, 2), [
    { kind: "chosen", player: "left", label: "use(sword)" },
    { kind: "emitted", name: "hit", fields: { target: "Unit#2", amount: 3 } },
  ]);
  finish(run);
  assert.deepEqual([run.status(), run.player(), run.outcome(), run.options()], ["over", null, "win", []]);
});

test("parameters reach the rules, and results come back", () => {
  const run = game.start({ params: { stake: 3, luck: 0.25, gear: [{ item: "검" }, { item: "sword", level: 4 }] } });
  assert.deepEqual(run.read("kit[1]"), { item: "sword", level: 4, spare: null });
  assert.deepEqual([run.read("luck"), run.read("kit[0].level"), run.results().result], [0.25, 1, null]);
  const { decisions, ...rest } = finish(run).results();
  const worths = { left: 1, right: 0 };
  assert.deepEqual(rest, { outcome: "win", worths, pauses: decisions, metrics: { swings: decisions }, result: 21 });
});

test("a run stops at pauses if it is asked to, also after a load", () => {
  const run = game.start({ stopAtPauses: true });
  run.choose(0);
  assert.deepEqual([run.status(), run.player(), run.optionCount()], ["paused", null, 0]);
  assert.equal(game.load(run.save(), { stopAtPauses: true }).status(), "paused");
  assert.equal(game.load(run.save()).status(), "choosing");
  run.resume();
  assert.equal(run.status(), "choosing");
});

test("a listener reads the state as it was at each event", () => {
  const run = game.start();
  run.choose(0);
  const heard = [];
  const events = run.events((event) => heard.push([event, run.read("foe.hp")]));
  const health = [30, 30, 27, 27, 27 - events[3].fields.amount];
  assert.deepEqual(heard, events.map((event, index) => [event, health[index]]));
  assert.equal(run.read("foe.hp"), health[4]);
});

test("texts follow the run's language", () => {
  const run = game.start({ language: "ko" });
  assert.deepEqual(run.events(), [{ kind: "said", text: "결투가 시작된다.", tone: "accent" }]);
  assert.equal(game.start().events()[0].text, "The duel begins.");
  run.setLanguage("en");
  assert.equal(run.events()[0].text, "The duel begins.");
});

test("the view has widgets, and an offer for each option", () => {
  const run = game.start();
  const { widgets, offers } = run.view(run.player());
  assert.deepEqual(widgets[1].children[0].gauge, { value: 30, low: 0, high: 30 });
  assert.deepEqual(offers.map((offer) => offer.label), run.options().map((option) => option.label));
});

test("a player is not shown another's options", () => {
  const run = game.start();
  const waiting = run.view(run.player() === "left" ? "right" : "left");
  assert.ok(waiting.widgets.length > 0);
  assert.deepEqual(waiting.offers, []);
});

test("an option can be given back to choose it", () => {
  const run = game.start();
  assert.equal(run.choose(run.options()[1]), 1);
});

test("the state and the tables can be read, and the tables with no run", () => {
  const run = game.start();
  assert.deepEqual(run.read().hero, { id: "Unit#1", hp: 10, mood: "class", traits: {} });
  assert.deepEqual(game.read("Item")[0], { id: "sword", power: 3, note: "Sharp." });
  const before = run.position();
  run.choose(0);
  assert.ok(before instanceof Int32Array && before.includes(30));
  assert.ok(!run.position().includes(30) && run.position().includes(run.read("foe.hp")));
});

test("a rule takes its arguments in order or by name", () => {
  const run = game.start();
  assert.deepEqual([run.call("share", [1]), run.call("share", { whole: 4, part: 1 })], [1 / 3, 0.25]);
});

test("the stack has room for rules that go deep with large lists", () => {
  let expected = 0;
  for (let depth = 1; depth <= 95; depth++) expected += (depth + expected + 1) % 2;
  assert.equal(game.start().call("pile", [95]), expected);
});

test("texts may be larger than the buffer that the module starts with", () => {
  const run = finish(game.start({ scenario: 'wait "here"', params: { turns: 4000 } }));
  const replay = run.save();
  assert.ok(replay.length > 2 * 65536);
  assert.equal(game.load(replay + " ".repeat(1_000_000)).results().decisions, 4000);
});

test("`spar replay` reads a save, with the largest seed", () => {
  const run = finish(game.start({ seed: Number.MAX_SAFE_INTEGER, run: 2 ** 33, params: { stake: 2 } }));
  const file = join(scratch, "save.json");
  writeFileSync(file, run.save());
  const { seed, run: number } = JSON.parse(run.save());
  assert.deepEqual([seed, number], [Number.MAX_SAFE_INTEGER, 2 ** 33]);
  const replayed = JSON.parse(outputOf(spar(["replay", folder, file, "--json"])));
  assert.deepEqual([replayed.outcome, replayed.result], ["win", 14]);
});

test("a policy wins the fights that it wins in `spar sim`", () => {
  let wins = 0;
  for (let number = 1; number <= 500; number++) {
    const run = deck.start({ seed: 5, run: number });
    while (run.outcome() === null) run.chooseBy("greedy");
    if (run.outcome() === "win") wins++;
  }
  const words = "--runs 500 --seed 5 --policy greedy --backend vm --json".split(" ");
  assert.equal(wins, JSON.parse(outputOf(spar(["sim", join(root, "games/deck"), ...words]))).outcomes.win.count);
});

test("a policy is that of the scenario that the run is now in", () => {
  const campaign = deck.start({ scenario: "campaign" }).snapshot();
  const run = deck.start();
  run.chooseBy("greedy");
  run.restore(campaign);
  assert.throws(() => run.chooseBy("greedy"), { code: "bad_argument", message: /no policy is called `greedy`/ });
});

test("the example plays a fight", () => {
  cpSync(join(root, "examples/js/play.mjs"), join(out, "play.mjs"));
  const printed = outputOf(spawnSync(process.execPath, [join(out, "play.mjs")], { encoding: "utf8" }));
  assert.match(printed, /^You can play\(.*end_turn\.\n(.+\n){5,}A win, with \d+ HP left\.\n$/);
});
