import { setMaxListeners } from "node:events";
import { shareGates } from "#lib/models/chat/gate";
import { inBackground } from "#lib/models/local/background";
import { keepEmbedding } from "#lib/search/background";
import { keepComparing } from "#lib/staleness/comparisons";
import { keepSchedule } from "./schedule";
import { work } from "./worker";

const stopping = new AbortController();
setMaxListeners(0, stopping.signal);
// `disconnect` is the server dying without a word. Either way the runs go back to the queue.
for (const cause of ["SIGTERM", "SIGINT", "disconnect"]) process.on(cause, () => stopping.abort());
stopping.signal.addEventListener("abort", () => setTimeout(() => process.exit(0), 2000));
if (!process.connected) stopping.abort();

const [index = 0, of = 1] = process.argv.slice(2).map(Number);
shareGates(of);
if (index === 0) {
  inBackground(() => {
    void keepEmbedding(stopping.signal);
    void keepComparing(stopping.signal);
    void keepSchedule(stopping.signal);
  });
}
await work(stopping.signal, { index, of });
process.exit(0);
