import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  type KeyBinding,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Explanation } from "../generated/brain";
import type { Mark } from "../generated/workshop";
import { isTouch } from "../input/touch";
import type { Analyse } from "./language/analyse";
import { colours } from "./language/colours";
import { completion } from "./language/completion";
import { indentation } from "./language/indentation";
import { meanings } from "./language/meanings";
import { lineMarks, markLines } from "./line-marks";

// This is loaded on demand, since most visits edit nothing.

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12.5px", background: "rgb(0 0 0 / 0.3)" },
    ".cm-scroller": { fontFamily: "var(--mono)" },
    ".cm-gutters": { background: "none", border: "none" },
    ".cm-line": { paddingLeft: "calc(4px + 3ch)", textIndent: "-3ch" },
    ".cm-activeLine": { background: "var(--raised)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { minWidth: "0", maxWidth: "min(700px, 90vw)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { lineHeight: isTouch() ? "44px" : "1.2" },
  },
  { dark: true },
);

const WITH_HISTORY = { history: historyField };

/** The undo history, the cursor and the view of each draft, from when its editor was last closed. */
const CLOSED = new Map<string, { state: unknown; scroll: StateEffect<unknown> }>();

export interface EditorHooks {
  /** Tells the brain from every other that can be edited. */
  id: string;
  onChange(text: string): void;
  check(text: string): Promise<Mark[]>;
  apply(): void;
  save(): void;
}

export class CodeEditor {
  private readonly view: EditorView;
  private readonly id: string | undefined;
  private isReplacing = false;

  /** `hooks` gives the latest ones, or none for a text that can only be read. */
  constructor(
    host: HTMLElement,
    text: string,
    private readonly analyse: Analyse,
    private readonly hooks: () => EditorHooks | undefined,
  ) {
    this.id = hooks()?.id;
    const extensions = [
      THEME,
      lineNumbers(),
      lineMarks(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      EditorView.lineWrapping,
      colours(analyse),
      meanings(analyse),
      keymap.of([command("Mod-Enter", () => hooks()?.apply()), command("Mod-s", () => hooks()?.save())]),
      this.id ? this.editing() : EditorState.readOnly.of(true),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      keymap.of([command("Escape", () => this.view.contentDOM.blur())]),
      EditorView.contentAttributes.of({ "aria-label": "Brain" }),
    ];
    const closed = this.id ? CLOSED.get(this.id) : undefined;
    const state = closed
      ? EditorState.fromJSON(closed.state, { extensions }, WITH_HISTORY)
      : EditorState.create({ doc: text, extensions });
    // In a shadow root the editor's styles need no inline style sheet, which the page's content policy forbids.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ state, root, parent: root, scrollTo: closed?.scroll });
    this.replace(text);
  }

  private editing(): Extension {
    return [
      completion(this.analyse),
      indentation(),
      linter(({ state }) => this.diagnose(state), { delay: 250 }),
      keymap.of([indentWithTab]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !this.isReplacing) this.hooks()?.onChange(state.doc.toString());
      }),
    ];
  }

  private async diagnose({ doc }: EditorState): Promise<Diagnostic[]> {
    const findings = (await this.hooks()?.check(doc.toString())) ?? [];
    return findings.map(({ from, to, message, is_error: isError, fixes }) => ({
      from: Math.min(from, doc.length),
      to: Math.min(to, doc.length),
      message,
      severity: isError ? "error" : "warning",
      actions: fixes.map(({ title, changes }) => ({
        name: title,
        // A fix fits only the text that was checked.
        apply: (view) => {
          if (view.state.doc.eq(doc)) view.dispatch({ changes, annotations: isolateHistory.of("full") });
        },
      })),
    }));
  }

  /** Changes only the part that differs, so that the cursor and the view stay put. It is one step to undo. */
  replace(text: string): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    let from = 0;
    while (old[from] === text[from]) from += 1;
    let kept = 0;
    while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept))
      kept += 1;
    this.isReplacing = true;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: isolateHistory.of("full"),
    });
    this.isReplacing = false;
  }

  /** Marks each line with what became of its rule or its node. */
  showThink(think: Explanation | undefined): void {
    markLines(this.view, think);
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  destroy(): void {
    if (this.id) {
      CLOSED.set(this.id, {
        state: this.view.state.toJSON(WITH_HISTORY),
        scroll: this.view.scrollSnapshot(),
      });
    }
    this.view.destroy();
  }
}

function command(key: string, run: () => void): KeyBinding {
  return {
    key,
    run: () => {
      run();
      return true;
    },
  };
}
