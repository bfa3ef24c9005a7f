import { clearLine, cursorTo } from "node:readline";

/** Shows progress on standard error: one line that is overwritten in a terminal, a line now and then in a log. */
export function progressLine(): { show(message: string): void; clear(): void } {
  const { stderr } = process;
  let shownAt = Date.now();
  function clear(): void {
    if (!stderr.isTTY) return;
    cursorTo(stderr, 0);
    clearLine(stderr, 0);
  }
  function show(message: string): void {
    if (Date.now() - shownAt < (stderr.isTTY ? 100 : 5000)) return;
    shownAt = Date.now();
    clear();
    stderr.write(stderr.isTTY ? message.slice(0, stderr.columns - 1) : `${message}\n`);
  }
  return { show, clear };
}
