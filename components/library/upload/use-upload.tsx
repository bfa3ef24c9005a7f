import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { isDocumentName, isZip } from "#lib/domain/library/formats";
import { ADD_STATUSES, type AddResult, type FolderComparison } from "#lib/domain/library/library";
import { changesBetween } from "#lib/domain/library/upload-plan";
import { messageOf, type Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { type Picked, type SendOptions, sendFile } from "./send-file";

export type UploadTarget = {
  collectionId: string;
  isEmpty: boolean;
  compare: (folder: string, results: AddResult[]) => Promise<Outcome<FolderComparison>>;
  remove: (ids: string[]) => Promise<Outcome>;
};

/** A result, with the file that gave it. */
export type Row = AddResult & { picked?: Picked };

/** `outdated` says what had changed when an earlier preview was to be applied. */
export type Preview = Omit<FolderComparison, "known"> & { phase: "preview"; rows: Row[]; outdated?: string };

export type UploadState =
  | { phase: "comparing" | "adding"; rows: Row[]; done: number; total: number; note?: string }
  | Preview
  | { phase: "done"; rows: Row[]; error?: string };

export type Upload = {
  state: UploadState | null;
  start(files: Picked[] | Promise<Picked[]>): void;
  /** Carries out what the preview showed. */
  apply(choice: { replace: boolean; restore: boolean; gone: FolderComparison["gone"] }): void;
  /** For files whose origin is taken, or that a person had removed. */
  resolve(files: Picked[], how: "replace" | "keep-both" | "restore"): void;
  show(results: AddResult[]): void;
  stop(): void;
  dismiss(): void;
};

const NO_ANSWER = "The server did not answer. Check the connection, then add the files again.";
const AT_ONCE = 2;
const MOST_COPIES = 50;

const folderOf = ({ folder, origin }: Picked) => folder ?? (isZip(origin) ? origin : undefined);
const bare = ({ origin, status }: AddResult): AddResult => ({ origin, status });

export function filesOf(rows: Row[], ...statuses: AddResult["status"][]): Picked[] {
  return [...new Set(rows.flatMap(({ picked, status }) => (picked && statuses.includes(status) ? [picked] : [])))];
}

export const keptOutFiles = (rows: Row[]): Picked[] =>
  filesOf(
    rows.filter(({ keptOut }) => keptOut),
    "skipped",
  );

/** A zip that was not read to its end says nothing about what it no longer holds. */
const isCutShort = ({ status, origin, picked }: Row) =>
  status === "refused" && origin === picked?.origin && isZip(origin);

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
    const report = (note?: string) =>
      setState({ phase: options.preview ? "comparing" : "adding", rows, done, total: files.length, note });
    async function work(): Promise<void> {
      for (const picked of waiting) {
        if (signal?.aborted) return;
        const isPicture = picked.folder && !isDocumentName(picked.origin);
        const sending = isPicture
          ? [[{ origin: picked.origin, status: "skipped" as const }]]
          : sendFile(collectionId, picked, { ...options, signal, onProgress: report });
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
      setState((last) => ({
        phase: "done",
        rows: last?.phase === "adding" ? last.rows : [],
        error: error instanceof TypeError ? NO_ANSWER : messageOf(error),
      }));
    }
    running.current = null;
    router.refresh();
  }

  async function compareFolders(rows: Row[]): Promise<FolderComparison[]> {
    const folders = Map.groupBy(rows, ({ picked }) => picked && folderOf(picked));
    const named = [...folders].flatMap(([folder, held]) => (folder ? [compare(folder, held.map(bare))] : []));
    return (await Promise.all(named)).map(unwrap);
  }

  async function preview(files: Picked[], outdated?: string): Promise<Preview | null> {
    const rows = await sendAll(files, { preview: true });
    if (running.current?.signal.aborted) return null;
    const compared = await compareFolders(rows);
    const gone = rows.some(isCutShort) ? [] : compared.flatMap((folder) => folder.gone);
    return { phase: "preview", rows, gone, held: compared.flatMap(({ held }) => held), outdated };
  }

  const start: Upload["start"] = (chosen) =>
    run(async () => {
      const files = await chosen;
      if (files.length === 0) return { phase: "done", rows: [], error: "There are no files in that." };
      const names = files.map((picked): Row => ({ origin: picked.origin, status: "added", picked }));
      // What a zip holds is known only once it has been read.
      const again =
        !isEmpty &&
        (files.some(({ origin }) => isZip(origin)) || (await compareFolders(names)).some(({ known }) => known));
      return again ? preview(files) : { phase: "done", rows: await sendAll(files, {}) };
    });

  const others = (files: Picked[]) => {
    const again = new Set(files);
    return state?.rows.filter(({ picked }) => !picked || !again.has(picked)) ?? [];
  };

  const apply: Upload["apply"] = ({ replace, restore, gone }) =>
    run(async (signal) => {
      if (state?.phase !== "preview") return state;
      const outdated = changesBetween(
        state.held,
        (await compareFolders(state.rows)).flatMap(({ held }) => held),
      );
      if (outdated) return preview(filesOf(state.rows, ...ADD_STATUSES), outdated);
      // To take over from another folder, what is unchanged is sent too: it then belongs to this one.
      const due = filesOf(state.rows, "added", "changed", ...(replace ? (["conflict", "unchanged"] as const) : []));
      const files = [...new Set([...due, ...(restore ? keptOutFiles(state.rows) : [])])];
      const rows = [...others(files), ...(await sendAll(files, { replace, restore }))];
      if (signal.aborted || gone.length === 0) return { phase: "done", rows };
      // What is gone may only have moved, to a file that did not arrive.
      const failed = rows.filter(({ status }) => status === "refused").length;
      if (failed > 0) {
        const error = `Nothing was removed, because ${plural(failed, "file")} could not be added. Mend or leave out what was refused, then add the folder again.`;
        return { phase: "done", rows, error };
      }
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
        how === "keep-both"
          ? (await Promise.all(files.map((file) => keepBoth(file)))).flat()
          : await sendAll(files, { [how]: true });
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
