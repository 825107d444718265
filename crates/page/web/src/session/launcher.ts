import { signal } from "@preact/signals";
import type { Lender } from "../brains/lending";
import type { Courses } from "../challenges/courses";
import type { Request } from "../generated/protocol";
import type { Choices, GameCard, Spot } from "../generated/workshop";
import type { Workshop } from "../workshop/workshop";
import { forgetFragment, linkInAddress } from "./address";
import { recallChoices, rememberChoices, rememberShownMatch, withinOffers, withPreset } from "./choices";
import type { DroppedMap, Maps } from "./maps";
import type { Membership } from "./membership";
import type { Playback } from "./playback";

/** Decides which match to ask the server for, and whether the title screen is in front of it. */
export class Launcher {
  readonly games = signal<GameCard[]>([]);
  readonly screen = signal<"title" | "match">("title");
  /** In a game with seats, whether this page plays or only watches. */
  readonly wantsSeat = signal(true);
  /** Why the last match or files could not be opened. */
  readonly trouble = signal<string | undefined>();
  /** Whether that trouble came of opening files, and not of starting a match. */
  readonly isOpeningFiles = signal(false);
  private lastAsked: Choices | undefined;
  private isOpeningLink = false;
  /** Whether the match on show is the one that the command line opened. */
  private isFromCommandLine = false;

  constructor(
    private readonly send: (request: Request) => void,
    private readonly playback: Playback,
    private readonly workshop: Workshop,
    private readonly membership: Membership,
    private readonly maps: Maps,
    private readonly lender: Lender,
    private readonly courses: Courses,
  ) {}

  /** A slip of the finger must not end a game that others are playing. */
  get mayRestartByKey(): boolean {
    return this.membership.room.value === null || this.playback.frame.value?.over === true;
  }

  get canTryAgain(): boolean {
    return this.lastAsked !== undefined;
  }

  /** Starts a match and shows it, from its beginning or paused at a tick. */
  play(choices: Choices, at?: Spot): void {
    this.membership.closeDialog();
    this.screen.value = "match";
    this.start(choices, at);
  }

  /** Starts a new match of a game, set up as it last was in this tab. */
  playGame(card: GameCard): void {
    this.playAgain({ ...(recallChoices(card) ?? card.defaults), seed: card.defaults.seed });
  }

  /** Starts a new match under a preset: as it last was in this tab, or else with the preset's own level and minds. */
  playPreset(card: GameCard, preset: string): void {
    const earlier = recallChoices(card);
    const choices = earlier?.preset === preset ? earlier : withPreset(card.defaults, preset, card);
    this.playAgain({ ...choices, seed: card.defaults.seed });
  }

  /** Starts a match and shows it, but a room that waits in its lobby goes on waiting. */
  choose(choices: Choices): void {
    if (!this.membership.room.value?.is_in_lobby) {
      this.lender.noteChosen(choices);
      this.play(choices);
      return;
    }
    this.prepare(choices);
    this.send({ type: "propose", choices });
  }

  /** Asks again for a match that could not start, as after a file has been mended. */
  tryAgain(): void {
    if (this.lastAsked) this.start(this.lastAsked);
  }

  /** Shows the title screen, over a match of this game. */
  showTitle(card = this.playback.match.value?.card ?? this.games.value[0]): void {
    this.membership.leave();
    this.workshop.show(false);
    this.wantsSeat.value = true;
    this.screen.value = "title";
    rememberShownMatch(null);
    this.send({ type: "speed", speed: 1 });
    if (card) this.start(card.defaults);
  }

  restart(changes?: Partial<Choices>): void {
    const match = this.playback.match.value;
    if (!match) return;
    if (match.isRecording && !changes) {
      this.workshop.seek(0);
      this.send({ type: "pause", paused: false });
    } else {
      const { minds, scenario } = match.startable;
      this.play({ ...match.startable, minds: scenario ? this.lender.atPresent(minds) : minds, ...changes });
    }
  }

  /** Shows the moment that the address links to. Until that has begun, the title screen stays. */
  openLink(fragment: string): void {
    this.membership.leave();
    this.beginOpening();
    this.isOpeningLink = true;
    this.send({ type: "workshop", request: { type: "open_link", fragment } });
  }

