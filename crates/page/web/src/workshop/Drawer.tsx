import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { TestTab } from "../brains/TestTab";
import { Brief } from "../challenges/Brief";
import { Reminder } from "../challenges/Reminder";
import { withoutFolders } from "../files";
import type { MindCard } from "../generated/workshop";
import { CLICK } from "../input/touch";
import { isProbe } from "../probe/probe";
import { programName } from "../program-name";
import type { Session } from "../session/session";
import { IS_SITE } from "../site";
import { Button, keepFocusAway } from "../ui/Button";
import { Comparison } from "./Comparison";
import { Diagram } from "./Diagram";
import { Editor } from "./Editor";
import { Senses } from "./Senses";
import { hasRoomForBrief } from "./screen-size";
import { stopwatch } from "./time";
import { Why } from "./Why";
import type { Tab, Workshop } from "./workshop";

const NO_THINK = "This agent is not in the game at this frame, or its last think is no longer kept.";

function tabsOf({ minds, status, tab }: Workshop, hasTask: boolean): Tab[] {
  const tabs: Tab[] = ["Why", "Diagram", "Senses", "Edit"];
  if (hasTask) tabs.unshift("Task");
  if (tab.value === "Test" || minds.value.some((mind) => mind.lent_as !== null)) tabs.push("Test");
  if (status.value?.comparison) tabs.push("Compare");
  return tabs;
}

