// The quoting writer's time on the sample, with the encoders loaded: npm run bench -- quoting
import { startApp } from "#e2e/harness/app";
import { follow, startRun, TOPIC } from "./client";
import { SAMPLE } from "./handbook-sentences";

const app = await startApp();
try {
  await app.cli("add", SAMPLE);
  // On another subject, so that it loads the encoders and leaves no vector that the timed run could use.
  await follow(app, await startRun(app, { topic: "Two-factor authentication" }));

  const start = Date.now();
  const times: number[] = [];
  await follow(app, await startRun(app, { topic: TOPIC }), ({ at }) => times.push(at - start));
  console.log(`First event after ${times[0]} ms; article and verdicts after ${times.at(-1)} ms`);
} finally {
  await app.dispose();
}
