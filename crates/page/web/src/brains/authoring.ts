import { stem } from "../files";
import type { Choices, GameCard, OpenedBrain, Replay } from "../generated/workshop";
import { freeChoices } from "../session/choices";
import type { Launcher } from "../session/launcher";
import type { Playback } from "../session/playback";
import { editorHidesMatch } from "../workshop/screen-size";
import type { Workshop } from "../workshop/workshop";
import { fileName } from "./archive";
import type { Judge } from "./judge";
import { brainKey, type Lender, versionKey } from "./lending";
import type { Library } from "./library";
import type { OwnBrain } from "./records";

/** What a person does with their own brains: begin one, open it beside a match, and have it judged. */
export class Authoring {
  constructor(
    private readonly library: Library,
    private readonly lender: Lender,
    private readonly judge: Judge,
    private readonly launcher: Launcher,
    private readonly playback: Playback,
    private readonly workshop: Workshop,
  ) {}

  /** Opens a starter. One that was opened before and never changed serves again. */
  write(card: GameCard): void {
    const isUntouched = ({ challenge, versions }: OwnBrain): boolean =>
      !challenge && versions.length === 1 && versions[0].text === card.starter;
    this.open(this.library.present(card.defaults.game).find(isUntouched) ?? this.addStarter(card));
  }

  addStarter(card: GameCard): OwnBrain {
    return this.library.add({ name: "my brain", game: card.defaults.game }, card.starter);
  }

  /** Opens it in the editor, beside the match that it was last chosen for. */
  open(brain: OwnBrain): void {
    const card = this.launcher.cardOf(brain.game);
    if (!card) return;
    const key = brainKey(brain);
    const last = brain.match?.minds?.includes(key) ? brain.match : undefined;
    const choices = last ?? { ...card.defaults, minds: card.defaults.minds.toSpliced(0, 1, key) };
    this.launcher.wantsSeat.value = false;
    this.launcher.playAgain({ ...choices, seed: card.defaults.seed });
    this.workshop.showOnNextMatch("Edit", choices.minds.indexOf(key));
  }

  copy(brain: OwnBrain): void {
    const copy = this.library.add(
      { name: `${brain.name} copy`, game: brain.game },
      this.library.seal(brain).text,
    );
    if (!brain.match) return;
    const minds = brain.match.minds.map((mind) => (mind === brainKey(brain) ? brainKey(copy) : mind));
    this.library.change(copy.id, { match: { ...brain.match, minds } });
  }

  /** Makes a brain of one's own from the text of another mind, and starts again with it on that side. */
  adopt(side: number, original: string, text: string): void {
    const match = this.playback.match.value;
    if (!match) return;
    const brain = this.library.add(
      { name: `my ${stem(original).replace(/^my /, "")}`, game: match.choices.game },
      text,
    );
    // A brain from a link or a recording goes on under the rules that it was written for.
    const choices = match.isRecording ? match.choices : freeChoices(match);
    const wanted = { ...choices, minds: choices.minds.with(side, brainKey(brain)) };
    this.launcher.choose(this.launcher.onOffer(wanted, match.card));
    this.workshop.showOnNextMatch("Edit", side);
  }

  /** Keeps dropped brains, and gives them. One that is there already, with that very text, is not kept twice. */
  takeIn(opened: OpenedBrain[]): OwnBrain[] {
    return opened.map(({ name, game, text }) => {
      const isSame = (own: OwnBrain): boolean =>
        fileName(own) === name && this.library.current(own).text === text;
      return this.library.present(game).find(isSame) ?? this.library.add({ name, game }, text);
    });
  }

  /** Starts the match on show again, with the text in the editor. */
  restartWith(side: number, brain: OwnBrain): void {
    const choices = this.playback.match.value?.startable;
    if (choices) this.launcher.play({ ...choices, minds: choices.minds.with(side, brainKey(brain)) });
  }

  compare(brain: OwnBrain, side: number, rival: string): void {
    const choices = this.choicesToJudge(brain, side);
    if (!choices) return;
    // A loss is played again later, with the text that the rival had.
    const ownRival = rival === this.lender.atPresent([rival])[0] ? this.lender.brainOf(rival) : undefined;
    const rivalKey = ownRival ? versionKey(this.library.seal(ownRival)) : rival;
    this.launcher.lendFor(choices);
    this.lender.lend([rivalKey]);
    this.judge.begin(brain.id, { type: "compare", choices, side, rival: rivalKey });
  }

  climb(brain: OwnBrain, side: number): void {
    const choices = this.choicesToJudge(brain, side);
    if (!choices) return;
    this.launcher.lendFor(choices);
    this.judge.begin(brain.id, { type: "ladder", choices, side });
  }

  /** Plays a match that a report tells of. If the report names a tick, the inspector opens there. */
  watch({ choices, side, at }: Replay): void {
    this.launcher.wantsSeat.value = false;
    this.workshop.showOnNextMatch(at || editorHidesMatch.value ? "Why" : this.workshop.tab.value, side);
    this.launcher.play(choices, at ?? undefined);
  }

  private choicesToJudge(brain: OwnBrain, side: number): Choices | undefined {
    const match = this.playback.match.value;
    if (!match) return undefined;
    const choices = freeChoices(match);
    return { ...choices, minds: choices.minds.with(side, versionKey(this.library.seal(brain))) };
  }
}
