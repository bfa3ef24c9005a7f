import { join } from "node:path";
import { modelsFolder } from "../local/download";

/** Tesseract's codes, such as `eng` and `deu`. */
export function ocrLanguages(): string[] {
  return process.env.STORMDESK_OCR_LANGUAGES?.match(/\w+/g) ?? ["eng"];
}

export const languagesFolder = (): string => join(/* turbopackIgnore: true */ modelsFolder(), "tesseract");

export const languageFile = (code: string): string =>
  join(/* turbopackIgnore: true */ languagesFolder(), `${code}.traineddata`);
