import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createWorker, OEM, PSM, type Worker } from "tesseract.js";
import { Problem } from "#lib/domain/problem";
import { isBackground } from "../local/background";
import { hasQueue } from "../queue/address";
import { languageFile, languagesFolder } from "./languages";

/** In pixels. `confidence` is from 0 to 100. */
export type RecognisedWord = { text: string; left: number; right: number; confidence: number };
/** `y` is its baseline, and `height` is from its ascenders to its descenders. */
export type RecognisedLine = { y: number; height: number; words: RecognisedWord[] };

const BUNDLED = "eng";
const workers = new Map<string, Promise<Worker>>();

export function requireLanguages(languages: string[]): void {
  const missing = languages.find((code) => code !== BUNDLED && !existsSync(languageFile(code)));
  if (!missing) return;
  const advice = `Put Tesseract's ${missing}.traineddata in ${languagesFolder()}, or take it out of STORMDESK_OCR_LANGUAGES.`;
  throw new Problem("unreadable", `Text recognition has no data for “${missing}”. ${advice}`);
}

async function start(languages: string[]): Promise<Worker> {
  requireLanguages(languages);
  const cachePath = languagesFolder();
  const worker = await new Promise<Worker>((resolve, reject) => {
    createWorker(languages, OEM.LSTM_ONLY, {
      // Without a folder here, the library would download its data from a CDN.
      langPath: fileURLToPath(new URL("4.0.0_best_int", import.meta.resolve("@tesseract.js-data/eng/package.json"))),
      cachePath,
      cacheMethod: "readOnly",
      // It reports a failed start only here.
      errorHandler: (cause) =>
        reject(new Problem("unreadable", `Text recognition could not start with the data in ${cachePath} (${cause}).`)),
    }).then(resolve, reject);
  });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.AUTO, user_defined_dpi: "300" });
  return worker;
}

/** The lines of text in a PNG, in reading order, straightened if the page is askew. It depends on its arguments alone. */
export async function recognise(png: Uint8Array, languages: string[]): Promise<RecognisedLine[]> {
  const queue = hasQueue() ? await import("../queue/jobs") : null;
  const lines = await queue?.recogniseOnNodes(png, languages, isBackground());
  return Array.isArray(lines) ? lines : recogniseHere(png, languages);
}

export async function recogniseHere(png: Uint8Array, languages: string[]): Promise<RecognisedLine[]> {
  const key = languages.join("+");
  const worker = workers.get(key) ?? start(languages);
  workers.set(key, worker);
  worker.catch(() => workers.delete(key));
  const { data } = await (await worker).recognize(
    Buffer.from(png),
    { rotateAuto: true },
    { text: false, blocks: true },
  );
  return (data.blocks ?? [])
    .flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
    .map(({ baseline, rowAttributes, words }) => ({
      y: (baseline.y0 + baseline.y1) / 2,
      height: rowAttributes.rowHeight,
      words: words
        .filter(({ text }) => text.trim())
        .map(({ text, bbox, confidence }) => ({ text, left: bbox.x0, right: bbox.x1, confidence })),
    }))
    .filter(({ words }) => words.length > 0);
}
