import { type Quotation, quotationOf } from "#lib/domain/ask/answer";
import type { Passage } from "#lib/domain/library/document";
import { evidenceAt } from "#lib/domain/run/research";
import { similarity } from "#lib/search/similarity";
import { sectionKey } from "#lib/storm/writers/quoting/lines";

const MOST_SECTIONS = 3;
/** Below this likeness a sentence is on another subject, and to offer it would only waste a click. */
const LEAST_LIKENESS = 0.25;

/** The first few sections that the search found, each by its sentence that is closest to the question. */
export async function nearestSections(question: string, passages: Passage[]): Promise<Quotation[]> {
  const sections = [...Map.groupBy(passages, sectionKey).values()].slice(0, MOST_SECTIONS);
  const closest = sections.map(async (section) => {
    const lines = section.slice(0, 1).flatMap((passage) => passage.units.map((unit) => evidenceAt(passage, unit)));
    const [likeness = []] = await similarity(
      [question],
      lines.map(({ fact }) => fact.quote),
    );
    const most = Math.max(...likeness);
    return most < LEAST_LIKENESS ? [] : (lines[likeness.indexOf(most)] ?? []);
  });
  return (await Promise.all(closest)).flat().map(quotationOf);
}
