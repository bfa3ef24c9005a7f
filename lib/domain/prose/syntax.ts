import type { Literal, Root } from "mdast";
import { fromMarkdown, type Options } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown, gfmTableToMarkdown } from "mdast-util-gfm-table";
import { type Options as Dialect, type Handle, toMarkdown } from "mdast-util-to-markdown";
import { gfmTable } from "micromark-extension-gfm-table";
import type { Construct, State } from "micromark-util-types";

/** Says that no sentence ends, and no label starts, here. */
export const JOINER = "&NoBreak;";
/** A line break inside a sentence, as against one that only wraps the Markdown. */
export const NEWLINE = "&NewLine;";

/** A marker, a joiner or a line break, exactly as it is written. */
export interface Sign extends Literal {
  type: "sign";
}

declare module "mdast" {
  interface PhrasingContentMap {
    sign: Sign;
  }
  interface RootContentMap {
    sign: Sign;
  }
}

declare module "micromark-util-types" {
  interface TokenTypeMap {
    sign: "sign";
  }
}

const MARKER = /^!?\[@[^\s[\],;@]+(?:[,;] ?@?[^\s[\],;@]+)*\]$/;
const LONGEST_SIGN = 400;

export const marker = (factId: string): string => `[@${factId}]`;

/** The facts that a sign cites; none unless it is a marker. */
export function citedBy({ value }: Sign): string[] {
  return value.match(/(?<=[@,; ])[^\s[\],;@]+/g) ?? [];
}

// A construct of the tokenizer, not a pattern over its output, so that code and `\[@escaped]` stay text.
function signBetween(opener: string, closer: string, isSign: (text: string) => boolean): Construct {
  return {
    tokenize(effects, ok, nok) {
      let text = "";
      const inside: State = (code) => {
        if (code === null || code < 0 || text.length > LONGEST_SIGN) return nok(code);
        text += String.fromCharCode(code);
        if (!opener.startsWith(text.slice(0, opener.length))) return nok(code);
        effects.consume(code);
        if (!text.endsWith(closer)) return inside;
        effects.exit("sign");
        return isSign(text) ? ok : nok;
      };
      return (code) => {
        effects.enter("sign");
        return inside(code);
      };
    },
  };
}

const isMarker = (text: string) => MARKER.test(text);
const isEntity = (text: string) => text === JOINER || text === NEWLINE;

const READING: Options = {
  extensions: [
    gfmTable(),
    // Characters 33, 38 and 91 are "!", "&" and "[". Without the first, "Stop![@a]" would start an image.
    {
      text: {
        33: signBetween("![@", "]", isMarker),
        38: signBetween("&N", ";", isEntity),
        91: signBetween("[@", "]", isMarker),
      },
    },
    // HTML stays text, and no line turns into code by its indent.
    { disable: { null: ["htmlFlow", "htmlText", "codeIndented"] } },
  ],
  mdastExtensions: [
    gfmTableFromMarkdown(),
    {
      enter: {
        sign(token) {
          this.enter({ type: "sign", value: this.sliceSerialize(token) }, token);
        },
      },
      exit: {
        sign(token) {
          this.exit(token);
        },
      },
    },
  ],
};

/** A link definition is read as text, so that no line vanishes, unless the caller deals with `definitions`. */
export function readMarkdown(markdown: string, { definitions = false } = {}): Root {
  const extensions = [...(READING.extensions ?? []), { disable: { null: definitions ? [] : ["definition"] } }];
  return fromMarkdown(markdown.replace(/\r\n?/g, "\n"), { ...READING, extensions });
}

// `peek` tells the text before a sign that mere punctuation follows, so that it escapes nothing for its sake.
const writeSign = Object.assign((node: Sign) => node.value, { peek: () => "]" });

// Row by row, because the stock handler pads a short row, which would change its text.
const writeTable: Handle = (table, _parent, state, info) => {
  const [header, ...rows] = table.children.map((row: unknown) => state.handle(row, table, state, info));
  return [header, `|${" --- |".repeat(table.children[0].children.length)}`, ...rows].join("\n");
};

export function writeMarkdown(root: Root, dialect: Dialect = {}): string {
  return toMarkdown(root, {
    extensions: [gfmTableToMarkdown({ tablePipeAlign: false }), dialect],
    handlers: { sign: writeSign, table: writeTable },
    unsafe: [{ character: "@", before: "\\[", inConstruct: "label" }, { character: "\r" }],
    bullet: "-",
    resourceLink: true,
  });
}
