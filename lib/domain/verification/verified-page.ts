import type { Revision } from "#lib/domain/article/article";
import type { Finding } from "#lib/domain/checking/verdict";
import { formatOfName } from "#lib/domain/library/formats";
import type { AuditRow, SentenceResult } from "#lib/domain/review/audit-rows";
import type { ReviewState } from "#lib/domain/review/review";
import type { Evidence } from "#lib/domain/run/research";

/** Which page is verified against what. Verifying the same three again continues the same review. */
export type PageKey = {
  /** An upload's path, or a library document's origin. */
  name: string;
  /** The collection that the page is a document of; empty for one that was pasted or uploaded. */
  fromCollectionId: string;
  collectionId: string;
};

export type PageRequest = PageKey & { contradictionsOnly: boolean };

/** A page as it was last verified, in the shape that the Audit desk reads. A sentence's facts are its evidence. */
export type VerifiedPage = Revision &
  PageRequest & {
    id: string;
    latestRevision: number;
    verifiedAt: number;
    /** The version that was verified, if it is a library document. */
    documentId: string | null;
    /** What was left out of the page or of its evidence. */
    warnings: string[];
    /** These two are by sentence id, and leave out what claims nothing. */
    findings: Record<string, Finding>;
    results: Record<string, SentenceResult>;
    /** By fact id. */
    evidence: Record<string, Evidence>;
  };

/** A sentence of a verified page, with what shows it outside that page's desk. */
export type PageRow = AuditRow & { pageId: string; name: string; evidence: Evidence[] };

export type PageSummary = PageKey & {
  id: string;
  title: string;
  state: ReviewState;
  verifiedAt: number;
  /** Null once that has been deleted. */
  collection: string | null;
  /** These two count flagged sentences that nobody has accepted. */
  openFlags: number;
  contradictions: number;
  dismissed: number;
  /** What has changed since it was verified. */
  changed: "page" | "sources" | null;
};

export const hasLines = (name: string): boolean =>
  !["pdf", "docx", "pptx", "xlsx", "picture"].includes(formatOfName(name) ?? "");

export const pageHref = (pageId: string, sentenceId?: string): string =>
  `/verify/pages/${pageId}${sentenceId ? `?sentence=${sentenceId}` : ""}`;

/** Such as "docs/refunds.md, line 12 › Annual plans". */
export function placeOnPage(name: string, row: AuditRow): string {
  const file = row.result?.line ? `${name}, line ${row.result.line}` : name;
  return [file, row.section.heading].filter(Boolean).join(" › ");
}
