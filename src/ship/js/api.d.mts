// The module's interface, as far as it is the same for every game.
import type { Events, Language, Metric, Options, Outcome, Params, Paths, Player, Policy } from "./rules.mjs";
import type { Result, Rules, Tone, UsualScenario } from "./rules.mjs";

export type Scenario = keyof Params;
export type Status = "choosing" | "paused" | "over";
/** For a rule to take. No number holds a third, so that is given as "1/3". */
export type Fraction = number | `${number}/${number}`;
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

export interface About {
  readonly name: string;
  /** The default. */
  readonly scenario: UsualScenario;
  readonly players: readonly Player[];
  readonly outcomes: readonly Outcome[];
  readonly languages: readonly Language[];
  readonly scenarios: { readonly [S in Scenario]: AboutScenario<S> };
}

export interface AboutScenario<S extends Scenario = Scenario> {
  readonly parameters: readonly (S extends Scenario ? keyof Params[S] : never)[];
  readonly policies: readonly Policy[];
  readonly rules: readonly (keyof Rules)[];
  /** That any choice can have. */
  readonly mostOptions: number;
  /** The length of `position()`. */
  readonly positionWords: number;
}

export const about: About;

/**
 * Loads the game's WebAssembly: from beside this module, or from `source`. That is a URL, a path in Node, the file's
 * bytes, a `Response` or a `WebAssembly.Module`, or a promise of one.
 */
export function loadGame(source?: string | object): Promise<Game>;

export type ErrorCode = "bad_argument" | "bad_moment" | "fault" | "bad_snapshot" | "bad_replay" | "limit" | "bad_wasm";

/** What the module throws. The run is as it was before the call. */
export class SparError extends Error {
  constructor(code: ErrorCode, message: string, options?: { cause?: unknown });
  readonly code: ErrorCode;
}

export interface LanguageOptions {
  /** Of texts and views. The default is the first of `about.languages`. */
  language?: Language | undefined;
}

export interface LoadOptions extends LanguageOptions {
  /** Without it, a game runs through each `pause` of its rules. */
  stopAtPauses?: boolean | undefined;
}

export interface StartOptions<S extends Scenario = UsualScenario> extends LoadOptions {
  scenario?: S | undefined;
  /** From 0 to 2^53 - 1. The default is 1. */
  seed?: number | undefined;
  /** Which of the seed's runs, as `spar sim` counts them. The default is 1. */
  run?: number | undefined;
  params?: Params[S] | undefined;
}

export interface Game {
  start<S extends Scenario = UsualScenario>(options?: StartOptions<S>): Run;
  /** A new run, where the replay ends. */
  load(replay: string, options?: LoadOptions): Run;
  /** A new run, where the snapshot was taken. */
  restore(snapshot: Uint8Array, options?: LanguageOptions): Run;
  /** Reads the tables and the default scenario's parameters, with no run. */
  read<P extends keyof Paths>(path: P, options?: LanguageOptions): Paths[P];
  read(path: string, options?: LanguageOptions): Value;
}

/** A game in progress. It needs no closing. */
export interface Run {
  status(): Status;
  scenario(): Scenario;
  /** Who is to choose. Null anywhere but at a choice. */
  player(): Player | null;
  optionCount(): number;
  options(): Option[];
  label(option: number): string;

  /** Takes an option, or its index or its label, and goes on to the next stop. Gives its index. */
  choose(option: number | string | Option): number;
  /** Likewise, as a policy or the game's default policy would. */
  chooseBy(policy?: Policy): number;
  /** Goes on from a pause. */
  resume(): void;

  /**
   * What happened since the stop before this one: nothing, after a restore or a load. `listener` gets each event, and
   * may `read` the state as it was then.
   */
  events(listener?: (event: GameEvent) => void): GameEvent[];
  /** The screen for a player, or for whoever is to choose. */
  view(player?: Player): View;
  setLanguage(language: Language): void;

  /** A path such as `hero.hp`, `enemies[0]` or `Card.Strike.cost`. With none, every variable. */
  read<P extends keyof Paths = "">(path?: P): Paths[P];
  read(path: string): Value;
  /** Works out a rule that changes nothing and rolls no dice. Its arguments are an array, or an object by name. */
  call<R extends keyof Rules>(rule: R, ...given: ArgumentsOf<Rules[R]["arguments"]>): Rules[R]["result"];
  /** The state as words, for a learner to observe. */
  position(): Int32Array;

  /** Null until the game is over. */
  outcome(): Outcome | null;
  results(): Results;

  /** A second run at the same stop, with the same events and language. */
  clone(): Run;
  /** It is quick, and fits only these very rules. */
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
  /** A replay, which is the text to keep. Every export and `spar` itself read it. */
  save(): string;
}

export type ArgumentsOf<A> = undefined extends A ? [given?: A] : [given: A];

export type Option = { [N in keyof Options]: { label: string; name: N; arguments: Options[N] } }[keyof Options];

export type GameEvent =
  | { kind: "chosen"; player: Player; label: string }
  | { kind: "said"; text: string; tone: Tone }
  | { [N in keyof Events]: { kind: "emitted"; name: N; fields: Events[N] } }[keyof Events];

export interface Results {
  /** This, `worths` and `result` are null until the game is over. */
  outcome: Outcome | null;
  worths: { [P in Player]: number } | null;
  decisions: number;
  pauses: number;
  /** Those of the scenario. A ratio is null while its divisor is 0. */
  metrics: { [M in Metric]?: number | null };
  result: Result | null;
}

export interface View {
  widgets: Widget[];
  /** One for each option, in order. */
  offers: Offer[];
}

export interface Gauge {
  value: number;
  low: number;
  high: number;
}

export type Widget = {
  tone: Tone;
  text: string;
  detail: string;
  image: string;
  /** Equal in the widgets and arguments that show the same thing, and empty if it shows none. */
  subject: string;
  children: Widget[];
} & (
  | { kind: "row" | "column" | "panel" | "card" | "line" | "badge" | "stat" }
  | { kind: "bar"; gauge: Gauge }
  | { kind: "grid"; x: Gauge; y: Gauge }
  | { kind: "token"; gauge: Gauge; x: Gauge; y: Gauge }
);

export interface Offer {
  label: string;
  name: keyof Options;
  text: string;
  tone: Tone;
  arguments: { text: string; subject: string }[];
  preview: Widget[];
}
