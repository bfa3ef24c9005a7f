import type { Document } from "./document";

const MEGABYTE = 1024 * 1024;

export const LIBRARY_LIMITS = {
  fileBytes: 200 * MEGABYTE,
  pdfPages: 3000,
  scannedPages: 500,
  megapixels: 150,
  /** Of one document, after reading: about 4,000 printed pages. */
  characters: 10_000_000,
  /** Of elements within each other. A level of a list is two. */
  nesting: 1000,
  /** Of files that one document includes, counted each time. */
  includes: 1000,
  zipEntries: 20_000,
  unpackedBytes: 1024 * MEGABYTE,
  readSeconds: 180,
  readMegabytes: 2048,
  name: 80,
} as const;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MEGABYTE).toLocaleString("en")} MB`;

export type Collection = { id: string; name: string; baseUrl: string | null; createdAt: number };

/** A heading of a document, and the ordinal of the passage that follows it. */
export type Heading = { level: number; text: string; before: number };

export const ADD_STATUSES = ["conflict", "refused", "changed", "gone", "added", "skipped", "unchanged"] as const;

/** What became of one document, or of a file that gave none. */
export type AddResult = {
  origin: string;
  /** `conflict`: its origin is taken by a document from elsewhere. `skipped`: no document, such as a picture. */
  status: (typeof ADD_STATUSES)[number];
  documentId?: string;
  message?: string;
  /** Skipped because a person had removed it. */
  keptOut?: true;
};
export type AddStatus = AddResult["status"];

type Counts = Partial<Record<AddStatus, number>>;

export function countResults(results: AddResult[]): Counts {
  const counts: Counts = {};
  for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

/** Such as "3 added, 1 refused". */
export function summariseCounts({ conflict = 0, refused = 0, ...others }: Counts): string {
  const counts = { ...others, refused: refused + conflict };
  const order = ["added", "changed", "unchanged", "gone", "refused", "skipped"] as const;
  return order.flatMap((status) => (counts[status] ? `${counts[status]} ${status}` : [])).join(", ");
}

export const summarise = (results: AddResult[]): string => summariseCounts(countResults(results));

/** Refused when it is named, but only skipped in a folder: many handbooks have pages that are all front matter. */
export const NO_TEXT = "The file is empty: it holds no text.";

/** Likewise: a repository is full of YAML and JSON files that are settings. */
export const NOT_A_DOCUMENT = "It is no OpenAPI description, and other YAML and JSON files cannot be read.";

export type CollectionSummary = Omit<Collection, "createdAt"> & { documents: number; changedAt: number | null };

export type DocumentSummary = {
  id: string;
  origin: string;
  title: string;
  version: number;
  addedAt: number;
  passages: number;
  /** How many articles cite any version of it. */
  articles: number;
};

/** `version` is the oldest that it cites. */
export type CitingArticle = { id: string; title: string; archived: boolean; citations: number; version: number };

/** A folder beside the collection: whether they have anything in common, and what the folder no longer holds. */
export type FolderComparison = {
  known: boolean;
  /** The current versions that adding it could touch. */
  held: { id: string; origin: string }[];
  /** `elsewhere`: it came from another folder, whose documents this one would replace. */
  gone: { id: string; origin: string; elsewhere: boolean }[];
};

/** No version is current once the document has been removed. */
export type DocumentVersion = Document & { current: boolean };

/** A stretch that differs between two versions. `place` is its heading path. */
export type TextChange = { place: string; parts: { value: string; added: boolean; removed: boolean }[] };
