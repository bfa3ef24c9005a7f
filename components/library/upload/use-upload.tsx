import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { isDocumentName, isZip } from "#lib/domain/library/formats";
import type { AddResult, FolderComparison } from "#lib/domain/library/library";
import { messageOf, type Outcome } from "#lib/domain/problem";
import { type Picked, type SendOptions, sendFile } from "./send-file";

export type UploadTarget = {
  collectionId: string;
  isEmpty: boolean;
  compare: (folder: string, results: AddResult[]) => Promise<Outcome<FolderComparison>>;
  remove: (ids: string[]) => Promise<Outcome>;
};

/** A result, with the file that gave it. */
export type Row = AddResult & { picked?: Picked };

export type UploadState =
  | { phase: "comparing" | "adding"; rows: Row[]; done: number; total: number }
  | { phase: "preview"; rows: Row[]; gone: FolderComparison["gone"] }
  | { phase: "done"; rows: Row[]; error?: string };

export type Upload = {
  state: UploadState | null;
  start(files: Picked[] | Promise<Picked[]>): void;
  /** Carries out what the preview showed. */
  apply(choice: { replace: boolean; gone: FolderComparison["gone"] }): void;
  /** For files whose origin is taken. */
  resolve(files: Picked[], how: "replace" | "keep-both"): void;
  show(results: AddResult[]): void;
  stop(): void;
  dismiss(): void;
};

const AT_ONCE = 2;
const MOST_COPIES = 50;

const folderOf = ({ folder, origin }: Picked) => folder ?? (isZip(origin) ? origin : undefined);
const bare = ({ origin, status }: AddResult): AddResult => ({ origin, status });

export function filesOf(rows: Row[], ...statuses: AddResult["status"][]): Picked[] {
  return [...new Set(rows.flatMap(({ picked, status }) => (picked && statuses.includes(status) ? [picked] : [])))];
}

function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  throw new Error(outcome.message);
}

export function useUpload({ collectionId, isEmpty, compare, remove }: UploadTarget): Upload {
  const router = useRouter();
  const [state, setState] = useState<UploadState | null>(null);
  const running = useRef<AbortController | null>(null);
  const busy = state?.phase === "adding" || state?.phase === "comparing";

  useEffect(() => {
    if (!busy) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [busy]);

  async function sendAll(files: Picked[], options: SendOptions): Promise<Row[]> {
    const signal = running.current?.signal;
    const waiting = files.values();
    let [rows, done]: [Row[], number] = [[], 0];
    const report = () => setState({ phase: options.preview ? "comparing" : "adding", rows, done, total: files.length });
    async function work(): Promise<void> {
      for (const picked of waiting) {
        if (signal?.aborted) return;
        const isPicture = picked.folder && !isDocumentName(picked.origin);
        const sending = isPicture
          ? [[{ origin: picked.origin, status: "skipped" as const }]]
          : sendFile(collectionId, picked, { ...options, signal });
        for await (const results of sending) {
          rows = rows.concat(results.map((result) => ({ ...result, picked })));
          report();
        }
        done++;
      }
    }
    report();
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return rows;
  }

  async function run(work: (signal: AbortSignal) => Promise<UploadState | null>): Promise<void> {
    if (running.current) return;
    running.current = new AbortController();
    const { signal } = running.current;
    try {
      const next = await work(signal);
      setState(
        next?.phase === "done" && signal.aborted
          ? { ...next, error: "Stopped. The files that are not listed were not added." }
          : next,
      );
    } catch (error) {
      setState((last) => ({ phase: "done", rows: last?.phase === "adding" ? last.rows : [], error: messageOf(error) }));
    }
    running.current = null;
    router.refresh();
  }

  async function compareFolders(rows: Row[]): Promise<FolderComparison[]> {
    const folders = Map.groupBy(rows, ({ picked }) => picked && folderOf(picked));
    const named = [...folders].flatMap(([folder, held]) => (folder ? [compare(folder, held.map(bare))] : []));
    return (await Promise.all(named)).map(unwrap);
  }

  const start: Upload["start"] = (chosen) =>
    run(async (signal) => {
      const files = await chosen;
      if (files.length === 0) return { phase: "done", rows: [], error: "There are no files in that." };
      const names = files.map((picked): Row => ({ origin: picked.origin, status: "added", picked }));
      // What a zip holds is known only once it has been read.
      const again =
        !isEmpty &&
        (files.some(({ origin }) => isZip(origin)) || (await compareFolders(names)).some(({ known }) => known));
      if (!again) return { phase: "done", rows: await sendAll(files, {}) };
      const rows = await sendAll(files, { preview: true });
      return signal.aborted
        ? null
        : { phase: "preview", rows, gone: (await compareFolders(rows)).flatMap(({ gone }) => gone) };
    });

  const others = (files: Picked[]) => {
    const again = new Set(files);
    return state?.rows.filter(({ picked }) => !picked || !again.has(picked)) ?? [];
  };

  const apply: Upload["apply"] = ({ replace, gone }) =>
    run(async (signal) => {
      // To take over from another folder, what is unchanged is sent too: it then belongs to this one.
      const files = filesOf(
        state?.rows ?? [],
        "added",
        "changed",
        ...(replace ? (["conflict", "unchanged"] as const) : []),
      );
      const rows = [...others(files), ...(await sendAll(files, { replace }))];
      if (signal.aborted || gone.length === 0) return { phase: "done", rows };
      unwrap(await remove(gone.map(({ id }) => id)));
      return {
        phase: "done",
        rows: [...rows, ...gone.map(({ id, origin }): Row => ({ origin, status: "gone", documentId: id }))],
      };
    });

  async function keepBoth(picked: Picked, copy = 2): Promise<Row[]> {
    const rows = await sendAll([{ file: picked.file, origin: picked.origin.replace(/(\.\w+)?$/, ` (${copy})$1`) }], {});
    return rows[0]?.status === "conflict" && copy < MOST_COPIES ? keepBoth(picked, copy + 1) : rows;
  }

  const resolve: Upload["resolve"] = (files, how) =>
    run(async () => {
      const sent =
        how === "replace"
          ? await sendAll(files, { replace: true })
          : (await Promise.all(files.map((file) => keepBoth(file)))).flat();
      return { phase: "done", rows: [...others(files), ...sent] };
    });

  return {
    state,
    start,
    apply,
    resolve,
    show: (rows) => run(async () => ({ phase: "done", rows })),
    stop: () => running.current?.abort(),
    dismiss: () => setState(null),
  };
}
