import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { download, stem } from "../files";
import type { BrainCard, GameCard, Mark, MindCard } from "../generated/workshop";
import { Button, keepFocusAway } from "../ui/Button";
import { CodeView } from "./CodeView";
import type { EditorHooks } from "./code-editor";
import type { Draft } from "./draft";
import type { UnsavedText } from "./draft-storage";
import type { Version, Workshop } from "./workshop";

/** The same as the compiler's. Past it, nothing is sent. */
const LARGEST_BRAIN = 1 << 20;
const TOO_LARGE: Mark = {
  from: 0,
  to: 0,
  line: 1,
  is_error: true,
  message: "a brain may have at most 1 MiB",
};

const DESCRIPTIONS: Record<Version, string> = {
  draft: "This is your text.",
  running: "This text is playing at this tick.",
  explained: "This is the text that Why explains.",
  saved: "This is the text in the file.",
};

interface Props {
  workshop: Workshop;
  card: GameCard;
  mind: MindCard;
  brain: BrainCard;
}

/** The Edit tab. It has the draft, unless another version of the brain was asked for and is not the same. */
export function Editor(props: Props): JSX.Element {
  const { workshop, card, mind, brain } = props;
  const draft = workshop.drafts.open(card.defaults.game, workshop.side.value, mind, brain);
  const texts: Record<Version, string> = {
    draft: draft.text.value,
    running: brain.running,
    explained: workshop.replacedBrain() ?? brain.running,
    saved: brain.saved,
  };
  const text = texts[workshop.version.value];
  if (text === texts.draft) return <DraftEditor {...props} draft={draft} />;
  return <Reader {...props} draft={draft} text={text} />;
}

function DraftEditor({ workshop, card, mind, brain, draft }: Props & { draft: Draft }): JSX.Element {
  const [findings, setFindings] = useState<Mark[]>([]);
  const side = workshop.side.value;
  const text = draft.text.value;
  const hooks: EditorHooks = {
    draft,
    onChange: (text) => {
      workshop.version.value = "draft";
      draft.setText(text);
    },
    check: async (text) => {
      const checked = fits(text)
        ? await workshop.check(card.defaults.game, text)
        : { findings: [TOO_LARGE], words: [] };
      setFindings(checked.findings);
      return checked;
    },
    apply: () => {
      if (fits(draft.text.value)) workshop.apply(side, draft.text.value);
    },
    save: () => {
      if (!mind.is_file || !fits(draft.text.value)) {
        download(`${stem(mind.name)}.brain`, draft.text.value);
      } else if (
        !draft.isStale ||
        confirm(`${mind.name} has changed since you began this edit. Overwrite it?`)
      ) {
        draft.noteSaving();
        workshop.ask({ type: "save", side, text: draft.text.value });
      }
    },
  };
  const revert = (): void => {
    if (!confirm(`Throw away your changes to ${mind.name}?`)) return;
    workshop.version.value = "draft";
    draft.revert();
  };
  const switchTo = (other: UnsavedText): void => {
    workshop.version.value = "draft";
    draft.switchTo(other);
  };
  const isPlaying = text === brain.running;
  return (
    <>
      <CodeView workshop={workshop} text={text} words={card.words} hooks={hooks} />
      <div class="findings">
        {draft.isUnsaved && <FileErrors workshop={workshop} mind={mind} brain={brain} />}
        <ul aria-label="Findings">
          {findings.map((mark) => (
            <Finding
              key={`${mark.from}${mark.message}`}
              mark={mark}
              place="Line"
              onClick={() => workshop.edit(side, "draft", mark.line)}
            />
          ))}
        </ul>
        <ul aria-label="Other unsaved texts">
          {draft.others.value.map((other) => (
            <li key={other.text} class="warning">
              <button type="button" onMouseDown={keepFocusAway} onClick={() => switchTo(other)}>
                Open the unsaved text {origin(other, mind)}
              </button>
            </li>
          ))}
        </ul>
      </div>
      <output aria-label="State of the text">
        {isPlaying ? "This text is playing." : "This text is not the one that is playing."}
        {mind.is_file && draft.isUnsaved && " It is not saved."}
        {draft.isStale && " The original has changed since you began, and Revert loads it."}
        {draft.isAtRisk.value && " The browser cannot keep it, so it goes when this page does."}
      </output>
      <div class="actions">
        <Button icon="play" kind="primary" label="Play on from here (Ctrl+Enter)" onClick={hooks.apply}>
          Play on from here
        </Button>
        <Button icon="save" kind="plain" onClick={hooks.save}>
          {mind.is_file ? "Save" : "Download"}
        </Button>
        {draft.isUnsaved && (
          <Button kind="plain" onClick={revert}>
            Revert
          </Button>
        )}
        {!isPlaying && (
          <Button kind="plain" onClick={() => workshop.edit(side, "running")}>
            Show what plays
          </Button>
        )}
      </div>
    </>
  );
}

/** Shows a version of the brain that is not the draft, and leaves the draft as it is. */
function Reader({
  workshop,
  card,
  mind,
  brain,
  draft,
  text,
}: Props & { draft: Draft; text: string }): JSX.Element {
  const side = workshop.side.value;
  const line = useRef<number>(undefined);
  line.current = workshop.wantedLine.value ?? line.current;
  const backToDraft = (): void =>
    workshop.edit(side, "draft", findLine(text, line.current, draft.text.value));
  const editThis = (): void => {
    draft.switchTo({ text, base: brain.saved });
    workshop.edit(side, "draft", line.current);
  };
  return (
    <>
      <CodeView workshop={workshop} text={text} words={card.words} />
      <div class="findings">
        <FileErrors workshop={workshop} mind={mind} brain={brain} />
      </div>
      <output class="warning" aria-label="State of the text">
        {DESCRIPTIONS[workshop.version.value]} It is shown only to be read.
      </output>
      <div class="actions">
        <Button kind="primary" onClick={backToDraft}>
          Back to your text
        </Button>
        <Button kind="plain" onClick={editThis}>
          Edit this one
        </Button>
      </div>
    </>
  );
}

function FileErrors({ workshop, mind, brain }: Omit<Props, "card">): JSX.Element {
  return (
    <ul aria-label="Errors in the file">
      {brain.errors.map((mark) => (
        <Finding
          key={`${mark.from}${mark.message}`}
          mark={mark}
          place={`${mind.name}, line`}
          onClick={() => workshop.edit(workshop.side.value, "saved", mark.line)}
        />
      ))}
    </ul>
  );
}

function Finding({ mark, place, onClick }: { mark: Mark; place: string; onClick(): void }): JSX.Element {
  return (
    <li class={mark.is_error ? "error" : "warning"}>
      <button type="button" onMouseDown={keepFocusAway} onClick={onClick}>
        {place} {mark.line}: {mark.message}
      </button>
    </li>
  );
}

function fits(text: string): boolean {
  return new Blob([text]).size <= LARGEST_BRAIN;
}

function origin({ typedAt }: UnsavedText, mind: MindCard): string {
  if (typedAt === undefined) return `that an earlier release kept for a brain called ${mind.name}`;
  return `of ${new Date(typedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" })}`;
}

/** The number that a line of one text has in another, if it is there just once. */
function findLine(text: string, line: number | undefined, other: string): number | undefined {
  const wanted = line === undefined ? undefined : text.split("\n")[line - 1];
  if (wanted === undefined) return undefined;
  const lines = other.split("\n");
  const index = lines.indexOf(wanted);
  return index >= 0 && index === lines.lastIndexOf(wanted) ? index + 1 : undefined;
}
