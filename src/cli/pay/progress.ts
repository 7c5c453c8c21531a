const LOG_EVERY_MS = 2000;

/** One line on standard error that is rewritten in place. In a log it is a line now and then. */
export class Progress {
  #shown = '';
  #shownAt = Date.now();

  update(text: string): void {
    const { stderr } = process;
    if (text === this.#shown) return;
    if (!stderr.isTTY && Date.now() - this.#shownAt < LOG_EVERY_MS) return;
    this.clear();
    stderr.write(stderr.isTTY ? text.slice(0, (stderr.columns || 80) - 1) : `${text}\n`);
    this.#shown = text;
    this.#shownAt = Date.now();
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
