import type { Draft } from "#components/verify/verify-form";
import { loadCollection } from "#db/library/collections";
import { loadDocument } from "#db/library/documents";
import { storedText } from "#db/verification/pages";
import { hasLines, type PageRequest, type PageSummary } from "#lib/domain/verification/verified-page";
import { decode } from "#lib/library/readers/decode";

/** The id of a verified page whose text is to change, or of a library document. */
export type PresetQuery = Partial<Record<"change" | "document", string | string[]>>;

/** A longer page is uploaded, and not edited in a field. */
const LONGEST_PASTE = 500_000;

/** What the form starts with. `pages` are all that have been verified. */
export async function presetOf(
  query: PresetQuery,
  pages: (PageSummary & PageRequest)[],
): Promise<{ scope: string; preset: Partial<Draft> }> {
  const page = pages.find(({ id }) => id === query.change);
  const bytes = page && (await storedText(page))?.bytes;
  if (page && bytes) {
    const { id, name, contradictionsOnly } = page;
    const text = hasLines(name) && bytes.length <= LONGEST_PASTE ? decode({ bytes }) : "";
    const preset = { name, text, contradictionsOnly, collection: page.collection ?? "" };
    return { scope: id, preset: { ...preset, way: text ? "Paste" : "Upload" } };
  }
  const document = query.document ? await loadDocument(String(query.document)) : null;
  const from = document?.collectionId && (await loadCollection(document.collectionId))?.name;
  if (document && from)
    return {
      scope: document.id,
      preset: { way: "From the library", from, collection: from, documents: [document.origin] },
    };
  const latest = pages.toSorted((one, other) => other.verifiedAt - one.verifiedAt)[0];
  return { scope: "new", preset: { collection: latest?.collection ?? "" } };
}
