import type { Choices, Offer, ToolRequest } from "../generated/workshop";
import { whenInWords } from "./history";
import type { Library } from "./library";
import type { OwnBrain, Version } from "./records";

const OF_BRAIN = "own brain:";
const OF_VERSION = "own version:";
/** The same as the compiler's. Past it, nothing is sent. */
const LARGEST_BRAIN = 1 << 20;

export function fits(text: string): boolean {
  return new Blob([text]).size <= LARGEST_BRAIN;
}

/** What the choices of a match call a brain, whatever its text is by then. */
export function brainKey(brain: OwnBrain): string {
  return OF_BRAIN + brain.id;
}

/** What they call one text of it. */
export function versionKey(version: Version): string {
  return OF_VERSION + version.id;
}

/** The workshop keeps none of the person's brains. It is sent each again whenever that is to play. */
export class Lender {
  constructor(
    private readonly library: Library,
    private readonly ask: (request: ToolRequest) => void,
  ) {}

  /** The person's brain that a name of a mind stands for, if it is one of these keys. */
  brainOf(key: string | null | undefined): OwnBrain | undefined {
    if (key?.startsWith(OF_BRAIN)) return this.library.find(key.slice(OF_BRAIN.length));
    return this.library.find(this.versionOf(key)?.brain);
  }

  isKey(name: string): boolean {
    return name.startsWith(OF_BRAIN) || name.startsWith(OF_VERSION);
  }

  /** The same minds, with each of the person's at its present text. */
  atPresent(minds: string[]): string[] {
    return minds.map((mind) => {
      const brain = this.brainOf(mind);
      return brain ? brainKey(brain) : mind;
    });
  }

  /** The person's brains for a game, to list beside its own minds. `chosen` is among them even if it is an old text. */
  offers(game: string, chosen?: string): (Offer & { label: string })[] {
    const keys = new Set(this.library.present(game).map(brainKey));
    if (chosen && this.brainOf(chosen)) keys.add(chosen);
    return [...keys].map((key) => ({ name: key, label: this.nameOf(key), about: "One of your own brains." }));
  }

  /** Has each of the person's brains in this match open in it again next time. */
  noteChosen(choices: Choices): void {
    const match = { ...choices, minds: this.atPresent(choices.minds) };
    for (const mind of choices.minds) {
      const brain = this.brainOf(mind);
      if (brain) this.library.change(brain.id, { match });
    }
  }

  lend(minds: (string | null)[]): void {
    for (const key of new Set(minds)) {
      const brain = this.brainOf(key);
      if (!key || !brain) continue;
      const { text } = this.versionOf(key) ?? this.library.seal(brain);
      // A text past the limit would end the connection. The compiler refuses this one for the same reason.
      const sent = fits(text) ? text : "#".repeat(LARGEST_BRAIN + 1);
      this.ask({ type: "lend", key, name: this.nameOf(key), text: sent });
    }
  }

  private nameOf(key: string): string {
    const brain = this.brainOf(key);
    const version = this.versionOf(key);
    if (!brain) return key;
    const isOld = version && version.text !== this.library.current(brain).text;
    return isOld ? `${brain.name} of ${whenInWords(version.at)}` : brain.name;
  }

  private versionOf(key: string | null | undefined): Omit<Version, "id"> | undefined {
    return key?.startsWith(OF_VERSION) ? this.library.versions.get(key.slice(OF_VERSION.length)) : undefined;
  }
}
