const BEAT_MILLISECONDS = 1000 / 30;

/** Calls `beat` 30 times a second, with the time at which the next is due. Messages are read in between. */
export function keepBeat(beat: (deadline: number) => void): void {
  let dueAt = performance.now();
  // A timer waits at least 4 ms, which a long job would lose on each beat. A message to oneself does not.
  const atOnce = new MessageChannel();
  atOnce.port1.onmessage = playBeat;

  function playBeat(): void {
    const now = performance.now();
    // Time that was lost is not made up for, or the match would race after a hitch.
    const isWholeBeatLate = now >= dueAt + BEAT_MILLISECONDS;
    dueAt = (isWholeBeatLate ? now : dueAt) + BEAT_MILLISECONDS;
    beat(dueAt);
    const wait = dueAt - performance.now();
    if (wait > 0) setTimeout(playBeat, wait);
    else atOnce.port2.postMessage(null);
  }

  playBeat();
}
