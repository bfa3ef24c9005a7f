import { type AddResult, LIBRARY_LIMITS, megabytes } from "#lib/domain/library/library";

/** A file that was chosen or dropped. `folder` is the name of the folder that it came in, and `origin` its path below. */
export type Picked = { file: File; origin: string; folder?: string };

export type SendOptions = {
  replace?: boolean;
  restore?: boolean;
  preview?: boolean;
  document?: string;
  onProgress?: (note: string) => void;
  signal?: AbortSignal;
};

async function* resultsOf(response: Response, onProgress?: (note: string) => void): AsyncGenerator<AddResult[]> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    const parsed: (AddResult | { progress: string })[] = lines.map((line) => JSON.parse(line));
    for (const line of parsed) if ("progress" in line) onProgress?.(line.progress);
    const results = parsed.filter((line) => "status" in line);
    if (results.length) yield results;
  }
}

/** Uploads one file, and yields its results as they come. A failure is a result too, unless it was stopped. */
export async function* sendFile(
  collectionId: string,
  { file, origin, folder }: Picked,
  { signal, onProgress, ...options }: SendOptions,
): AsyncGenerator<AddResult[]> {
  const refused = (message: string): AddResult[] => [{ origin, status: "refused", message }];
  if (file.size > LIBRARY_LIMITS.fileBytes) {
    yield refused(
      `The file has ${megabytes(file.size)}, and the limit is ${megabytes(LIBRARY_LIMITS.fileBytes)}. Split it into smaller files.`,
    );
    return;
  }
  const query = Object.entries({ origin, folder, progress: Boolean(onProgress), ...options }).flatMap(
    ([name, value]) => (value ? [[name, String(value)]] : []),
  );
  try {
    const response = await fetch(`/api/library/${collectionId}?${new URLSearchParams(query)}`, {
      method: "POST",
      headers: { "content-type": "application/octet-stream" },
      body: file,
      signal,
    });
    if (response.ok) yield* resultsOf(response, onProgress);
    else {
      const fallback =
        response.status === 413
          ? "A proxy in front of Stormdesk does not let a file of this size through."
          : "Stormdesk did not take the file: it may be restarting, or a proxy is in the way. Add the file again.";
      yield refused((await response.json().catch(() => null))?.error?.message ?? fallback);
    }
  } catch {
    if (!signal?.aborted)
      yield refused("The upload broke off. Check the connection and that the file is still there, then add it again.");
  }
}
