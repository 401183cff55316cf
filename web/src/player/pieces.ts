// How each kind of widget looks. A piece outlasts a frame, so that its changes can move.
import { element } from "../ui/dom";
import { figure, sigil } from "./emblems";
import type { Gauge, Widget } from "./match";
import { pop } from "./motion";

/** Cards, badges or stats in a run. */
export type Run = Omit<Widget, "kind"> & { kind: "cards" | "badges" | "stats" };
export type Shown = Widget | Run;

export interface Setting {
  picture(name: string): string | undefined;
  /** False where the frame does not follow on from the last. */
  moves: boolean;
  parent?: Shown;
}

export interface Piece {
  element: HTMLElement;
  /** Where its children go. */
  inside?: HTMLElement;
  update(widget: Shown, setting: Setting): void;
}

function write(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === "";
}

function share({ value, low, high }: Gauge): number {
  return high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0;
}

/** Holds a picture, or else a drawing. */
function artwork(className: string, draw: (name: string) => Element) {
  const holder = element("div", className);
  let shown: string | undefined;
  const update = (address: string | undefined, name: string | undefined) => {
    if (shown === `${address} ${name}`) return;
    shown = `${address} ${name}`;
    const drawInstead = () => {
      holder.replaceChildren(...(name === undefined ? [] : [draw(name)]));
      holder.hidden = name === undefined;
    };
    drawInstead();
    if (!address) return;
    const image = element("img", { src: address, draggable: "false" });
    image.alt = "";
    image.addEventListener("error", drawInstead);
    holder.replaceChildren(image);
    holder.hidden = false;
  };
  return { holder, update };
}

function gaugeTrack() {
  const track = element("div", "gauge", element("div", "gauge-trail"), element("div", "gauge-fill"));
  let last: Gauge | undefined;
  const update = (gauge: Gauge, over: HTMLElement, moves: boolean) => {
    track.style.setProperty("--share", String(share(gauge)));
    // With another maximum, it is most likely someone else's.
    if (moves && last && last.high === gauge.high && last.value !== gauge.value) pop(over, gauge.value - last.value);
    last = gauge;
  };
  return { track, update };
}

function toneByFullness(gauge: Gauge): string {
  if (share(gauge) > 0.5) return "good";
  return share(gauge) > 0.25 ? "warning" : "danger";
}

function bar(): Piece {
  const [label, amount, gauge] = [element("span", "bar-label"), element("span", "bar-amount"), gaugeTrack()];
  const whole = element("div", { role: "meter" }, element("div", "bar-words", label, amount), gauge.track);
  return {
    element: whole,
    update(widget, { moves }) {
      if (widget.kind !== "bar") return;
      const { value, low, high } = widget.gauge;
      write(label, widget.text);
      write(amount, `${value} / ${high}`);
      const read = { valuenow: value, valuemin: low, valuemax: high, label: widget.text || `${value} / ${high}` };
      for (const [name, each] of Object.entries(read)) whole.setAttribute(`aria-${name}`, String(each));
      whole.dataset.tone = widget.tone === "plain" ? toneByFullness(widget.gauge) : widget.tone;
      gauge.update(widget.gauge, whole, moves);
    },
  };
}

const MOST_ROOMY_PANELS = 2;

/** Someone with a bar, who stands beside others and has room, gets a figure. */
function isCharacter({ children, subject }: Shown, parent: Shown | undefined): boolean {
  const panels = parent?.children.filter(({ kind }) => kind === "panel").length ?? 0;
  const hasPlace = parent?.kind === "row" || (subject !== "" && panels <= MOST_ROOMY_PANELS);
  return hasPlace && children.some(({ kind }) => kind === "bar");
}

function panel(): Piece {
  const [title, corner, inside] = [element("h3"), element("span", "corner"), element("div", "inside")];
  const portrait = artwork("portrait", figure);
  const heading = element("div", "panel-heading", title, corner);
  const whole = element("div", {}, portrait.holder, element("div", "plate", heading, inside));
  return {
    element: whole,
    inside,
    update(widget, { picture, parent }) {
      write(title, widget.text);
      write(corner, widget.detail);
      const bars = widget.children.flatMap((child) => (child.kind === "bar" ? child.gauge : []));
      const name = `${widget.subject} ${widget.subject ? "" : widget.tone} ${bars[0]?.high}`;
      portrait.update(picture(widget.image), isCharacter(widget, parent) ? name : undefined);
      whole.classList.toggle("character", !portrait.holder.hidden);
      whole.classList.toggle("spent", bars.length > 0 && bars.every((gauge) => share(gauge) === 0));
    },
  };
}

