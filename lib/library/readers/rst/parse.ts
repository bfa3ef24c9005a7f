import {
  createDefaultParserOptions,
  RstDirective,
  type RstNode,
  RstNodeRegistrar,
  type RstNodeSource,
  RstParserState,
  type RstText,
  RstToHtmlCompiler,
} from "rst-compiler";
import { dedent } from "../includes";
import type { Warnings } from "../warnings";

export type Directive = { name: string; argument: string; options: Map<string, string>; body: string };

const DIRECTIVE = /^ *\.\. +([\w:.+-]+?) ?::(?: +(.*))?$/;
const OPTION = /^:([\w -]+):(?: +(.*))?$/;
// Markup may border on any punctuation, but the parser knows only that of ASCII. "\ " is a space that is not shown.
const BEFORE_MARKUP = /(?<=[^\0-\x7f])(?<=\p{P})(?=``\S|\*\*\S|:[\w:]+:`)(?!(?:``|\*\*)(?:[\s\p{P}]|$))/gu;
const AFTER_MARKUP = /(?<=[^\s`*](?:``?_{0,2}|\*\*))(?=[^\0-\x7f])(?=\p{Pd}|\p{Pe}|\p{Pf}|\p{Po})/gu;

/** Takes the lines that are indented further than `indent`. */
function takeBlock(state: RstParserState, indent: number): string {
  const lines: string[] = [];
  while (state.canConsume() && (state.peekIsNewLine() || state.peekIndentSize() > indent))
    lines.push(state.consume().str);
  return dedent(lines.join("\n"));
}

function directiveNode({ registrar, lineIdx }: RstParserState, name: string, text: string): RstDirective {
  return new RstDirective(registrar, { startLineIdx: lineIdx, endLineIdx: lineIdx }, [], name, false, [], null, text);
}

const compiler = new RstToHtmlCompiler();
compiler.nodeParsers.unshift({
  parse(state: RstParserState, indent: number, _parent: unknown, previous?: RstNode) {
    // The parser expects one width of indent throughout, and authors use any.
    if (state.peekIndentSize() > indent) {
      const isLiteral = previous?.nodeType === "Paragraph" && previous.textContent.trimEnd().endsWith("::");
      return directiveNode(state, isLiteral ? "code" : "compound", `\n\n${takeBlock(state, indent)}`);
    }
    // Only a directive's name tells whether its body is markup, so the body is kept as text until then.
    const [line, name = "", argument = ""] = state.peekTest(DIRECTIVE) ?? [];
    if (!line) return null;
    state.consume();
    return directiveNode(state, name.toLowerCase(), `${argument}\n${takeBlock(state, indent)}`);
  },
});

/** The argument is what stands before the options or the first empty line. */
export function directiveOf(node: RstDirective): Directive {
  const lines = node.rawBodyText.split("\n");
  const blank = lines.findIndex((line, at) => at > 0 && !line.trim());
  const head = blank < 0 ? lines : lines.slice(0, blank);
  const first = head.findIndex((line, at) => at > 0 && OPTION.test(line));
  const options = first < 0 ? [] : head.slice(first).join("\n").replace(/\n +/g, " ").split("\n");
  return {
    name: node.directive,
    argument: (first < 0 ? head : head.slice(0, first)).join("\n").trim(),
    options: new Map(
      options.map((line) => OPTION.exec(line)).map((match) => [match?.[1] ?? "", match?.[2]?.trim() ?? ""]),
    ),
    body: dedent(lines.slice(head.length).join("\n")).replace(/^\n+/, "").trimEnd(),
  };
}

const withSpaces = (line: string) =>
  line.replace(/([^\t]*)\t/g, (_, before: string) => before.padEnd((Math.floor(before.length / 8) + 1) * 8));

/** Parses the pieces of one document, which share the levels of their headings. */
export function rstParser(warnings: Warnings): (text: string) => readonly RstNode[] {
  const [markers, registrar] = [[] as string[], new RstNodeRegistrar()];
  const options = createDefaultParserOptions();
  const nodesOf = (text: string): readonly RstNode[] => {
    const tokens = text.split("\n").map((line, idx) => ({ idx, str: withSpaces(line).trimEnd() }));
    return new State(options, tokens, compiler, registrar).rootBodyNodes;
  };
  class State extends RstParserState {
    override registerSectionMarker(marker: string): number {
      if (!markers.includes(marker)) markers.push(marker);
      return markers.indexOf(marker) + 1;
    }
    override parseRstToAst(text: string): readonly RstNode[] {
      return nodesOf(dedent(text));
    }
    override parseInlineNodesWithDelimiter(text: string, source: RstNodeSource, delimiter?: string): RstText[][] {
      const spaced = text.replace(BEFORE_MARKUP, "\\ ").replace(AFTER_MARKUP, "\\ ");
      return super.parseInlineNodesWithDelimiter(spaced, source, delimiter);
    }
  }
  // One fault, such as a table that is out of line, must not cost the rest of the file.
  const tolerant = (text: string, isPart = false): readonly RstNode[] => {
    try {
      return nodesOf(text);
    } catch (error) {
      if (error instanceof RangeError) throw error;
      if (!isPart) return text.split(/\n\n+(?=\S)/).flatMap((part) => tolerant(part, true));
      warnings.add("Faulty markup is kept as code", `“${text.trim().split("\n")[0]?.slice(0, 40)}”`);
      return nodesOf(`.. code::\n\n${text.replace(/^/gm, "   ")}`);
    }
  };
  const parsed = new Map<string, readonly RstNode[]>();
  return (text) => {
    const nodes = parsed.get(text) ?? tolerant(text);
    parsed.set(text, nodes);
    return nodes;
  };
}
