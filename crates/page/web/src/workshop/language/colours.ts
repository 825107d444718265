import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Analyse } from "./analyse";

/** Colours are asked for this many characters beyond what is in view, which is all of most brains. */
const MARGIN = 30_000;
/** Each question carries the whole text, so a long one waits longer for a pause in the typing. */
const CHARACTERS_A_MILLISECOND = 2000;
const LEAST_MILLISECONDS = 20;

const THEME = EditorView.theme({
  ".cm-is-comment": { color: "#8b94aa" },
  ".cm-is-statement": { color: "#d0a8ff" },
  ".cm-is-literal, .cm-is-option, .cm-is-type": { color: "#ffb380" },
  ".cm-is-title": { color: "#ffc53d", fontWeight: "bold" },
  ".cm-is-sense, .cm-is-field, .cm-is-setting, .cm-is-function, .cm-is-query, .cm-is-message, .cm-is-event": {
    color: "#8fd0ff",
  },
  ".cm-is-action": { color: "#8ee6a3" },
});

const recolour = StateEffect.define<DecorationSet>();

/** Until the next answer comes, the last colours move with the text. */
export const colourField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) =>
    effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

class Colourer {
  private timer: number | undefined;
  private asked = { from: 0, to: 0 };
  private isOpen = true;

  constructor(
    private readonly view: EditorView,
    private readonly analyse: Analyse,
  ) {
    this.askIn(0);
  }

  update({ docChanged, state, view }: ViewUpdate): void {
    const hasScrolledAway = view.viewport.from < this.asked.from || view.viewport.to > this.asked.to;
    if (docChanged || hasScrolledAway)
      this.askIn(LEAST_MILLISECONDS + state.doc.length / CHARACTERS_A_MILLISECOND);
  }

  destroy(): void {
    this.isOpen = false;
    clearTimeout(this.timer);
  }

  private askIn(milliseconds: number): void {
    clearTimeout(this.timer);
    const { from, to } = this.view.viewport;
    this.asked = { from: Math.max(0, from - MARGIN), to: to + MARGIN };
    this.timer = setTimeout(() => this.ask(), milliseconds);
  }

  private async ask(): Promise<void> {
    const { doc } = this.view.state;
    const answer = await this.analyse(doc.toString(), { type: "colours", ...this.asked });
    if (answer?.type !== "colours" || !this.isOpen || doc !== this.view.state.doc) return;
    const marks = answer.colours.map(({ from, to, kind }) =>
      Decoration.mark({ class: `cm-is-${kind}`, kind }).range(from, to),
    );
    this.view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
  }
}

/** Colours each word by what the engine takes it for. */
export function colours(analyse: Analyse): Extension {
  return [THEME, colourField, ViewPlugin.define((view) => new Colourer(view, analyse))];
}
