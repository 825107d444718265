import { signal } from "@preact/signals";
import type { Request } from "../generated/protocol";
import type { Choices, GameCard } from "../generated/workshop";
import type { Workshop } from "../workshop/workshop";
import {
  recallChoices,
  recallShownMatch,
  rememberChoices,
  rememberShownMatch,
  withinOffers,
  withPreset,
} from "./choices";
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
  /** Whether the match on show is the one that the command line opened. */
  private isFromCommandLine = false;

  constructor(
    private readonly send: (request: Request) => void,
    private readonly playback: Playback,
    private readonly workshop: Workshop,
    private readonly membership: Membership,
    private readonly maps: Maps,
  ) {}

  /** A slip of the finger must not end a game that others are playing. */
  get mayRestartByKey(): boolean {
    return this.membership.room.value === null || this.playback.frame.value?.over === true;
  }

  get canTryAgain(): boolean {
    return this.lastAsked !== undefined;
  }

  /** Starts a match and shows it. */
  play(choices: Choices): void {
    this.membership.closeDialog();
    this.screen.value = "match";
    this.start(choices);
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
      this.play({ ...match.startable, ...changes });
    }
  }

  /** A recording, or a level with its tilesets. */
  async openFiles(files: File[] | Promise<File[]>): Promise<void> {
    this.isOpeningFiles.value = true;
    this.trouble.value = undefined;
    this.lastAsked = undefined;
    try {
      await this.maps.open(await files);
    } catch (error) {
      this.trouble.value = error instanceof Error ? error.message : String(error);
    }
  }

  /** Decides what a new connection shows first. After a reload or a lost connection, that is the match that was showing. */
  begin(asked: GameCard | undefined, hasOpening: boolean): void {
    const match = this.playback.match.value;
    const shown = recallShownMatch();
    const earlierCard = this.cardOf(shown?.game);
    const earlier = earlierCard && recallChoices(earlierCard);
    // Whatever room the last connection was in, this one is in none.
    this.membership.receive({ type: "room", room: null });
    if (this.membership.invitation()) {
      this.acceptInvitation();
    } else if (shown && earlier) {
      this.wantsSeat.value = shown.wantsSeat;
      this.playAgain(earlier);
    } else if (hasOpening) {
      this.openFromCommandLine();
    } else if (match && this.screen.value === "match") {
      this.playAgain(match.startable);
    } else if (!match && asked) {
      this.play(asked.defaults);
    } else {
      this.showTitle();
    }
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
    rememberChoices(match.card, match.choices);
    rememberShownMatch({ game: match.choices.game, wantsSeat: this.wantsSeat.value });
  }

  cardOf(game: string | null | undefined): GameCard | undefined {
    return this.games.value.find((card) => card.defaults.game === game);
  }

  /** Plays earlier choices, as far as this server still offers them. */
  private playAgain(earlier: Choices): void {
    const card = this.cardOf(earlier.game);
    if (!card) return;
    const { choices, gone } = withinOffers(earlier, card, this.maps);
    if (gone.length > 0)
      this.membership.announce(`No longer on offer, so the default plays: ${gone.join(", ")}.`);
    this.play(choices);
  }

  private prepare(choices: Choices): void {
    this.isOpeningFiles.value = false;
    if (this.membership.isHost) this.maps.restore(choices.level);
  }

  private start(choices: Choices): void {
    this.lastAsked = choices;
    this.isFromCommandLine = false;
    this.prepare(choices);
    this.send({ type: "start", choices, seated: this.screen.value === "match" && this.wantsSeat.value });
  }

  /** Shows the recording or the tick that the command line named. */
  private openFromCommandLine(): void {
    this.screen.value = "match";
    this.wantsSeat.value = false;
    this.workshop.isOpen.value = false;
    this.workshop.show(true);
    this.isFromCommandLine = true;
    this.send({ type: "open" });
  }
}
