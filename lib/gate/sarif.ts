import { oneLine } from "#lib/domain/text/one-line";
import type { RankedFlag } from "#lib/verify/strength";
import { detailsOf, kindOf, type Outcome, repositoryPath, worstFirst } from "./outcome";

const REWORD = "Correct the sentence or its source, or dismiss the flag.";

/** For each kind of flag: what it means, and what to do. */
const RULES: Record<RankedFlag["kind"] | "unreadable", [string, string]> = {
  contradicted: ["A source says otherwise.", REWORD],
  stale: ["The source has changed under this sentence.", "Update the article and publish it again, or edit the page."],
  conflict: ["The sources disagree.", "Settle it in the sources, or dismiss the flag."],
  partial: ["The source says only part of this.", REWORD],
  scope: ["The source limits this to a narrower case.", REWORD],
  heading: ["The heading claims more than the sources.", "Correct the heading, or dismiss the flag."],
  unsupported: ["No source covers this.", "Add a source, take the sentence out, or dismiss the flag."],
  uncited: ["This cites nothing.", REWORD],
  unchecked: ["This could not be checked.", "Let the machine download or restore the checker's models."],
  unreadable: ["The page could not be read.", "Mend the file, or leave it out of the paths."],
};

/** In a message, braces make a placeholder and brackets a link. */
const message = (lines: string[]) => ({
  text: lines
    .join("\n")
    .replace(/[{}]/g, "$&$&")
    .replace(/[[\]\\]/g, "\\$&"),
});

function locations(file: string, line = 1, length = 0) {
  const uri = repositoryPath(file).split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: 1, endLine: line, endColumn: length + 1 };
  return [{ physicalLocation: { artifactLocation: { uri }, region } }];
}

/** SARIF 2.1.0. Dismissed flags are left out, so that their alerts close. */
export function sarifReport({ flagged, unreadable, warnings, summary }: Outcome, version: string): string {
  const rules = Object.entries(RULES).map(([id, [meaning, help]]) => ({
    id,
    shortDescription: { text: meaning },
    fullDescription: { text: `${meaning} ${help}` },
    help: { text: help },
    defaultConfiguration: { level: "error" },
  }));
  const results = [
    ...unreadable.map(({ file, unreadable: cause }) => ({
      ruleId: "unreadable",
      level: "error",
      message: message([oneLine(cause)]),
      locations: locations(file),
    })),
    ...worstFirst(flagged).map(({ file, sentence }) => ({
      ruleId: kindOf(sentence),
      level: "error",
      message: message([`“${oneLine(sentence.text)}”`, ...detailsOf(sentence)]),
      locations: locations(file, sentence.line, sentence.lineLength),
      partialFingerprints: { "stormdeskFlag/v1": sentence.key },
    })),
  ];
  const { failure } = summary;
  const invocation = {
    executionSuccessful: !failure,
    toolExecutionNotifications: [
      ...(failure ? [{ level: "error", message: message([failure]) }] : []),
      ...warnings.map(({ file, warning }) => ({
        level: "warning",
        message: message([oneLine(warning)]),
        locations: locations(file),
      })),
    ],
  };
  const run = {
    tool: { driver: { name: "Stormdesk", semanticVersion: version, rules } },
    invocations: [invocation],
    columnKind: "utf16CodeUnits",
    results,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
