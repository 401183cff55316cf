// The sliders of the parameters, and the conditions that the game is measured under.
import { scenarioNamed, titleOf } from "../player/match";
import { chooser } from "../ui/controls";
import { code, type Content, element, replaceContent } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { note } from "../ui/layout";
import { type Bench, whenChanged } from "./bench";
import type { ChoiceParameter, NumberParameter, State } from "./data";
import { Slider } from "./slider";
import { language, say } from "./words";

const pathOf = (setting: string) => setting.slice(0, setting.indexOf("="));

/** For each player: the policy that `--policy` would give them. */
export function policiesOf({ catalogue, focus }: State): string[] {
  const forAll = focus.policies.filter((each) => !each.includes("=")).at(-1);
  const usual = forAll ?? (catalogue && scenarioNamed(catalogue, focus.scenario)?.policy) ?? "random";
  const own = (player: string) => focus.policies.filter((each) => each.startsWith(`${player}=`)).at(-1);
  return catalogue?.players.map(({ name }) => own(name)?.slice(name.length + 1) ?? usual) ?? [];
}

export class Controls {
  readonly element = element("div", "controls");
  readonly #bench: Bench;
  readonly #sliders = new Map<string, Slider>();

  constructor(bench: Bench) {
    this.#bench = bench;
    const rebuild = whenChanged(() => this.#build());
    const show = () => {
      const { catalogue, focus, parameters } = bench.state;
      const slid = new Set(this.#numbers(false).map(({ path }) => path));
      const shapes = parameters.map((each) => ("choices" in each ? each : [each.path, each.editable]));
      rebuild([
        catalogue,
        shapes,
        focus.scenario,
        focus.policies,
        focus.settings.filter((each) => !slid.has(pathOf(each))),
      ]);
      // The answer to an earlier part of a drag would pull the slider back.
      if (bench.isWaitingTo("slide") || bench.isWaitingTo("focus set")) return;
      for (const parameter of [...this.#numbers(true), ...this.#numbers(false)]) {
        const set = this.#setting(parameter.path);
        const value = set === undefined ? parameter.value : parseFloat(set) / (set.endsWith("%") ? 100 : 1);
        this.#sliders.get(parameter.path)?.show({ ...parameter, value });
      }
    };
    bench.on("state", show);
    bench.on("refusal", show);
  }

  #setting(path: string): string | undefined {
    const given = this.#bench.state.focus.settings.filter((each) => pathOf(each) === path);
    return given.at(-1)?.slice(path.length + 1);
  }

  /** One that a setting overrides cannot be edited, for the edit would do nothing. */
  #numbers(areEditable: boolean): NumberParameter[] {
    const numbers = this.#bench.state.parameters.filter((each) => "whole" in each);
    return numbers.filter(({ editable, path }) => areEditable === (editable && this.#setting(path) === undefined));
  }

  /** With no value, the setting goes. */
  #set(path: string, value?: string): void {
    this.#bench.refocus(`set ${path}`, ({ focus }) => {
      const others = focus.settings.filter((each) => pathOf(each) !== path);
      return { settings: value === undefined ? others : [...others, `${path}=${value}`] };
    });
  }

  #slider({ path }: NumberParameter, isEdit: boolean): HTMLElement {
    const bench = this.#bench;
    const slider = new Slider(path, (value, gesture) => {
      if (isEdit) bench.soon(`slide ${path} ${gesture}`, 0, () => bench.send("parameter", { path, value, gesture }));
      else this.#set(path, value);
    });
    this.#sliders.set(path, slider);
    return slider.element;
  }

  #choice({ path, value, choices }: ChoiceParameter): HTMLElement {
    const choose = (index: number) => this.#set(path, choices[index] === value ? undefined : choices[index]);
    return chooser(path, choices, choices.indexOf(this.#setting(path) ?? value), choose);
  }

  #seating(): Content {
    const { state } = this.#bench;
    if (!state.catalogue?.scenario) return null;
    const { scenarios, players } = state.catalogue;
    const seats = policiesOf(state);
    const names = [...new Set([...(scenarioNamed(state.catalogue, state.focus.scenario)?.policies ?? []), ...seats])];
    const turnTo = (index: number) =>
      this.#bench.refocus("scenario", () => ({ scenario: scenarios[index]?.name ?? "", policies: [], settings: [] }));
    const seat = (taken: number, policy: number) =>
      this.#bench.refocus(`seat ${taken}`, (now) => {
        const policies = policiesOf(now).map((old, at) => (at === taken ? (names[policy] ?? old) : old));
        return { policies: policies.map((each, at) => (players.length > 1 ? `${players[at]?.name}=${each}` : each)) };
      });
    const current = scenarios.findIndex(({ name }) => name === state.focus.scenario);
    return [
      chooser(
        say("Scenario"),
        scenarios.map((each) => titleOf(each, language)),
        current,
        turnTo,
      ),
      players.map((player, at) => {
        const label = players.length > 1 ? titleOf(player, language) : say("Policy");
        return chooser(label, names, names.indexOf(seats[at] ?? ""), (policy) => seat(at, policy));
      }),
    ];
  }

  #build(): void {
    const { parameters, focus } = this.#bench.state;
    this.#sliders.clear();
    const edits = this.#numbers(true).map((each) => this.#slider(each, true));
    const others = focus.settings.filter((each) => !parameters.some(({ path }) => path === pathOf(each)));
    const removable = (setting: string) =>
      element(
        "div",
        "setting",
        code(setting),
        iconButton("close", say("Remove"), () => this.#set(pathOf(setting))),
      );
    replaceContent(this.element, [
      edits.length > 0 && element("div", "panel-part", element("h3", {}, say("Parameters")), edits),
      element(
        "div",
        "panel-part",
        element("h3", {}, say("Conditions")),
        this.#seating(),
        parameters.filter((each) => "choices" in each).map((each) => this.#choice(each)),
        this.#numbers(false).map((each) => this.#slider(each, false)),
        others.map(removable),
        note(say("These apply before and after, and are not saved.")),
      ),
    ]);
  }
}
