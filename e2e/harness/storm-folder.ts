import { STORM_FILES } from "#lib/domain/article/storm-files";

const SNIPPETS = [
  "Honey bees store nectar in wax combs.",
  "A queen lays 2,000 eggs a day in spring.",
  "Drones are driven from the hive before winter.",
  "Varroa mites feed on larvae and spread viruses.",
  "Smoke calms a colony during an inspection.",
  "Foragers dance to show where flowers grow.",
];
const sources = SNIPPETS.map((snippet, index) => ({
  url: `https://bees.example/${index + 1}`,
  title: `Bees, part ${index + 1}`,
  snippets: [snippet, `This is page ${index + 1} of the guide.`],
}));

/** The files of a small `knowledge-storm` run. With `renumbered`, the polished text's numbers have all moved by one. */
export function stormFolder({ renumbered = false } = {}): Record<string, string> {
  const body = (shift: number) => {
    const cited = SNIPPETS.map(
      (snippet, index) => `${snippet.slice(0, -1)}[${((index + shift) % SNIPPETS.length) + 1}].`,
    );
    return `# Life in the hive\n\n${cited.join(" ")}\nBees are admirable.\n## Again\n${cited.toReversed().join("\n")}`;
  };
  const turn = {
    user_utterance: "How does a hive live?",
    agent_utterance: "Bees keep nectar in combs[1].",
    search_queries: ["bee hive life"],
    search_results: sources.slice(0, 5),
  };
  return {
    [STORM_FILES.draft]: body(0),
    [STORM_FILES.polished]: `# summary\n\nA queen lays 5,000 eggs a day [${renumbered ? 3 : 2}].\n\n${body(renumbered ? 1 : 0)}`,
    [STORM_FILES.references]: JSON.stringify({
      url_to_unified_index: Object.fromEntries(sources.map(({ url }, index) => [url, index + 1])),
      url_to_info: Object.fromEntries(sources.map((source) => [source.url, source])),
    }),
    [STORM_FILES.conversations]: JSON.stringify([
      { perspective: "Beekeeper: Keeps hives", dlg_turns: [turn] },
      { perspective: "Basic fact writer: The basics", dlg_turns: [{ ...turn, search_results: null }] },
    ]),
    [STORM_FILES.outline]: "# Life in the hive\n## Again",
  };
}
