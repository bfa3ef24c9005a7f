import type { List, Nodes, Parents, RootContent } from "mdast";
import { mapSentences, type Section, type Sentence } from "#lib/domain/article/body";
import { proseTree } from "#lib/domain/prose/prose-markdown";
import { writeMarkdown } from "#lib/domain/prose/syntax";
import type { Span } from "#lib/domain/text/rich-text";
import { dialectOf, nestsFences } from "./dialects";
import { withSiteLinks } from "./links";
import type { Site } from "./site";

const BARE_ADDRESS = /\b(?:https?:\/\/|www\.)[^\s]*[^\s.,;:!?)"'”’]/gi;

/** A bare address becomes a link with its escapes still in it, and one that is no URL stops Docusaurus. */
function withPatternsAsCode(sentence: Sentence): Sentence {
  const patterns = [...sentence.text.matchAll(BARE_ADDRESS)]
    .filter(([text]) => /[<>{}[\]*~^\\`]|\W_|_\W/.test(text) || !URL.canParse(text.replace(/^www/i, "http://www")))
    .map(({ 0: text, index }): Span => ({ kind: "code", start: index, end: index + text.length }))
    .filter(({ start, end }) => !sentence.spans.some((span) => span.start < end && span.end > start));
  return { ...sentence, spans: [...sentence.spans, ...patterns] };
}

const descendantsOf = (node: Nodes): Nodes[] => [
  node,
  ...("children" in node ? node.children.flatMap(descendantsOf) : []),
];

/** A line for each sentence, so that a diff and a flag name just that one. Every generator joins them again. */
function breakAtSentences(parent: Parents): void {
  const children: RootContent[] = parent.children;
  for (const [at, node] of children.entries()) {
    const next = children[at + 1];
    if (node.type === "sign" && next?.type === "text" && next.value === " ") next.value = "\n";
  }
  // Text in one piece, since what needs an escape depends on its neighbours.
  const kept: RootContent[] = [];
  for (const node of children) {
    const last = kept.at(-1);
    if (node.type === "text" && last?.type === "text") last.value += node.value;
    else if (node.type !== "sign") kept.push(node);
  }
  Object.assign(parent, { children: kept });
}

/** Python-Markdown ends an item's inner block only at an empty line, and runs neighbouring lists together. */
function partLists(parent: Parents): void {
  const children: RootContent[] = parent.children;
  if (parent.type === "list" && descendantsOf(parent).some((node) => node.type === "listItem" && node.spread))
    for (const node of descendantsOf(parent)) if ("spread" in node) node.spread = true;
  const parted = children.flatMap((node, at): RootContent[] =>
    node.type === "list" && children[at - 1]?.type === "list" ? [{ type: "html", value: "<!-- -->" }, node] : [node],
  );
  if (parent.type === "listItem" && parted.length > children.length) parent.spread = true;
  Object.assign(parent, { children: parted });
}

function mkdocsNotes(nodes: Nodes[], site: Site): string[] {
  const nested = nodes.some(
    (node) => node.type !== "root" && "children" in node && node.children.some(({ type }) => type === "code"),
  );
  const counted = nodes.some((node): node is List => node.type === "list" && (node.start ?? 1) !== 1);
  return [
    nested &&
      !nestsFences(site) &&
      "Code inside a list has lost its language. To keep it, add pymdownx.superfences to mkdocs.yml.",
    nested && !site.extensions && "Code inside a list needs pymdownx.superfences in mkdocs.yml.",
    counted &&
      !site.extensions?.has("sane_lists") &&
      "A list that does not count from 1 needs sane_lists in mkdocs.yml.",
  ].filter((note) => typeof note === "string");
}

/** A page below its front matter. `notes` say what its site cannot show. */
export function pageText(title: string, sections: Section[], site: Site): { text: string; notes: string[] } {
  const linked = withSiteLinks(sections, site);
  // Where a citation would stand, a sentence ends.
  const marked = mapSentences(linked.sections, (sentence, { kind }) => [
    kind === "code" ? { ...sentence, factIds: [] } : { ...withPatternsAsCode(sentence), factIds: ["end"] },
  ]);
  const tree = proseTree(marked, (end) => end);
  tree.children.unshift({ type: "heading", depth: 1, children: [{ type: "text", value: title }] });
  const nodes = descendantsOf(tree);
  const parents = nodes.filter((node) => "children" in node);
  for (const parent of parents) breakAtSentences(parent);
  if (site.generator === "mkdocs") for (const parent of parents.toReversed()) partLists(parent);

  const fate = site.keepsUnknown ? "kept as written" : "left as plain text";
  const notes = [
    ...(linked.unknown.length ? [`Not found on the site, and ${fate}: ${linked.unknown.join(", ")}`] : []),
    ...(site.generator === "mkdocs" ? mkdocsNotes(nodes, site) : []),
  ];
  return { text: writeMarkdown(tree, dialectOf(site)), notes };
}
