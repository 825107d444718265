import { signal } from "@preact/signals";
import { recall, remember } from "./storage";

const VOLUME = 0.12;
/** The same effect is not played again within this many seconds. */
const SHORTEST_GAP = 0.06;

/** One note of an effect, which may slide in pitch. Times are in seconds. */
export interface Note {
  hertz: number;
  slideTo?: number;
  length: number;
  delay?: number;
  wave?: OscillatorType;
  volume?: number;
}

/** Notes one after another. */
export function melody(hertz: number[], length: number): Note[] {
  return hertz.map((pitch, index) => ({ hertz: pitch, length: length * 1.8, delay: index * length }));
}

/** Short synthesised effects. Browsers allow none before the first gesture. */
export class Sound {
  readonly muted = signal(recall("muted") === "true");
  isHushed = true;
  private audio: AudioContext | undefined;
  private drone: GainNode | undefined;
  private readonly lastPlayed = new WeakMap<Note[], number>();

  constructor() {
    const wake = (): void => {
      this.audio ??= new AudioContext();
      void this.audio.resume();
    };
    addEventListener("pointerup", wake);
    addEventListener("keydown", wake);
  }

  toggle(): void {
    this.muted.value = !this.muted.value;
    remember("muted", String(this.muted.value));
  }

  /** Keeps a soft buzz going at a level from 0 to 1. It dies away unless this is called again. */
  buzz(level: number): void {
    const audio = this.audio;
    if (!audio || this.muted.value || this.isHushed) return;
    this.drone ??= startDrone(audio);
    const now = audio.currentTime;
    this.drone.gain.cancelScheduledValues(now).setTargetAtTime(VOLUME * 0.16 * level, now, 0.15);
    this.drone.gain.setTargetAtTime(0, now + 0.4, 0.1);
  }

  play(effect: Note[]): void {
    const audio = this.audio;
    if (!audio || this.muted.value || this.isHushed) return;
    if (audio.currentTime - (this.lastPlayed.get(effect) ?? -1) < SHORTEST_GAP) return;
    this.lastPlayed.set(effect, audio.currentTime);
    for (const { hertz, slideTo = hertz, length, delay = 0, wave = "triangle", volume = 1 } of effect) {
      const start = audio.currentTime + delay;
      const end = audio.currentTime + delay + length;
      const oscillator = new OscillatorNode(audio, { type: wave });
      const envelope = new GainNode(audio, { gain: 0 });
      oscillator.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(slideTo, end);
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME * volume, start + length / 8);
      envelope.gain.exponentialRampToValueAtTime(0.0001, end);
      oscillator.connect(envelope).connect(audio.destination);
      oscillator.start(start);
      oscillator.stop(end);
    }
  }
}

/** Two saw waves a little out of tune beat against each other, as wings do. */
function startDrone(audio: AudioContext): GainNode {
  const muffler = new BiquadFilterNode(audio, { frequency: 620 });
  const volume = new GainNode(audio, { gain: 0 });
  for (const frequency of [196, 201]) {
    const wing = new OscillatorNode(audio, { type: "sawtooth", frequency });
    wing.connect(muffler);
    wing.start();
  }
  muffler.connect(volume).connect(audio.destination);
  return volume;
}
