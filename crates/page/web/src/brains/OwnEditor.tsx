import type { JSX } from "preact";
import type { BrainCard } from "../generated/workshop";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { CodeView } from "../workshop/CodeView";
import type { EditorHooks } from "../workshop/code-editor";
import { useFindings } from "../workshop/Findings";
import { editorHidesMatch } from "../workshop/screen-size";
import { downloadBrain } from "./archive";
import { fits } from "./lending";
import type { OwnBrain } from "./records";
import { StorageWarning } from "./StorageWarning";

interface Props {
  session: Session;
  own: OwnBrain;
  brain: BrainCard;
}

/** The editor of one of the person's own brains, which keeps whatever is typed. */
export function OwnEditor({ session, own, brain }: Props): JSX.Element {
  const { workshop, library, authoring, challenges } = session;
  const side = workshop.side.value;
  const { text } = library.current(own);
  // Keys can come faster than the page is drawn, so the hooks look the brain up again.
  const latest = (): OwnBrain => library.find(own.id) ?? own;
  const onChange = (typed: string): void => {
    workshop.version.value = "draft";
    library.type(latest(), typed);
  };
  const { check, list } = useFindings(workshop, own.game, text, onChange);
  const isChallenge = challenges.onShow?.file.challenge != null && challenges.onShow.file.side === side;
  const playOn = (): void => {
    const sealed = library.seal(latest());
    if (fits(sealed.text)) workshop.apply(side, sealed.text);
  };
  const checkAnswer = async (): Promise<void> => {
    const findings = await check(library.current(latest()).text);
    const mistake = findings.find((finding) => finding.is_error);
    if (!mistake) return challenges.check();
    session.membership.announce(
      `First mend the mistake on line ${mistake.line}. It is described under the editor.`,
    );
    workshop.edit(side, "draft", mistake.line);
  };
  const run = (): void => {
    if (editorHidesMatch.value) workshop.showTab(isChallenge ? "Task" : "Why");
    authoring.restartWith(side, latest());
  };
  const hooks: EditorHooks = {
    id: own.id,
    onChange,
    check,
    apply: isChallenge ? checkAnswer : playOn,
    save: () => {
      library.seal(latest());
      if (!library.isAtRisk)
        session.membership.announce("Kept as a version. What you type is always saved in this browser.");
    },
  };
  const newer = library.newerElsewhere(own);
  return (
    <>
      <CodeView workshop={workshop} text={text} game={own.game} hooks={hooks} />
      <div class="findings">{list}</div>
      <StorageWarning session={session} />
      {newer && (
        <div class="caution" role="status">
          <p>Another tab has a newer text of this brain. Both are kept, as versions.</p>
          <Button kind="plain" onClick={() => library.open(newer)}>
            Open that one
          </Button>
        </div>
      )}
      {own.deletedAt && (
        <div class="caution" role="status">
          <p>This brain is deleted.</p>
          <Button kind="plain" onClick={() => library.undelete(own)}>
            Undo
          </Button>
        </div>
      )}
      <output class="own-state" aria-label="State of the text">
        {text === brain.running ? "This text is playing." : "This text is not the one that is playing."}
        {!library.isAtRisk && " It is saved in this browser."}
      </output>
      <div class="actions">
        {isChallenge && (
          <Button icon="flag" kind="primary" label="Check (Ctrl+Enter)" onClick={hooks.apply}>
            Check
          </Button>
        )}
        <Button icon="restart" kind={isChallenge ? "plain" : "primary"} onClick={run}>
          Run it
        </Button>
        {!isChallenge && (
          <Button icon="play" kind="plain" label="Play on from here (Ctrl+Enter)" onClick={playOn}>
            Play on from here
          </Button>
        )}
        <Button kind="plain" onClick={() => session.dialogs.open("words")}>
          Reference
        </Button>
        <Button icon="save" kind="plain" label="Download" onClick={() => downloadBrain(library, latest())} />
      </div>
    </>
  );
}
