import { loadPassages, loadSection } from "#db/library/passages";
import type { Brief } from "#lib/domain/run/brief";
import { findExemplars } from "#lib/search/exemplars";
import { retrieve } from "#lib/search/retrieve";
import type { Sources } from "#lib/storm/context";

const MOST_EXEMPLARS = 6;

const web = () => import("#lib/web/web-passages");

/** The library, and the web only where the brief asks for it. */
export function sourcesFor(brief: Brief): Sources {
  const { collectionIds, leaveOut } = brief;
  return {
    passages: loadPassages,
    section: loadSection,

    async exemplars({ signal }, subjects) {
      const own = await findExemplars({ collectionIds, leaveOut, subjects, limit: MOST_EXEMPLARS });
      return brief.wikipedia ? [...own, ...(await (await web()).wikipediaExemplars({ brief, subjects, signal }))] : own;
    },

    async retrieve({ signal, warn }, { question, queries, seen, topK = brief.topK, lenient }) {
      const extra =
        brief.wikipedia || brief.web ? await (await web()).webPassages({ brief, queries, signal, warn }) : [];
      return retrieve({ collectionIds, leaveOut, question, queries, topK, seen, extra, lenient });
    },
  };
}
