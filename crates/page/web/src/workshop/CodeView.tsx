import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CodeEditor, EditorHooks } from "./code-editor";
import type { Analyse } from "./language/analyse";
import type { Workshop } from "./workshop";

interface Props {
  workshop: Workshop;
  text: string;
  game: string;
  /** Without them, the text can only be read. */
  hooks?: EditorHooks;
}

/** A brain's text, which goes to the line that the workshop wants shown. */
export function CodeView({ workshop, text, game, hooks }: Props): JSX.Element {
  const [editor, setEditor] = useState<CodeEditor>();
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef({ text, game, hooks });
  latest.current = { text, game, hooks };
  useLayoutEffect(() => {
    let made: CodeEditor | undefined;
    let isWanted = true;
    import("./code-editor").then(({ CodeEditor }) => {
      if (!isWanted || !host.current) return;
      const analyse: Analyse = (text, question) =>
        workshop.questions.analyse(latest.current.game, text, question);
      made = new CodeEditor(host.current, latest.current.text, analyse, () => latest.current.hooks);
      setEditor(made);
    });
    return () => {
      isWanted = false;
      made?.destroy();
    };
  }, []);
  useLayoutEffect(() => editor?.replace(text), [editor, text]);
  const think = workshop.thinkOf(text);
  useLayoutEffect(() => editor?.showThink(think), [editor, think]);
  const wantedLine = workshop.wantedLine.value;
  useEffect(() => {
    if (!editor || wantedLine === undefined) return;
    editor.goTo(wantedLine);
    workshop.wantedLine.value = undefined;
  }, [editor, wantedLine, workshop]);
  return <div class="editor" ref={host} />;
}
