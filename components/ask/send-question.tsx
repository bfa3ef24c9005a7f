import type { AnswerProgress } from "#lib/domain/ask/answer";
import type { Outcome } from "#lib/domain/problem";
import type { WriterKind } from "#lib/domain/run/brief";

type Question = { question: string; collection: string; writer: WriterKind };
type Line = AnswerProgress | { id: string } | { error: { code: "unavailable"; message: string } };

const BROKE_OFF = {
  code: "unavailable",
  message: "The answer broke off. Your question is still here: check the connection, then ask again.",
} as const;

/** Gives the stored answer's id, and tells of what comes before it. */
export async function sendQuestion(
  question: Question,
  onProgress: (progress: AnswerProgress) => void,
  signal: AbortSignal,
): Promise<Outcome<string>> {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch("/api/ask", { method: "POST", headers, body: JSON.stringify(question), signal });
    if (!response.ok) return { ok: false, ...BROKE_OFF, ...(await response.json()).error };
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines.map((text): Line => JSON.parse(text))) {
        if ("id" in line) return { ok: true, value: line.id };
        if ("error" in line) return { ok: false, ...line.error };
        onProgress(line);
      }
    }
  } catch {
    // A lost connection, or a proxy's page in place of our JSON.
  }
  return { ok: false, ...BROKE_OFF };
}