  /** The workshop has refused what was last asked of it. */
  noteTrouble(message: string): void {
    this.trouble.value = message;
    this.isOpeningLink = false;
  }

  /** Any trouble from here on is about files or a link. */
  beginOpening(): void {
    this.isOpeningFiles.value = true;
    this.trouble.value = undefined;
    this.lastAsked = undefined;
  }

  /** A tab that has a place in the room goes straight back. Any other is asked for a name. */
  acceptInvitation(): void {
    const code = this.membership.invitation();
    if (this.membership.room.value?.code === code) return;
    this.membership.leave();
    if (this.membership.hasPlaceIn(code)) {
      this.workshop.show(false);
      this.screen.value = "match";
      this.membership.rejoin(code);
    } else {
      this.showInvitedGame();
      this.membership.dialogCode.value = code;
    }
  }

  showInvitedGame(): void {
    this.showTitle(this.games.value.find((card) => card.seats > 0));
  }

  /** The server has started a match, which is now on show. */
  noteStarted(isRecording: boolean): void {
    if (isRecording) {
      this.screen.value = "match";
      this.maps.finish();
    }
    if (isRecording && this.isOpeningLink) {
      this.isOpeningLink = false;
      this.wantsSeat.value = false;
      this.workshop.show(true);
      this.workshop.showTab("Why");
    } else if (!this.isOpeningLink && linkInAddress()) {
      forgetFragment();
    }
    this.rememberMatch();
    this.trouble.value = undefined;
  }

  takeMap(map: DroppedMap): void {
    const isPlayed = this.maps.onOffer === undefined;
    if (!this.maps.keep(map)) {
      this.membership.announce(
        `${map.name} is too large for the browser to keep. Open it again after a reload.`,
      );
    }
    if (isPlayed) {
      this.isFromCommandLine = false;
      this.screen.value = "match";
      this.rememberMatch();
    }
  }

  private rememberMatch(): void {
    const match = this.playback.match.value;
    if (!match || this.screen.value === "title" || this.membership.room.value) return;
    // A recording, or a tick that the command line named, is not the tab's to start again.
    if (match.isRecording || this.isFromCommandLine) {
      rememberShownMatch(null);
      return;
    }
    const scenario = match.choices.scenario && match.choices;
    if (!scenario) rememberChoices(match.card, match.choices);
    rememberShownMatch({ game: match.choices.game, wantsSeat: this.wantsSeat.value, scenario });
  }

  cardOf(game: string | null | undefined): GameCard | undefined {
    return this.games.value.find((card) => card.defaults.game === game);
  }

  /** Plays earlier choices, as far as this server still offers them. */
  playAgain(earlier: Choices): void {
    const card = this.cardOf(earlier.game);
    if (card) this.play(this.onOffer(earlier, card));
  }

  /** The same choices, with a default for whatever is not on offer here. It says which those are. */
  onOffer(earlier: Choices, card: GameCard): Choices {
    const isOfThePage = (name: string): boolean =>
      this.maps.has(name) || this.lender.brainOf(name) !== undefined;
    const { choices, gone } = withinOffers(earlier, card, isOfThePage);
    const names = gone.map((name) => (this.lender.isKey(name) ? "an erased brain" : name));
    if (gone.length > 0)
      this.membership.announce(`No longer on offer, so the default plays: ${names.join(", ")}.`);
    return choices;
  }

  /** Sends the workshop whatever in these choices only the page has. */
  lendFor(choices: Choices): void {
    if (this.membership.isHost) this.maps.restore(choices.level);
    if (this.membership.room.value) return;
    this.lender.lend(choices.minds);
    if (choices.scenario) this.courses.send(choices.scenario.course);
  }

  private prepare(choices: Choices): void {
    this.isOpeningFiles.value = false;
    this.lendFor(choices);
  }

  private start(choices: Choices, at?: Spot): void {
    this.lastAsked = choices;
    this.isFromCommandLine = false;
    this.prepare(choices);
    this.send({ type: "start", choices, at, seated: this.screen.value === "match" && this.wantsSeat.value });
  }

  /** Shows the recording or the tick that the command line named. */
  openFromCommandLine(): void {
    this.screen.value = "match";
    this.wantsSeat.value = false;
    this.workshop.isOpen.value = false;
    this.workshop.show(true);
    this.isFromCommandLine = true;
    this.send({ type: "open" });
  }
}
