/** Runs jobs one after another, so that two quick requests cannot each start a process. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#last.then(job);
    // A failure is for whoever added that job.
    this.#last = result.catch(() => {});
    return result;
  }
}
