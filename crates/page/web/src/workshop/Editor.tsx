import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { fits } from "../brains/lending";
import { OwnEditor } from "../brains/OwnEditor";
import { download, stem } from "../files";
import type { BrainCard, GameCard, MindCard } from "../generated/workshop";
import { isGameLive, isProbe, triedText } from "../probe/probe";
import { Trial } from "../probe/Trial";
import type { Session } from "../session/session";
import { Button, keepFocusAway } from "../ui/Button";
import { CodeView } from "./CodeView";
import type { EditorHooks } from "./code-editor";
import type { Draft } from "./draft";
import type { UnsavedText } from "./draft-storage";
import { Finding, useFindings } from "./Findings";
import type { Version } from "./workshop";

const DESCRIPTIONS: Record<Version, string> = {
  draft: "This is your text.",
  running: "This text is playing at this tick.",
  explained: "This is the text that Why explains.",
  saved: "This is the text in the file.",
};

const TRY_ON_THE_PAST = "Try on the past";

interface Props {
  session: Session;
  card: GameCard;
  mind: MindCard;
  brain: BrainCard;
}

/** The Edit tab. It has the draft, unless another version of the brain was asked for and is not the same. */
export function Editor(props: Props): JSX.Element {
  const { session, card, mind, brain } = props;
  const { workshop, library } = session;
  const own = session.lender.brainOf(mind.lent_as);
  if (own) {
    const { text } = library.current(own);
    const other = otherVersion(props, text);
    if (other === undefined) return <OwnEditor session={session} own={own} brain={brain} />;
    return <Reader {...props} text={other} draftText={text} onEdit={() => library.replaceText(own, other)} />;
  }
  const draft = workshop.drafts.open(card.defaults.game, workshop.side.value, mind, brain);
  const other = otherVersion(props, draft.text.value);
  if (other === undefined) return <DraftEditor {...props} draft={draft} />;
  const editOther = (): void => draft.switchTo({ text: other, base: brain.saved });
  return <Reader {...props} text={other} draftText={draft.text.value} onEdit={editOther} />;
}

/** The text that was asked for, unless it is the same as the draft. */
function otherVersion({ session: { workshop }, brain }: Props, draft: string): string | undefined {
  const texts: Record<Version, string> = {
    draft,
    running: brain.running,
    explained: workshop.replacedBrain() ?? brain.running,
    saved: brain.saved,
  };
  const text = texts[workshop.version.value];
  return text === draft ? undefined : text;
}

function DraftEditor({ session, card, mind, brain, draft }: Props & { draft: Draft }): JSX.Element {
  const { workshop } = session;
  const side = workshop.side.value;
  const text = draft.text.value;
  const onChange = (text: string): void => {
    workshop.version.value = "draft";
    draft.setText(text);
  };
  const { check, list } = useFindings(workshop, card.defaults.game, text, onChange);
  const hooks: EditorHooks = {
    id: brain.id,
    onChange,
    check,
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
  const tryOnThePast = (): void => {
    if (fits(draft.text.value)) workshop.ask({ type: "try", side, text: draft.text.value });
  };
  const isPlaying = text === brain.running;
  return (
    <>
      <CodeView workshop={workshop} text={text} game={card.defaults.game} hooks={hooks} />
      <div class="findings">
        {draft.isUnsaved && <FileErrors session={session} mind={mind} brain={brain} />}
        {list}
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
      {isProbe() && text === triedText.value && <Trial session={session} side={side} />}
      <div class="actions">
        <Button icon="play" kind="primary" label={`${nameOfApplying()} (Ctrl+Enter)`} onClick={hooks.apply}>
          {nameOfApplying()}
        </Button>
        {isGameLive.value && (
          <Button kind="plain" onClick={tryOnThePast}>
            {TRY_ON_THE_PAST}
          </Button>
        )}
        <Button icon="save" kind="plain" onClick={hooks.save}>
          {mind.is_file ? "Save" : "Download"}
        </Button>
        {!mind.is_file && !isProbe() && (
          <Button kind="plain" onClick={() => session.authoring.adopt(side, mind.name, draft.text.value)}>
            Make it mine
          </Button>
        )}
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

/** A probe's file has no game that could play on. */
function nameOfApplying(): string {
  if (!isProbe()) return "Play on from here";
  return isGameLive.value ? "Reload into the game" : TRY_ON_THE_PAST;
}

/** Shows a version of the brain that is not the draft, and leaves the draft as it is. */
function Reader({
  session,
  card,
  mind,
  brain,
  text,
  draftText,
  onEdit,
}: Props & { text: string; draftText: string; onEdit(): void }): JSX.Element {
  const { workshop } = session;
  const side = workshop.side.value;
  const line = useRef<number>(undefined);
  line.current = workshop.wantedLine.value ?? line.current;
  const backToDraft = (): void => workshop.edit(side, "draft", findLine(text, line.current, draftText));
  const editThis = (): void => {
    onEdit();
    workshop.edit(side, "draft", line.current);
  };
  return (
    <>
      <CodeView workshop={workshop} text={text} game={card.defaults.game} />
      <div class="findings">
        <FileErrors session={session} mind={mind} brain={brain} />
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

function FileErrors({ session: { workshop }, mind, brain }: Omit<Props, "card">): JSX.Element {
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
