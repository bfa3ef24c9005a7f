import { oneLine } from "#lib/domain/text/one-line";
import { detailsOf, kindOf, type Outcome, repositoryPath, worstFirst } from "./outcome";

function annotation(properties: Record<string, string | number>, message: string, level = "error"): string {
  const escaped = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return `::${level} ${escaped.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

/** GitHub Actions' workflow commands. It annotates only the first ten, and its log shows only each one's message. */
export function githubReport({ flagged, unreadable, warnings, summary }: Outcome): string {
  return [
    ...(summary.failure ? [annotation({ title: "Stormdesk" }, summary.failure)] : []),
    ...unreadable.map(({ file, unreadable: cause }) =>
      annotation({ file: repositoryPath(file), title: "Stormdesk: unreadable" }, oneLine(`${file}: ${cause}`)),
    ),
    ...worstFirst(flagged).map(({ file, sentence }) => {
      const place = { file: repositoryPath(file), line: sentence.line };
      const lines = [oneLine(`${place.file}:${place.line}: ${sentence.text}`), ...detailsOf(sentence)];
      return annotation({ ...place, title: `Stormdesk: ${kindOf(sentence)}` }, lines.join("\n"));
    }),
    ...warnings.map(({ file, warning }) =>
      annotation({ file: repositoryPath(file), title: "Stormdesk" }, oneLine(`${file}: ${warning}`), "warning"),
    ),
  ].join("");
}
