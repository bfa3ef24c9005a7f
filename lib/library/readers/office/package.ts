import { posix } from "node:path";
import { type Element, isTag, type ParentNode } from "domhandler";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { LIBRARY_LIMITS, megabytes } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { LEFT_OUT, type Warnings } from "../warnings";

/** The XML parts of a Word, PowerPoint or Excel file, by path. Pictures are never unpacked. */
export type Parts = Record<string, Uint8Array>;

const MOST_XML_BYTES = LIBRARY_LIMITS.fileBytes;

export function openPackage(bytes: Uint8Array, extension: string): Parts {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Both a locked file and one in the format of Office 2003 are a "compound file", and not a zip.
  if (buffer.subarray(0, 4).toString("hex") === "d0cf11e0") {
    throw new Problem(
      "unreadable",
      buffer.includes("EncryptedPackage", 0, "utf16le")
        ? "It is protected by a password. Save a copy without one, and add that."
        : `It is in the format of Office 2003. Save it as .${extension}, and add that.`,
    );
  }
  let unpacked = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/\.(?:xml|rels)$/.test(name)) return false;
        unpacked += originalSize;
        if (unpacked > MOST_XML_BYTES) throw new RangeError();
        return true;
      },
    });
  } catch {
    throw unpacked > MOST_XML_BYTES
      ? new Problem(
          "too-large",
          `Its text unpacks to more than ${megabytes(MOST_XML_BYTES)}. Split it into smaller files.`,
        )
      : new Problem("unreadable", `It is damaged, or not a .${extension} file. Open it and save it again.`);
  }
}

export const partText = (parts: Parts, path: string): string => strFromU8(parts[path] ?? new Uint8Array());

export const partTree = (parts: Parts, path: string): ParentNode =>
  parseDocument(partText(parts, path), { xmlMode: true });

/** Elements by their name without its prefix, which differs between programs. */
export const findAll = (parent: ParentNode | undefined, name: string): Element[] =>
  DomUtils.findAll((element) => localName(element) === name, parent?.children ?? []);

export const localName = ({ name }: Element): string => name.slice(name.indexOf(":") + 1);

export type Relation = { type: string; target: string };

/** What a part points to, by id: other parts by their path, and links by their address. */
export function relationsOf(parts: Parts, path: string): Map<string, Relation> {
  const folder = posix.dirname(path);
  const tree = partTree(parts, `${folder}/_rels/${posix.basename(path)}.rels`);
  return new Map(
    findAll(tree, "Relationship").map(({ attribs: { Id = "", Type = "", Target = "", TargetMode } }) => {
      const target = TargetMode === "External" ? Target : posix.resolve("/", folder, Target).slice(1);
      return [Id, { type: posix.basename(Type), target }];
    }),
  );
}

export const childOf = (parent: ParentNode | undefined, name: string): Element | undefined =>
  parent?.children.find((child): child is Element => isTag(child) && localName(child) === name);

/** The `val` of a child such as `<w:ilvl w:val="1"/>`. */
export function settingOf(parent: Element | undefined, name: string): string | undefined {
  const attribs = childOf(parent, name)?.attribs;
  return attribs?.["w:val"] ?? attribs?.val;
}

/** A switch such as `<b/>` is on unless it says otherwise. Undefined if there is none. */
export const switchOf = (parent: Element | undefined, name: string): boolean | undefined =>
  childOf(parent, name) && !/^(?:0|false|off)$/.test(settingOf(parent, name) ?? "");

export const isOn = (flag: string | undefined): boolean => flag === "1" || flag === "true";

const EMBEDDED = {
  image: "pictures",
  chart: "charts",
  diagramData: "diagrams",
  oleObject: "objects",
  package: "objects",
  aFChunk: "documents",
  video: "videos",
};

/** Names the kinds of content that some parts point to, apart from those which the reader takes itself. */
export function warnOfEmbedded(parts: Parts, paths: string[], warnings: Warnings, read: string[] = []): void {
  const types = new Set(paths.flatMap((path) => [...relationsOf(parts, path).values()].map(({ type }) => type)));
  for (const [type, name] of Object.entries(EMBEDDED)) {
    if (types.has(type) && !read.includes(type)) warnings.add(LEFT_OUT.embedded, name);
  }
}
