import type { ReactNode } from "react";
import type { ModelTest } from "#lib/domain/models/model-settings";
import { Notice } from "../ui/notice";

const STRUCTURE = {
  schema: "Structured output works.",
  prompt: "The server takes no JSON schema, but the model gave JSON when asked. Expect a few more re-asks.",
  none: "The model did not give the JSON that was asked for. Runs are likely to pause; choose an instruction-tuned model.",
};
const WINDOW = {
  setting: (tokens: string) => `${tokens} tokens, as set.`,
  server: (tokens: string) => `${tokens} tokens, as the server reports.`,
  assumed: (tokens: string) =>
    `unknown, because the server does not say. Prompts are kept within ${tokens} tokens until you enter it above.`,
};
const ROOMY_WINDOW = 8192;

export function TestResult({ result }: { result: ModelTest }): ReactNode {
  const { server, milliseconds, structuredOutput, window, windowSource, concurrency } = result;
  const title = `${server} answered in ${(milliseconds / 1000).toFixed(1)} s`;
  return (
    <Notice role="status" tone={structuredOutput === "none" ? "warn" : "good"} title={title} className="mt-3">
      <p>{STRUCTURE[structuredOutput]}</p>
      <p>
        Context window: {WINDOW[windowSource](window.toLocaleString("en"))}
        {window < ROOMY_WINDOW && " That works, but some evidence will be left out of prompts."}
        {window < ROOMY_WINDOW && server === "Ollama" && " OLLAMA_CONTEXT_LENGTH raises it."}
      </p>
      <p>{concurrency === 1 ? "It gets one call at a time." : `It gets up to ${concurrency} calls at once.`}</p>
    </Notice>
  );
}
