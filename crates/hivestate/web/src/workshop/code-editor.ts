import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  type KeyBinding,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Mark, Word } from "../generated/workshop";
import { brainLanguage } from "./language";

// This is loaded on demand, since most visits edit nothing.

const THEME = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12.5px", background: "rgb(0 0 0 / 0.3)" },
    ".cm-scroller": { fontFamily: "var(--mono)" },
    ".cm-gutters": { background: "none", border: "none" },
    ".cm-line": { paddingLeft: "calc(4px + 3ch)", textIndent: "-3ch" },
    ".cm-activeLine": { background: "var(--raised)" },
  },
  { dark: true },
);

export interface EditorHooks {
  onChange(text: string): void;
  check(text: string): Promise<Mark[]>;
  apply(): void;
  save(): void;
}

export class CodeEditor {
  private readonly view: EditorView;
  private isReplacing = false;

  constructor(host: HTMLElement, text: string, words: Word[], hooks: EditorHooks) {
    // In a shadow root the editor's styles need no inline style sheet, which the page's content policy forbids.
    const root = host.attachShadow({ mode: "open" });
    const command = (key: string, run: () => void): KeyBinding => ({
      key,
      run: () => {
        run();
        return true;
      },
    });
    const diagnose = async ({ state }: EditorView): Promise<Diagnostic[]> =>
      (await hooks.check(state.doc.toString())).map(({ from, to, message, is_error: isError }) => ({
        from: Math.min(from, state.doc.length),
        to: Math.min(to, state.doc.length),
        message,
        severity: isError ? "error" : "warning",
      }));
    this.view = new EditorView({
      doc: text,
      root,
      parent: root,
      extensions: [
        [
          THEME,
          lineNumbers(),
          history(),
          drawSelection(),
          highlightActiveLine(),
          bracketMatching(),
          EditorView.lineWrapping,
        ],
        [brainLanguage(words), autocompletion(), linter(diagnose, { delay: 250 })],
        keymap.of([command("Mod-Enter", () => hooks.apply()), command("Mod-s", () => hooks.save())]),
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        keymap.of([command("Escape", () => this.view.contentDOM.blur())]),
        EditorView.contentAttributes.of({ "aria-label": "Brain" }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && !this.isReplacing && hooks.onChange(state.doc.toString()),
        ),
      ],
    });
  }

  /** Changes only the part that differs, so that the cursor and the view stay put. */
  replace(text: string): void {
    const old = this.view.state.doc.toString();
    if (old === text) return;
    let [from, kept] = [0, 0];
    while (old[from] === text[from]) from += 1;
    while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept))
      kept += 1;
    this.isReplacing = true;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    });
    this.isReplacing = false;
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
    this.view.destroy();
  }
}
