import type { ReactNode } from "react";
import { Eyebrow } from "#components/ui/card";
import type { Section } from "#lib/domain/article/body";

/** An id for each section, made from its heading so that a link to it outlives most edits. */
export function sectionAnchors(sections: Section[]): string[] {
  const taken = new Set<string>();
  return sections.map(({ heading }) => {
    const slug = ["s", ...(heading?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("-");
    let anchor = slug;
    for (let count = 2; taken.has(anchor); count++) anchor = `${slug}-${count}`;
    taken.add(anchor);
    return anchor;
  });
}

export type ContentsEntry = { anchor: string; label: string; indented?: boolean };

/** A titled list of links within the page. */
export function ContentsList({ title, entries }: { title: string; entries: ContentsEntry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <nav aria-label={title} className="print:hidden">
      <Eyebrow>{title}</Eyebrow>
      <ul className="mt-1.5">
        {entries.map(({ anchor, label, indented }) => (
          <li key={anchor} dir="auto">
            <a href={`#${anchor}`} className={`block py-1 text-muted hover:text-ink ${indented ? "ps-3" : ""}`}>
              {label}
            </a>
          </li>
        ))}
      </ul>
    </nav>
  );
}

/** `after` adds entries below the article, such as its references. */
export function Contents({ sections, after = [] }: { sections: Section[]; after?: ContentsEntry[] }): ReactNode {
  const anchors = sectionAnchors(sections);
  const entries = sections.flatMap(({ heading, level }, index) =>
    heading ? [{ anchor: anchors[index] ?? "", label: heading, indented: level > 2 }] : [],
  );
  return <ContentsList title="Contents" entries={[...entries, ...after]} />;
}
