// The figures of the balance panel, before and after.
import { type Catalogue, titleOf } from "../player/match";
import { outcomeTitle } from "../player/words";
import { unitOf } from "../report/parts/figures";
import { type Content, element, muted } from "../ui/dom";
import { AMOUNT_CHANGE, decimal, type Estimate, RATE_CHANGE } from "../ui/format";
import { badge } from "../ui/layout";
import type { Figure } from "./data";
import { language, say } from "./words";

function margin(figure: Figure, { low, high }: Pick<Estimate, "low" | "high">, value: number | null): string {
  if (value === null || low === null || high === null) return "";
  return `± ${decimal(Math.max(high - value, value - low) * (figure.kind === "rate" ? 100 : 1))}`;
}

export function figureTitle(name: string, catalogue: Catalogue | null): string {
  const outcome = catalogue?.outcomes.find((each) => each.name === name);
  return outcome ? outcomeTitle(outcome, language) : name;
}

function changeBadge(figure: Figure): Content {
  const { change, kind } = figure;
  if (!change || change.difference === null) return null;
  if (change.changed_runs === 0) return badge(say("no difference"), "neutral");
  const { difference, significant } = change;
  const amount =
    kind === "rate" ? say("{change} points", { change: RATE_CHANGE.bare(difference) }) : AMOUNT_CHANGE.bare(difference);
  const way = difference > 0 ? "higher" : "lower";
  const verdict = significant ? "" : ` · ${say("cannot tell")}`;
  return [badge(amount, significant ? way : "neutral"), muted(` ${margin(figure, change, difference)}${verdict}`)];
}

/** The scale follows the values and not their intervals, which can then be seen to tighten. */
function intervals(figure: Figure): HTMLElement {
  const { before, after } = figure;
  const sides: [string, Estimate][] = before
    ? [
        [say("Before"), before],
        [say("After"), after],
      ]
    : [[say("Now"), after]];
  const values = sides.map(([, { value }]) => value ?? 0);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const reach = Math.max(0.8 * (most - least), 0.015 * (figure.kind === "rate" ? 1 : Math.abs(most) || 1));
  const along = (value: number | null) =>
    Math.min(1, Math.max(0, 0.5 + ((value ?? 0) - (least + most) / 2) / (2 * reach)));
  const line = ([name, { value, low, high }]: [string, Estimate]) => {
    const track = element("div", "interval", element("div", "interval-span"), element("div", "interval-dot"));
    for (const [part, each] of Object.entries({ value, low, high }))
      track.style.setProperty(`--${part}`, String(along(each)));
    return element("div", "interval-line", muted(name), track, element("span", {}, unitOf(figure.kind).value(value)));
  };
  return element("div", "intervals", sides.map(line));
}

/** It is the first player's. */
function winTitle(catalogue: Catalogue | null): string {
  const [first, second] = catalogue?.players ?? [];
  return first && second ? `${say("Win rate")} · ${titleOf(first, language)}` : say("Win rate");
}

export function headline(figure: Figure, catalogue: Catalogue | null): Content {
  const { name, after } = figure;
  return [
    element("h3", {}, name === "win" ? winTitle(catalogue) : figureTitle(name, catalogue)),
    element(
      "div",
      "headline",
      element("span", "headline-value", unitOf(figure.kind).value(after.value)),
      element("span", "headline-margin muted", margin(figure, after, after.value)),
    ),
    figure.change && element("div", "headline-change", changeBadge(figure)),
    intervals(figure),
  ];
}

export function figureTable(figures: readonly Figure[], catalogue: Catalogue | null): Content {
  const isCompared = figures.some(({ before }) => before);
  const amount = (figure: Figure, estimate: Estimate | null) =>
    element(
      "td",
      {},
      unitOf(figure.kind).value(estimate?.value),
      estimate && muted(margin(figure, estimate, estimate.value)),
    );
  const changeCell = (figure: Figure) => {
    const { change, kind } = figure;
    const text = (kind === "rate" ? RATE_CHANGE : AMOUNT_CHANGE).bare(change?.difference);
    return element(
      "td",
      change?.significant ? "significant" : "muted",
      text,
      change && muted(margin(figure, change, change.difference)),
    );
  };
  const row = (figure: Figure) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, figure.kind === "rate" ? figureTitle(figure.name, catalogue) : figure.name),
      isCompared && amount(figure, figure.before),
      amount(figure, figure.after),
      isCompared && changeCell(figure),
    );
  const seen = figures.filter(({ kind, before, after }) => kind !== "rate" || before?.value || after.value);
  const headers = isCompared ? ["", say("Before"), say("After"), say("Change")] : ["", say("Now")];
  const head = element(
    "thead",
    {},
    element(
      "tr",
      {},
      headers.map((name) => element("th", {}, name)),
    ),
  );
  return seen.length > 0 && element("table", "figures", head, element("tbody", {}, seen.map(row)));
}
