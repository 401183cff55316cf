// A game in progress. The types say what each method does.
/** @import * as api from "./api.mjs" */
/** @import { Machine } from "./machine.mjs" */
import { SparError, classOf, toJson, wrong } from "./checks.mjs";
import { Tenant } from "./machine.mjs";
import { about } from "./rules.mjs";

/** By the C interface's numbers, from 1. */
const STATUSES = /** @type {const} */ (["choosing", "paused", "over"]);

/** WebAssembly would wrap it to 32 bits, and take NaN for 0. @param {unknown} option */
function checkIndex(option) {
  if (typeof option === "number" && option === (option | 0)) return option;
  throw wrong("an option", "an index among the options", option);
}

/** @implements {api.Run} */
export class Run {
  #machine;
  #c;
  #tenant;
  /** @type {{ name: string, number: number } | null} The last that was named. Each scenario has its own numbers. */
  #policy = null;

  /** @param {Machine} machine @param {Tenant} tenant */
  constructor(machine, tenant) {
    this.#machine = machine;
    this.#c = machine.c;
    this.#tenant = tenant;
  }

  #enter() {
    return this.#machine.enter(this.#tenant);
  }

  status() {
    return /** @type {api.Status} */ (STATUSES[this.#c.status(this.#enter()) - 1]);
  }

  scenario() {
    return /** @type {string} */ (this.#machine.nameAt(this.#c.scenario(this.#enter())));
  }

  player() {
    return this.#machine.nameAt(this.#c.player_name(this.#enter()));
  }

  optionCount() {
    return this.#c.option_count(this.#enter());
  }

  options() {
    const run = this.#enter();
    return this.#machine.json(run, (out, capacity) => this.#c.options_json(run, out, capacity));
  }

  /** @param {number} option */
  label(option) {
    const run = this.#enter();
    return this.#machine.text(run, (out, capacity) => this.#c.label(run, checkIndex(option), out, capacity));
  }

  /** @param {number | string | { label: string }} given */
  choose(given) {
    const run = this.#enter();
    const option = typeof given === "object" && typeof given?.label === "string" ? given.label : given;
    if (typeof option !== "string") return this.#machine.checked(run, this.#c.choose(run, checkIndex(option)));
    return this.#machine.checked(run, this.#c.choose_label(run, this.#machine.putText("a label", option)));
  }

  /** @param {string} [policy] */
  chooseBy(policy) {
    const run = this.#enter();
    if (policy === undefined) return this.#machine.checked(run, this.#c.choose_by(run, 0));
    if (this.#policy?.name === policy) {
      return this.#machine.checked(run, this.#c.choose_by_number(run, this.#policy.number));
    }
    const option = this.#machine.checked(run, this.#c.choose_by(run, this.#machine.putText("a policy", policy)));
    this.#policy = { name: policy, number: this.#c.last_policy(run) };
    return option;
  }

  resume() {
    const run = this.#enter();
    this.#machine.checked(run, this.#c.resume(run));
  }

  /** @param {(event: api.GameEvent) => void} [listener] */
  events(listener) {
    if (listener !== undefined && typeof listener !== "function") throw wrong("a listener", "a function", listener);
    const run = this.#enter();
    const events = this.#machine.json(run, (out, capacity) => this.#c.events_json(run, out, capacity));
    if (listener) this.#machine.tell(this.#tenant, (index) => listener(events[index]));
    return events;
  }

  /** @param {string} [player] */
  view(player) {
    const seat = player === undefined ? 0 : about.players.indexOf(player) + 1;
    if (player !== undefined && seat === 0) throw wrong("a player", `\`${about.players.join("` or `")}\``, player);
    const run = this.#enter();
    return this.#machine.json(run, (out, capacity) => this.#c.view_json(run, seat, out, capacity));
  }

  /** @param {string} language */
  setLanguage(language) {
    const run = this.#enter();
    this.#machine.checked(run, this.#c.set_language(run, this.#machine.putText("a language", language)));
  }

  read(path = "") {
    const run = this.#enter();
    const place = this.#machine.putText("a path", path);
    return this.#machine.json(run, (out, capacity) => this.#c.read_json(run, place, out, capacity));
  }

  /** @param {string} rule @param {object} [given] */
  call(rule, given = []) {
    const json = toJson("the arguments", given);
    const run = this.#enter();
    const name = this.#machine.putText("a rule", rule);
    const values = this.#machine.putText("the arguments", json);
    return this.#machine.json(run, (out, capacity) => this.#c.call_json(run, name, values, out, capacity));
  }

  position() {
    const run = this.#enter();
    const bytes = this.#machine.answer(run, (out, capacity) => 4 * this.#c.position(run, out, capacity >>> 2));
    return new Int32Array(bytes.slice().buffer);
  }

  outcome() {
    return this.#machine.nameAt(this.#c.outcome(this.#enter()));
  }

  results() {
    const run = this.#enter();
    return this.#machine.json(run, (out, capacity) => this.#c.results_json(run, out, capacity));
  }

  clone() {
    if (this.#tenant.isTelling) throw new SparError("bad_moment", "a listener may only read the state");
    return new Run(this.#machine, new Tenant(this.#machine.park(this.#tenant)));
  }

  snapshot() {
    const run = this.#enter();
    return this.#machine.answer(run, (out, capacity) => this.#c.snapshot(run, out, capacity)).slice();
  }

  /** @param {Uint8Array} snapshot */
  restore(snapshot) {
    if (classOf(snapshot) !== "Uint8Array") throw wrong("a snapshot", "a Uint8Array", snapshot);
    const run = this.#enter();
    this.#machine.checked(run, this.#c.restore(run, this.#machine.putBytes(snapshot), snapshot.length));
    this.#policy = null;
  }

  save() {
    const run = this.#enter();
    return this.#machine.text(run, (out, capacity) => this.#c.save(run, out, capacity));
  }
}
