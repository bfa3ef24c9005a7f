import type { Prompt } from "#lib/domain/models/chat";
import type { ProviderCapabilities } from "./capabilities";
import type { Failure, Parameter } from "./failure";

type Change = Partial<ProviderCapabilities>;

const FORMATS = ["json_schema", "loose_schema", "json_object", "text"] as const;

/** Every way to ask for less. The refusal's own words decide only which is tried first. */
function simplerRequests(sent: ProviderCapabilities, { schema }: Prompt, { refused }: Failure): Change[] {
  const most = refused?.most ?? Number.POSITIVE_INFINITY;
  const changes: Record<Parameter, (Change | false)[]> = {
    response_format: FORMATS.slice(FORMATS.indexOf(sent.format) + 1).map((format) => schema !== null && { format }),
    temperature: [sent.takesTemperature && { takesTemperature: false }],
    reasoning_effort: [sent.effort === "off" && { effort: "refused" }],
    max_tokens: [
      most < sent.longestReply && { longestReply: most },
      // Only reasoning models refuse `max_tokens`.
      sent.capParameter === "max_tokens" && { capParameter: "max_completion_tokens", thinks: true },
    ],
    stream: [sent.streams && { streams: false }],
  };
  const named = refused?.parameter ? changes[refused.parameter] : [];
  const single = [...new Set([...named, ...Object.values(changes).flat()])].filter((change) => change !== false);
  // A server that gives the same words for every fault may be refusing two things at once.
  return single.length > 1 ? [...single, Object.assign({}, ...single)] : single;
}

/** A gateway may put a request's id or time into every refusal. */
const wordingOf = (failure: Failure | null) =>
  failure?.detail.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? "#" : word));

/**
 * Sends a request, and simpler ones for as long as it is refused: a refusal is free, and every service words it
 * differently. What was given up is remembered only if that got a reply.
 */
export async function negotiate<Reply extends { failure: Failure | null; prompt: Prompt }>(
  capabilities: ProviderCapabilities,
  attempt: (sent: ProviderCapabilities) => Promise<Reply>,
): Promise<Reply & { sent: ProviderCapabilities }> {
  const start = { ...capabilities };
  let givenUp: Change = {};
  let reply = await attempt(start);
  let untried = reply.failure?.refused ? simplerRequests(start, reply.prompt, reply.failure) : [];
  for (let change = untried.shift(); change; change = untried.shift()) {
    const next = await attempt({ ...start, ...givenUp, ...change });
    if (wordingOf(next.failure) === wordingOf(reply.failure)) continue;
    // Another refusal than before means that this change got past the first.
    [givenUp, reply] = [{ ...givenUp, ...change }, next];
    untried = next.failure?.refused ? simplerRequests({ ...start, ...givenUp }, next.prompt, next.failure) : [];
  }
  if (!reply.failure) Object.assign(capabilities, givenUp);
  return { ...reply, sent: { ...start, ...givenUp } };
}