function card(): Piece {
  const [title, corner, inside] = [element("h3"), element("span", "corner"), element("div", "inside")];
  const art = artwork("art", sigil);
  return {
    element: element("div", {}, art.holder, corner, title, inside),
    inside,
    update(widget, { picture }) {
      write(title, widget.text);
      write(corner, widget.detail);
      art.update(picture(widget.image), widget.subject || widget.text);
    },
  };
}

const cellsAlong = ({ low, high }: Gauge) => Math.max(1, high - low + 1);

function grid(): Piece {
  const [title, inside] = [element("h3"), element("div", "field")];
  return {
    element: element("div", {}, title, inside),
    inside,
    update(widget) {
      if (widget.kind !== "grid") return;
      const [across, down] = [cellsAlong(widget.x), cellsAlong(widget.y)];
      const mostRuled = 24;
      const isRuled = across <= mostRuled && down <= mostRuled;
      write(title, widget.text);
      inside.style.setProperty("--across", String(isRuled ? across : 12));
      inside.style.setProperty("--down", String(isRuled ? down : 8));
      inside.style.setProperty("--shape", String(isRuled ? across / down : Math.min(1.6, Math.max(1, across / down))));
      inside.classList.toggle("ruled", isRuled);
    },
  };
}

/** How many of the tokens before this one share its cell. Scenery lies under them all. */
function earlierInCell(token: Extract<Widget, { kind: "token" }>, parent?: Shown): number {
  const before = parent?.children.slice(0, parent.children.indexOf(token)) ?? [];
  const shares = (other: Shown) =>
    other.kind === "token" &&
    other.tone !== "muted" &&
    other.x.value === token.x.value &&
    other.y.value === token.y.value;
  return token.tone === "muted" ? 0 : before.filter(shares).length;
}

function token(): Piece {
  const [mark, gauge] = [element("div", "token-mark"), gaugeTrack()];
  const whole = element("div", {}, mark, gauge.track);
  return {
    element: whole,
    update(widget, { parent, moves }) {
      if (widget.kind !== "token") return;
      write(mark, widget.detail || ([...widget.text][0] ?? "•"));
      whole.title = widget.gauge.high > 0 ? `${widget.text} ${widget.gauge.value} / ${widget.gauge.high}` : widget.text;
      for (const axis of ["x", "y"] as const) {
        const range = parent?.kind === "grid" ? parent[axis] : widget[axis];
        const cell = Math.min(range.high, Math.max(range.low, widget[axis].value)) - range.low;
        whole.style.setProperty(`--${axis}`, String((cell + 0.5) / cellsAlong(range)));
      }
      whole.classList.toggle("scenery", widget.tone === "muted");
      whole.style.setProperty("--crowd", String(earlierInCell(widget, parent)));
      gauge.track.hidden = widget.gauge.high <= 0;
      gauge.update(widget.gauge, whole, moves);
    },
  };
}

function stat(): Piece {
  const [label, value] = [element("span", "stat-label"), element("span", "stat-value")];
  return {
    element: element("div", {}, label, " ", value),
    update(widget) {
      write(label, widget.text);
      write(value, widget.detail);
    },
  };
}

function words(): Piece {
  const whole = element("div");
  return { element: whole, update: ({ text }) => write(whole, text) };
}

function holder(): Piece {
  const whole = element("div");
  return {
    element: whole,
    inside: whole,
    update: ({ children }) => whole.style.setProperty("--count", String(children.length)),
  };
}

export const PIECES: Record<Shown["kind"], () => Piece> = {
  row: holder,
  column: holder,
  cards: holder,
  badges: holder,
  stats: holder,
  line: words,
  badge: words,
  panel,
  card,
  grid,
  token,
  stat,
  bar,
};
