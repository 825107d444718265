import type { JSX } from "preact";
import type { GameCard } from "../generated/workshop";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { whenInWords, yardstick } from "./history";
import { brainKey, versionKey } from "./lending";
import { labelled, MindPicker } from "./MindPicker";
import { ReportView } from "./ReportView";
import type { OwnBrain } from "./records";

interface Props {
  session: Session;
  card: GameCard;
  brain: OwnBrain;
}

/** Plays one of the person's brains against its earlier versions, other minds and the ladder. */
export function TestTab(props: Props): JSX.Element {
  const { session, card, brain } = props;
  const { authoring, library } = session;
  const side = session.workshop.side.value;
  const earlier = yardstick(brain.versions, library.current(brain));
  const judgement = session.judge.about(brain.id);
  return (
    <>
      <p class="aside">One match may be luck. These play many, unseen, until the answer is clear.</p>
      <div class="actions">
        {earlier && (
          <Button kind="primary" onClick={() => authoring.compare(brain, side, versionKey(earlier.version))}>
            Is it better than {earlier.label}?
          </Button>
        )}
        {card.ladder_sides.includes(side) && (
          <Button
            icon="crown"
            kind={earlier ? "plain" : "primary"}
            onClick={() => authoring.climb(brain, side)}
          >
            Climb the ladder
          </Button>
        )}
      </div>
      <RivalPicker key={side} {...props} />
      {judgement && <ReportView session={session} judgement={judgement} />}
      <h4>Versions</h4>
      <Versions {...props} />
    </>
  );
}

function RivalPicker({ session, card, brain }: Props): JSX.Element {
  const side = session.workshop.side.value;
  const [, minds = []] = card.sides[side] ?? [];
  const own = session.lender.offers(brain.game).filter(({ name }) => name !== brainKey(brain));
  const compare = (rival: string): void => session.authoring.compare(brain, side, rival);
  return <MindPicker action="Compare with" label="Rival" minds={labelled(minds, own)} onGo={compare} />;
}

function Versions({ session, brain }: Props): JSX.Element {
  const { library, workshop } = session;
  const present = library.current(brain);
  const goBack = (text: string): void => {
    library.replaceText(brain, text);
    workshop.showTab("Edit");
  };
  return (
    <ul aria-label="Versions">
      {brain.versions.map((version) => (
        <li key={version.id} class="version">
          <span>
            {whenInWords(version.at)} <small>{version.text.trimEnd().split("\n").length} lines</small>
          </span>
          {version.text === present.text ? (
            <span class="aside">{version.id === present.id ? "In the editor" : "The same text"}</span>
          ) : (
            <>
              <Button
                kind="plain"
                onClick={() => session.authoring.compare(brain, workshop.side.value, versionKey(version))}
              >
                Compare
              </Button>
              <Button kind="plain" onClick={() => goBack(version.text)}>
                Go back to it
              </Button>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
