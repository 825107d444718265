import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pickFiles } from "../files";
import type { GameCard } from "../generated/workshop";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button } from "../ui/Button";
import { Complaint } from "../ui/Complaint";
import { Modal } from "../ui/Modal";
import { downloadBrain, exportAll } from "./archive";
import { whenInWords } from "./history";
import { LONGEST_NAME } from "./library";
import type { OwnBrain } from "./records";
import { StorageWarning } from "./StorageWarning";

/** The person's own brains, by game. */
export function BrainsDialog({ session }: { session: Session }): JSX.Element {
  const { library, launcher } = session;
  const deleted = library.all.value.filter((brain) => brain.deletedAt);
  const ofOtherGames = library.present().filter((brain) => !launcher.cardOf(brain.game));
  return (
    <Modal title="Your brains" onClose={() => session.dialogs.close()}>
      <div class="listing">
        <p class="aside">
          They are kept in this browser alone. Export them to be safe, or to go on elsewhere.
        </p>
        <StorageWarning session={session} />
        {launcher.trouble.value && <Complaint key={launcher.trouble.value} text={launcher.trouble.value} />}
        <div class="actions">
          <Button icon="open" kind="plain" onClick={() => pickFiles((files) => session.opener.open(files))}>
            Open a file
          </Button>
          <Button
            icon="save"
            kind="plain"
            isDisabled={library.all.value.length === 0}
            onClick={() => exportAll(library, session.courses.passed)}
          >
            Export all
          </Button>
        </div>
        {launcher.games.value.map((card) => (
          <BrainsOfGame key={card.defaults.game} session={session} card={card} />
        ))}
        {ofOtherGames.length > 0 && (
          <section aria-label="For games that are not here">
            <h3>For games that are not here</h3>
            <BrainRows session={session} brains={ofOtherGames} />
          </section>
        )}
        {deleted.length > 0 && <Deleted session={session} brains={deleted} />}
        {IS_SITE && (
          <p class="aside">
            A bot, which is a mind in Python or another language, needs the installed program.
          </p>
        )}
      </div>
    </Modal>
  );
}

function BrainsOfGame({ session, card }: { session: Session; card: GameCard }): JSX.Element {
  const brains = session.library.present(card.defaults.game);
  const writeNew = (): void => {
    session.dialogs.close();
    session.authoring.open(session.authoring.addStarter(card));
  };
  return (
    <section aria-label={card.title}>
      <header>
        <h3>{card.title}</h3>
        <Button icon="faster" kind="plain" onClick={writeNew}>
          New
        </Button>
      </header>
      <BrainRows session={session} brains={brains} />
    </section>
  );
}

function BrainRows({ session, brains }: { session: Session; brains: OwnBrain[] }): JSX.Element {
  return (
    <ul>
      {brains.map((brain) => (
        <BrainRow key={brain.id} session={session} brain={brain} />
      ))}
    </ul>
  );
}

function BrainRow({ session, brain }: { session: Session; brain: OwnBrain }): JSX.Element {
  const { library, authoring } = session;
  const [isRenaming, setRenaming] = useState(false);
  if (isRenaming) return <Renaming session={session} brain={brain} onDone={() => setRenaming(false)} />;
  const open = (): void => {
    session.dialogs.close();
    if (brain.challenge) session.challenges.resume(brain);
    else authoring.open(brain);
  };
  const remove = (): void => {
    library.delete(brain);
    session.membership.announce(`${brain.name} is deleted. Undo is at the end of the list.`);
  };
  return (
    <li class="row" aria-label={brain.name}>
      <button type="button" class="entry" disabled={!session.launcher.cardOf(brain.game)} onClick={open}>
        <strong>{brain.name}</strong>
        <small>
          {brain.challenge && "For a challenge. "}
          {whenInWords(brain.versions[0].at)}
        </small>
      </button>
      <Button icon="pencil" label="Rename" onClick={() => setRenaming(true)} />
      <Button icon="copy" label="Copy" onClick={() => authoring.copy(brain)} />
      <Button icon="save" label="Download" onClick={() => downloadBrain(library, brain)} />
      <Button icon="bin" label="Delete" onClick={remove} />
    </li>
  );
}

function Renaming({
  session,
  brain,
  onDone,
}: {
  session: Session;
  brain: OwnBrain;
  onDone(): void;
}): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [name, setName] = useState(brain.name);
  const [refusal, setRefusal] = useState<string>();
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const reason = session.library.rename(brain, name);
    setRefusal(reason);
    if (!reason) onDone();
  };
  return (
    <li class="row">
      <form onSubmit={submit}>
        <input
          ref={field}
          aria-label="Name"
          maxLength={LONGEST_NAME}
          value={name}
          onInput={({ currentTarget }) => setName(currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Rename
        </button>
        <Button icon="close" label="Keep the name" onClick={onDone} />
        {refusal && (
          <p class="error" role="alert">
            {refusal}
          </p>
        )}
      </form>
    </li>
  );
}

function Deleted({ session: { library }, brains }: { session: Session; brains: OwnBrain[] }): JSX.Element {
  const erase = (brain: OwnBrain): void => {
    if (confirm(`Erase ${brain.name} and all its versions? This cannot be undone.`)) library.erase(brain);
  };
  return (
    <section aria-label="Deleted">
      <h3>Deleted</h3>
      <ul>
        {brains.map((brain) => (
          <li class="row" key={brain.id} aria-label={brain.name}>
            <span class="entry aside">{brain.name}</span>
            <Button kind="plain" onClick={() => library.undelete(brain)}>
              Undo
            </Button>
            <Button onClick={() => erase(brain)}>Erase for good</Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
