import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { download, stem } from "../files";
import type { GameCard } from "../generated/protocol";
import type { BrainCard, Mark, MindCard } from "../generated/workshop";
import type { Session } from "../session";
import { Button, keepFocusAway } from "../ui/Button";
import type { CodeEditor, EditorHooks } from "./code-editor";
import { useDraft } from "./draft";

/** The same as the compiler's. Past it, nothing is sent. */
const LARGEST_BRAIN = 1 << 20;
const TOO_LARGE: Mark = {
  from: 0,
  to: 0,
  line: 1,
  is_error: true,
  message: "a brain may have at most 1 MiB",
};

interface Props {
  session: Session;
  card: GameCard;
  mind: MindCard;
  brain: BrainCard;
}

export function Editor({ session, card, mind, brain }: Props): JSX.Element {
  const { workshop } = session;
  const [game, side] = [card.defaults.game, workshop.side.value];
  // A file is one text whichever sides play it, and a built-in is a copy for each.
  const { text, isStale, setText } = useDraft(
    `draft.${game}.${mind.is_file ? "file" : side}.${mind.name}`,
    brain.saved,
  );
  const [findings, setFindings] = useState<Mark[]>([]);
  const [editor, setEditor] = useState<CodeEditor>();
  const fits = (text: string): boolean => new Blob([text]).size <= LARGEST_BRAIN;
  const hooks: EditorHooks = {
    onChange: setText,
    check: async (text) => {
      const found = fits(text) ? await workshop.check(game, text) : [TOO_LARGE];
      setFindings(found);
      return found;
    },
    apply: () => fits(text) && workshop.apply(side, text),
    save: () => {
      if (!mind.is_file || !fits(text)) download(`${stem(mind.name)}.brain`, text);
      else if (!isStale || confirm(`${mind.name} has changed since you began this edit. Overwrite it?`)) {
        workshop.ask({ type: "save", side, text });
      }
    },
  };

  const [host, latest] = [useRef<HTMLDivElement>(null), useRef({ hooks, text })];
  latest.current = { hooks, text };
  useEffect(() => {
    const made = import("./code-editor").then(({ CodeEditor }) => {
      const current: EditorHooks = {
        onChange: (text) => latest.current.hooks.onChange(text),
        check: (text) => latest.current.hooks.check(text),
        apply: () => latest.current.hooks.apply(),
        save: () => latest.current.hooks.save(),
      };
      return host.current
        ? new CodeEditor(host.current, latest.current.text, card.words, current)
        : undefined;
    });
    made.then(setEditor);
    return () => void made.then((editor) => editor?.destroy());
  }, []);
  useLayoutEffect(() => editor?.replace(text), [editor, text]);
  const wantedLine = workshop.wantedLine.value;
  useEffect(() => {
    if (!editor || wantedLine === undefined) return;
    editor.goTo(wantedLine);
    workshop.wantedLine.value = undefined;
  }, [editor, wantedLine, workshop]);

  const isPlaying = text === brain.running;
  return (
    <>
      <div class="editor" ref={host} />
      <ul class="findings" aria-label="Findings">
        {findings.map(({ from, line, message, is_error: isError }) => (
          <li key={`${from}${message}`} class={isError ? "error" : "warning"}>
            <button type="button" onMouseDown={keepFocusAway} onClick={() => editor?.goTo(line)}>
              Line {line}: {message}
            </button>
          </li>
        ))}
      </ul>
      <output aria-label="State of the text">
        {isPlaying ? "This text is playing." : "This text is not the one that is playing."}
        {mind.is_file && text !== brain.saved && " It is not saved."}
        {isStale && " The original has changed since you began, and Revert loads it."}
      </output>
      <div class="actions">
        <Button icon="play" kind="primary" label="Play on from here (Ctrl+Enter)" onClick={hooks.apply}>
          Play on from here
        </Button>
        <Button icon="save" kind="plain" onClick={hooks.save}>
          {mind.is_file ? "Save" : "Download"}
        </Button>
        {text !== brain.saved && (
          <Button kind="plain" onClick={() => setText(brain.saved)}>
            Revert
          </Button>
        )}
      </div>
    </>
  );
}
