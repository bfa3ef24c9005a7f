import { z } from "zod";
import { ADD_STATUSES, summariseCounts } from "./library";
import { remoteOf, shortCommit } from "./repository";

export const SOURCE_LIMITS = {
  address: 2000,
  patterns: 50,
  pattern: 200,
  /** Matching takes time that grows with their number. */
  wildcards: 5,
  files: 100_000,
  defaultPages: 1000,
  pages: 50_000,
  sitemaps: 200,
  /** Of one sync's results, those that its summary names. */
  listedResults: 500,
} as const;

export const CONNECTION_KINDS = ["git", "folder", "sitemap"] as const;
export type ConnectionKind = (typeof CONNECTION_KINDS)[number];

/** In minutes. */
export const SCHEDULES = { never: null, "15m": 15, hour: 60, day: 24 * 60, week: 7 * 24 * 60 } as const;
export type Schedule = keyof typeof SCHEDULES;
export const SCHEDULE_NAMES = Object.keys(SCHEDULES) as [Schedule, ...Schedule[]];

const line = (length: number) =>
  z
    .string()
    .trim()
    .max(length)
    .regex(/^\P{Cc}*$/u, "It holds a control character");

const pattern = line(SOURCE_LIMITS.pattern).refine(
  (text) => (text.match(/\*+/g)?.length ?? 0) <= SOURCE_LIMITS.wildcards,
  `A pattern may have ${SOURCE_LIMITS.wildcards} wildcards`,
);
/** A list, or as a form gives it: one a line. */
const patterns = z
  .union([z.array(z.string()), z.string().transform((text) => text.split("\n"))])
  .transform((list) => list.filter((one) => one.trim()))
  .pipe(z.array(pattern).max(SOURCE_LIMITS.patterns))
  .default([]);

/** What can be changed while a source stays the same source. */
export const sourceOptionsShape = {
  branch: line(250)
    .regex(/^(?![-+/])(?!.*(?:\.\.|@\{))[^\s~^:?*[\\]*$/, "This is not the name of a branch or tag")
    .default(""),
  include: patterns,
  exclude: patterns,
  pictures: z.union([z.boolean(), z.stringbool()]).default(false),
  pageLimit: z.coerce.number().int().min(1).max(SOURCE_LIMITS.pages).default(SOURCE_LIMITS.defaultPages),
  every: z.enum(SCHEDULE_NAMES).default("never"),
};
export type SourceOptions = z.output<z.ZodObject<typeof sourceOptionsShape>>;

export const sourceAddressShape = {
  address: line(SOURCE_LIMITS.address).min(1, "Give a repository's address, a folder's path or a site's sitemap"),
  kind: z.enum([...CONNECTION_KINDS, "auto"]).default("auto"),
  subfolder: line(1000)
    .transform((path) =>
      path
        .normalize("NFC")
        .split("/")
        .filter((part) => part && part !== "."),
    )
    .refine((parts) => !parts.includes(".."), "It must lie inside the source")
    .transform((parts) => parts.join("/"))
    .default(""),
};

export type Source = SourceOptions & {
  id: string;
  collectionId: string;
  kind: ConnectionKind;
  address: string;
  subfolder: string;
  /** What its documents are held under. It does not depend on where a repository is checked out. */
  folder: string;
};

const FORGE = /^(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)\/|\/_git\//;

export function kindOfAddress(address: string, branch = ""): ConnectionKind {
  if (/\.git\/?$/.test(address) || address.startsWith("file://")) return "git";
  if (/^https?:\/\/[^?#]*\.xml(?:\.gz)?(?:\?|$)/i.test(address)) return "sitemap";
  if (/^https?:\/\//i.test(address)) return branch || FORGE.test(remoteOf(address)?.name ?? "") ? "git" : "sitemap";
  return branch || remoteOf(address) ? "git" : "folder";
}

/** A folder or repository is read with the server's own rights, and no address guard stands before git. */
export const needsAdmin = (kind: ConnectionKind): boolean => kind !== "sitemap";

export const syncReportSchema = z.object({
  commit: z.string().nullable(),
  counts: z.partialRecord(z.enum(ADD_STATUSES), z.int()),
  /** What changed or has a message, the most pressing first. */
  results: z.array(
    z.object({
      origin: z.string(),
      status: z.enum(ADD_STATUSES),
      documentId: z.string().optional(),
      message: z.string().optional(),
    }),
  ),
  /** About the source as a whole. */
  notes: z.array(z.string()),
});
export type SyncReport = z.infer<typeof syncReportSchema>;

export const changedAnything = ({ counts }: SyncReport): boolean =>
  Boolean(counts.added || counts.changed || counts.gone);

export const summariseSync = ({ counts, commit }: SyncReport): string =>
  `${summariseCounts(counts)}${commit ? ` at commit ${shortCommit(commit)}` : ""}`;

export type Sync = {
  runId: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  at: number;
  /** What it is doing, or why it failed. */
  message: string | null;
  report: SyncReport | null;
};

export const isUnderway = (sync?: Sync): boolean => sync?.status === "queued" || sync?.status === "running";

/** `syncs` has the latest first, and then earlier ones that changed something. */
export type SourceStatus = Omit<Source, "folder"> & { collection: string; documents: number; syncs: Sync[] };

export const describeSource = ({ address, branch, subfolder }: Omit<Source, "folder">): string =>
  [address, branch && `(${branch})`, subfolder && `› ${subfolder}`].filter(Boolean).join(" ");
