import { signal } from "@preact/signals";
import type { Answers, Purpose, Question } from "../generated/workshop";
import type { NamedBytes } from "../net/connection";
import { programName } from "../program-name";
import { recallJson, remember } from "../storage";

export const LARGEST_UPLOAD = 64 << 20;
const MOST_FILES = 5000;
const MOST_MAPS = 20;
/** The server needs only the names of these, and in a map's folder they are most of the bytes. */
const MEDIA = /^(image|audio|video|font)\/|^application\/pdf$/;
export const NO_ANSWERS: Answers = { file: null, walls: [], scale: null };

export interface DroppedMap {
  name: string;
  text: string;
}

type Upload = (files: NamedBytes[], purpose: Purpose, answers: Answers) => void;

/** The maps that were opened in this tab, and the files that are being opened. */
export class Maps {
  /** Newest last, in our own format. The server is sent one again whenever it is to be played. */
  readonly kept = signal(recallJson<DroppedMap[]>("maps", "tab") ?? []);
  /** What the server must know before it can open the last files. */
  readonly question = signal<Question | undefined>();
  /** While a match is being chosen, a map is handed to this and not played at once. */
  onOffer: ((name: string) => void) | undefined;
  /** The files of the last upload, until they have opened. */
  private opening: NamedBytes[] = [];

  constructor(private readonly upload: Upload) {}

  has(name: string | null): boolean {
    return this.kept.value.some((map) => map.name === name);
  }

  /** Sends a recording, or a map with its tilesets. It fails with the reason if they cannot be sent. */
  async open(files: File[]): Promise<void> {
    const needed = files.map((file) => (MEDIA.test(file.type) ? new File([], file.name) : file));
    if (needed.length > MOST_FILES || new Blob(needed).size > LARGEST_UPLOAD) {
      throw new Error(
        `The page takes at most ${LARGEST_UPLOAD >> 20} MiB or ${MOST_FILES} files at once. ` +
          `Drop a map with just its tilesets, or open a large recording with \`${programName.value} replay FILE\`.`,
      );
    }
    const read = async (file: File): Promise<NamedBytes> => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    this.opening = await Promise.all(needed.map(read));
    this.answer(NO_ANSWERS);
  }

  answer(answers: Answers): void {
    this.upload(this.opening, this.onOffer ? "offer" : "play", answers);
  }

  /** Lets go of the files, once they have opened or are no longer wanted. */
  finish(): void {
    this.opening = [];
    this.question.value = undefined;
  }

  /** Keeps a map that the server has read. It says whether the map will outlast a reload. */
  keep({ name, text }: DroppedMap): boolean {
    this.finish();
    const others = this.kept.value.filter((other) => other.name !== name);
    this.kept.value = [...others, { name, text }].slice(-MOST_MAPS);
    this.onOffer?.(name);
    // A browser gives a tab only a few megabytes, so the oldest make way.
    for (let stored = this.kept.value; stored.length > 0; stored = stored.slice(1)) {
      if (remember("maps", JSON.stringify(stored), "tab")) return true;
    }
    remember("maps", JSON.stringify(others), "tab");
    return false;
  }

  /** Sends the server the map of this name, if it is one of these. */
  restore(name: string | null): void {
    const map = this.kept.value.find((map) => map.name === name);
    if (!map) return;
    const bytes = new TextEncoder().encode(map.text);
    this.upload([{ name: map.name, bytes }], "restore", NO_ANSWERS);
  }
}