/** The inspector and the editor, beside the match. */
export function Drawer({ session }: { session: Session }): JSX.Element {
  const { tab } = session.workshop;
  const onShow = session.challenges.onShow;
  const hasTask = onShow !== undefined && !hasRoomForBrief.value;
  const isTaskGone =
    tab.value === "Task" &&
    (hasRoomForBrief.value || session.playback.match.value?.choices.scenario === undefined);
  useLayoutEffect(() => {
    if (isTaskGone && !session.workshop.awaitsMatch) session.workshop.showTab("Edit");
  });
  return (
    <aside
      class={isLarge(session.workshop) ? "drawer large" : "drawer"}
      aria-label="Workshop"
      data-tab={tab.value}
    >
      <header>
        <div role="tablist">
          {tabsOf(session.workshop, hasTask).map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              class="button"
              aria-selected={name === tab.value}
              onMouseDown={keepFocusAway}
              onClick={() => session.workshop.showTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <Button icon="close" label="Close the workshop" onClick={() => session.workshop.toggle()} />
      </header>
      {onShow && !hasTask && <Brief session={session} {...onShow} />}
      {onShow && hasTask && <Reminder session={session} {...onShow} />}
      <div role="tabpanel" aria-label={tab.value}>
        {onShow && hasTask && tab.value === "Task" && <Brief session={session} {...onShow} />}
        {["Edit", "Diagram", "Test"].includes(tab.value) && <TabAboutBrain session={session} />}
        {["Why", "Senses", "Compare"].includes(tab.value) && <TabAboutMatch session={session} />}
      </div>
    </aside>
  );
}

/** It has more room only for trees, but keeps it while their agent is out of play. */
function isLarge({ treeView, tab, minds, side, status }: Workshop): boolean {
  const hasTrees = (side: number | null | undefined): boolean =>
    (minds.value[side ?? -1]?.brain?.chart.nodes.length ?? 0) > 0;
  if (!treeView.isLarge.value) return false;
  if (tab.value === "Why") return hasTrees(status.value?.inspection?.side);
  return tab.value === "Diagram" && hasTrees(side.value);
}

function TabAboutBrain({ session }: { session: Session }): JSX.Element {
  const { workshop } = session;
  const card = session.playback.match.value?.card;
  const side = workshop.side.value;
  const mind = workshop.minds.value[side];
  const own = session.lender.brainOf(mind?.lent_as);
  return (
    <>
      <div class="sides">
        {sideLabels(session).map((label, index) => (
          <Button key={label} kind="plain" isOn={index === side} onClick={() => workshop.showSide(index)}>
            <span>{label}</span>
          </Button>
        ))}
        {!isProbe() && (
          <Button icon="brains" label="Your brains" onClick={() => session.dialogs.open("brains")} />
        )}
      </div>
      {card && own && workshop.tab.value === "Test" && <TestTab session={session} card={card} brain={own} />}
      {mind?.brain && !own && workshop.tab.value === "Test" && (
        <p class="aside">Only your own brains are tested here. Choose the side that has one, above.</p>
      )}
      {mind && !mind.brain && <p class="aside">{whyThereIsNoText(mind)}</p>}
      {card && mind?.brain && workshop.tab.value === "Diagram" && (
        <Diagram workshop={workshop} brain={mind.brain} />
      )}
      {card && mind?.brain && workshop.tab.value === "Edit" && (
        <Editor key={own?.id ?? mind.brain.id} session={session} card={card} mind={mind} brain={mind.brain} />
      )}
    </>
  );
}

/** A probe's game has brains, and no sides. */
function sideLabels(session: Session): string[] {
  const minds = session.workshop.minds.value;
  if (isProbe()) return minds.map(({ name }) => name);
  const sides = session.playback.match.value?.card.sides ?? [];
  return sides.map(([name], side) => `${name}: ${shortName(minds[side], session) ?? ""}`);
}

/** A file goes without its folders, and one of the person's own brains by the name that it has now. */
function shortName(mind: MindCard | undefined, session: Session): string | undefined {
  return mind && (session.lender.brainOf(mind.lent_as)?.name ?? withoutFolders(mind.name));
}

function whyThereIsNoText(mind: MindCard): string {
  if (mind.is_bot) return "This mind is a bot. Change it in your own editor, and restart the match.";
  if (mind.is_rust && IS_SITE) return "This mind is written in Rust, so it has no text to show.";
  if (mind.is_rust)
    return `This mind is written in Rust. To change it, build and start ${programName.value} again.`;
  return `This mind is a file of the host's. To read it, open the address that ${programName.value} printed.`;
}

function TabAboutMatch({ session }: { session: Session }): JSX.Element {
  const { workshop } = session;
  const { inspection, comparison, is_film: isFilm } = workshop.status.value ?? {};
  if (workshop.tab.value === "Compare" && comparison)
    return <Comparison workshop={workshop} comparison={comparison} />;
  if (isFilm)
    return <p class="aside">This recording cannot be simulated again, so it has states but no reasons.</p>;
  if (!inspection) return <NobodyWatched session={session} />;
  const name = session.playback.match.value?.page.agentName(inspection.agent) ?? "";
  if (inspection.tick === null)
    return <p class="aside">{isProbe() ? NO_THINK : `${name} is out of play.`}</p>;
  return (
    <>
      <h3>
        {name} <code>{inspection.explanation?.active.join(" › ") ?? inspection.bot?.state}</code>
        {isProbe() && <small class="aside"> in {stopwatch(inspection.tick)}</small>}
      </h3>
      {workshop.tab.value === "Why" ? (
        <Why
          key={inspection.agent}
          workshop={workshop}
          inspection={inspection}
          isPiloted={session.playback.frame.value?.piloted === inspection.agent}
        />
      ) : (
        <Senses inspection={inspection} />
      )}
    </>
  );
}

function NobodyWatched({ session }: { session: Session }): JSX.Element {
  const isGuest = session.workshop.minds.value.some((mind) => !mind.brain && !mind.is_bot && !mind.is_rust);
  return (
    <p class="aside">
      {CLICK} an agent or its lane
      <span class="keys-only">
        , or press <kbd>L</kbd>,
      </span>{" "}
      to see it think.
      {isGuest &&
        ` A mind that is a file of the host's can be inspected only at the address that ${programName.value} printed.`}
    </p>
  );
}
